/** A cost is paid once. A card says what each actor should have suffered, and markers on the actor say what it has. */

import { actorAt, numberAt } from "../foundry/actors.js";
import { notify, t, toText } from "../foundry/words.js";
import { conditionMarker, setConditions } from "./conditions.js";
import { handout } from "./handout.js";
import { withHit } from "./hit-points.js";

/**
 * Carry out what the GM has applied or undone, and keep the list of costs that each player sees as owed.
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
  const harm = row.harm?.landing && markOf(row).sequence < row.harm.sequence ? row.harm : null;
  const conditions = harm && (await setConditions(actor, key, harm.applied_conditions, harm.sequence));
  /** @type {object} The hit points are read last, and go with their marker in one update. */
  const changes = { ...conditions, ...(harm && damage(actor, key, harm, name)), ...debts(actor, card, row) };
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
  return marks.some((one) => one.sequence || one.revision) || gm.rows.some(({ harm }) => harm?.sequence) ? marks : null;
}

/** @param {Wire.Card} card */
export function agreesWithSheets(card) {
  return card.gm.rows.every((row) => {
    const [actor, mark] = [actorAt(row.actor.uuid), markOf(row)];
    const { sequence = 0, applied = 0, applied_conditions = [] } = row.harm ?? {};
    const same =
      mark.sequence <= sequence && `${[mark.damage, mark.conditions]}` === `${[applied, applied_conditions]}`;
    return !actor || (same && !debts(actor, card, row));
  });
}

/** @param {Wire.RowView} row */
function markOf(row) {
  const [actor, key] = [actorAt(row.actor.uuid), row.marker ?? ""];
  const [hit, { sequence, applied }] = [marker(actor, key), conditionMarker(actor, key)];
  const revision = actor?.getFlag("rollwarden", "owedAsOf")?.[key] ?? 0;
  return {
    row: row.index,
    sequence: Math.max(hit.sequence, sequence),
    damage: hit.amount,
    conditions: applied,
    revision,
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
  const { path, value, floor } = sheet;
  const now = withHit(actor.getFlag("rollwarden", "harm") ?? {}, sheet, key, amount, sequence);
  const asText = typeof foundry.utils.getProperty(actor._source, path) === "string";
  const changes = { [path]: asText ? `${now.value}` : now.value, "flags.rollwarden.harm": now.markers };
  return { before: value - floor, after: now.value - floor, changes };
}

/** @param {Actor} actor */
function hitPoints(actor) {
  const { path, max } = handout()?.hit_points ?? {};
  const shown = numberAt(actor, path);
  if (!path || shown === null) return null;
  // An effect may add to what is shown. Writing that back would heal.
  const value = numberAt(actor._source, path) ?? shown;
  const [floor, most] = [value - shown, numberAt(actor, max)];
  return { path, value, floor, max: most ? most + floor : null };
}

/**
 * @param {Actor} actor
 * @param {string} key
 * @param {Wire.HarmView} harm
 * @param {string} name
 */
function damage(actor, key, { applied, sequence }, name) {
  if (!applied && !marker(actor, key).amount) return {};
  const points = hurt(actor, key, applied, sequence);
  if (!points) notify("warn", t("Notice.NoHitPoints", { name, damage: applied }));
  return points?.changes;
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
