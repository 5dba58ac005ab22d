/** A cost is paid once. A card says what each actor should have suffered, and markers on the actor say what it has. */

import { actorAt, numberAt } from "../foundry/actors.js";
import { notify, t, toText } from "../foundry/words.js";
import { conditionMarker, setConditions } from "./conditions.js";
import { useGear } from "./gear.js";
import { handout } from "./handout.js";
import { damageOf, withHit } from "./hit-points.js";
import { setNextRoll } from "./next-roll.js";

/**
 * Carry out what the GM has applied or undone, and the costs that have been taken or taken back, and keep the list of costs that each player sees as owed.
 * @param {Wire.Card} card
 * @param {{frozen: boolean}} how  Of a frozen call, only a debt that has been paid changes anything.
 */
export async function updateActors(card, { frozen }) {
  const rows = card.gm.rows.filter((row) => !frozen || row.paid);
  // All actors at once, since each takes a trip to Foundry's server.
  const updates = [...Map.groupBy(rows, ({ actor }) => actorAt(actor.uuid))].map(async ([actor, own]) => {
    for (const row of own) if (actor) await updateActor(actor, card, row);
  });
  await Promise.all(updates);
}

/**
 * @param {Actor} actor
 * @param {Wire.Card} card
 * @param {Wire.RowView} row
 */
async function updateActor(actor, card, row) {
  const [key, name] = [row.marker ?? "", toText(row.line?.name)];
  const harm = row.harm?.awaiting_sheet_update && markOf(row).sequence < row.harm.sequence ? row.harm : null;
  const toll = row.toll?.awaiting_sheet_update && tollMarkOf(row).sequence < row.toll.sequence ? row.toll : null;
  if (toll) await change(actor, row, await paying(actor, row, toll, name));
  const hit = harm && (await suffering(actor, key, harm.applied, harm.applied_conditions, harm.sequence, name));
  await change(actor, row, { ...hit, ...debts(actor, card, row) });
}

/**
 * @param {Actor} actor
 * @param {string} key
 * @param {number} amount
 * @param {string[]} conditions
 * @param {number} sequence
 * @param {string} name
 * @returns {Promise<object>} The hit points are read last, and go with their marker in one update.
 */
async function suffering(actor, key, amount, conditions, sequence, name) {
  const markers = await setConditions(actor, key, conditions, sequence);
  if (!amount && !damageOf(marker(actor, key))) return markers;
  const points = hurt(actor, key, amount, sequence);
  if (!points) notify("warn", t("Notice.NoHitPoints", { name, damage: amount }));
  return { ...markers, ...points?.changes };
}

/**
 * Each item and effect has a marker of its own, so a tab that dies halfway leaves nothing to be done twice.
 * @param {Actor} actor
 * @param {Wire.RowView} row
 * @param {Wire.TollView} toll
 * @param {string} name
 * @returns {Promise<object>}
 */
async function paying(actor, row, { sequence, on_the_sheet: due }, name) {
  const key = tollKey(row);
  const gear = await useGear(key, due.gear, tollMarkOf(row).gear, name);
  const next = await setNextRoll(actor, key, due.next);
  const harm = await suffering(actor, key, due.damage, due.conditions, sequence, name);
  return { ...harm, [`flags.rollwarden.tolls.${key}`]: { sequence, next, ...gear } };
}

/**
 * @param {Actor} actor
 * @param {Wire.RowView} row
 * @param {object} changes
 */
async function change(actor, row, changes) {
  const name = toText(row.line?.name);
  if (Object.keys(changes).length && !(await actor.update(changes).catch(console.warn)))
    notify(
      "warn",
      t(row.actor.uuid.startsWith("Compendium.") ? "Notice.InACompendium" : "Notice.ActorRefused", { name }),
    );
}

/**
 * @param {Wire.Card} card
 * @returns {Wire.Mark[] | null} What the sheets say that it has done to them. Null if it has never touched one.
 */
export function marksOf({ gm }) {
  const marks = gm.rows.filter((row) => actorAt(row.actor.uuid)).map((row) => markOf(row));
  const hasOrdered = gm.rows.some(({ harm, toll }) => harm?.sequence || toll);
  return hasOrdered || marks.some((one) => one.sequence || one.revision || one.toll) ? marks : null;
}

/** @param {Wire.Card} card */
export function agreesWithSheets(card) {
  return card.gm.rows.every((row) => {
    const [actor, mark] = [actorAt(row.actor.uuid), markOf(row)];
    const { sequence = 0, applied = 0, applied_conditions = [] } = row.harm ?? {};
    const same =
      mark.sequence <= sequence && `${[mark.damage, mark.conditions]}` === `${[applied, applied_conditions]}`;
    return !actor || (same && hasPaidItsToll(row) && !debts(actor, card, row));
  });
}

/** @param {Wire.RowView} row */
function hasPaidItsToll(row) {
  const mark = tollMarkOf(row);
  /** @param {Wire.Toll} toll */
  const said = ({ damage, conditions, gear, next }) => JSON.stringify([damage, conditions, gear, next]);
  return row.toll ? mark.sequence <= row.toll.sequence && said(mark) === said(row.toll.on_the_sheet) : !mark.sequence;
}

/** @param {Wire.RowView} row  Its costs have markers of their own, since they do not wait for Apply. */
export function tollKey(row) {
  return `${row.marker}-cost`;
}

/** @param {Wire.RowView} row */
function tollMarkOf(row) {
  const [actor, key] = [actorAt(row.actor.uuid), tollKey(row)];
  const { sequence = 0, gear = [], ran_out = [], next = 0 } = actor?.getFlag("rollwarden", "tolls")?.[key] ?? {};
  const [damage, conditions] = [damageOf(marker(actor, key)), conditionMarker(actor, key).applied];
  return { sequence, damage, conditions, gear, ran_out, next };
}

/** @param {Wire.RowView} row */
function markOf(row) {
  const [actor, key] = [actorAt(row.actor.uuid), row.marker ?? ""];
  const [hit, { sequence, applied }] = [marker(actor, key), conditionMarker(actor, key)];
  const revision = actor?.getFlag("rollwarden", "owedAsOf")?.[key] ?? 0;
  const toll = tollMarkOf(row);
  return {
    row: row.index,
    sequence: Math.max(hit.sequence, sequence),
    damage: damageOf(hit),
    conditions: applied,
    revision,
    toll: toll.sequence ? toll : null,
  };
}

/**
 * @param {Actor | null} actor
 * @param {string} key
 * @returns {Rollwarden.Marker}
 */
export function marker(actor, key) {
  return actor?.getFlag("rollwarden", "harm")?.[key] ?? { sequence: 0, amount: 0, lost: 0 };
}

/**
 * What would become of an actor if a row had cost it `amount` in all.
 * @param {Actor | null} actor
 * @param {string} key
 * @param {number} amount
 * @param {number} [sequence]
 * @returns {{before: number, after: number, changes: object} | null} Null where it has no hit points.
 */
export function hurt(actor, key, amount, sequence = 0) {
  const sheet = actor && hitPoints(actor);
  if (!actor || !sheet) return null;
  const { path, value, floor, tempPath, temp } = sheet;
  const now = withHit(actor.getFlag("rollwarden", "harm") ?? {}, sheet, key, amount, sequence);
  const asText = typeof foundry.utils.getProperty(actor._source, path) === "string";
  const changes = { [path]: asText ? `${now.value}` : now.value, "flags.rollwarden.harm": now.markers };
  if (tempPath && now.temp !== temp) changes[tempPath] = now.temp;
  return { before: value - floor + temp, after: now.value - floor + now.temp, changes };
}

/** @param {Actor} actor */
function hitPoints(actor) {
  const { path, max, temp: tempPath } = handout()?.hit_points ?? {};
  const shown = numberAt(actor, path);
  if (!path || shown === null) return null;
  // An effect may add to what is shown. Writing that back would heal.
  const value = numberAt(actor._source, path) ?? shown;
  const [floor, most] = [value - shown, numberAt(actor, max)];
  return {
    path,
    value,
    floor,
    max: most ? most + floor : null,
    tempPath,
    temp: numberAt(actor._source, tempPath) ?? 0,
  };
}

/**
 * Kept on the actor, so that its player can read them with no GM online and the chat log cleared.
 * @param {Actor} actor
 * @param {Wire.Card} card
 * @param {Wire.RowView} own
 */
function debts(actor, { table, revision }, own) {
  const [key, row] = [own.debt_key, table.rows.find(({ index }) => index === own.index)];
  const owed = actor.getFlag("rollwarden", "owed") ?? [];
  const told = (table.apart ?? [table]).filter(({ rows }) => rows.some(({ index }) => index === own.index));
  const [lines, to] = [
    (own.actor.player_owned && row?.line?.debts) || [],
    table.whisper ? told.flatMap((view) => view.to ?? []) : undefined,
  ];
  const debt = lines.map(({ words, why }) => ({ key, text: words, why, to }));
  if (JSON.stringify(owed.filter((one) => one.key === key)) === JSON.stringify(debt)) return null;
  const asOf = { [`flags.rollwarden.owedAsOf.${own.marker}`]: Math.max(revision, markOf(own).revision) };
  return { "flags.rollwarden.owed": [...owed.filter((one) => one.key !== key), ...debt], ...asOf };
}
