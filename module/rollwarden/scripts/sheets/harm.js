/** A cost is paid once. A card says what each actor should have suffered, and markers on the actor say what it has. */

import { actorAt, numberAt } from "../foundry/actors.js";
import { notify, t } from "../foundry/words.js";
import { conditionMarker, setConditions } from "./conditions.js";
import { handout } from "./handout.js";
import { unnoted, withHit } from "./hit-points.js";

/**
 * Bring hit points, conditions, and the costs that players see as owed, in line with a card.
 * @param {Wire.Card} card
 * @returns {Promise<Wire.Mark[]>} What the sheets toText, where that could not be done.
 */
export async function updateActors({ call, table, gm }) {
  const short = [];
  for (const row of gm.rows) {
    const [actor, key, name] = [actorAt(row.actor.uuid), rowKey(call, row), row.line?.name ?? ""];
    if (!actor) continue;
    const harm = row.harm && markOf(call, row).sequence < row.harm.sequence ? row.harm : null;
    /** @type {object} */
    const changes = {
      ...(harm && damage(actor, key, harm, name)),
      ...(harm && (await setConditions(actor, key, harm.applied_conditions, harm.sequence))),
      ...debts(
        actor,
        key,
        table.rows.find(({ index }) => index === row.index),
      ),
    };
    // One update, so that the marker and the hit points cannot part.
    if (Object.keys(changes).length && !(await actor.update(changes)))
      notify("warn", t("Notice.ActorRefused", { name }));
    const mark = markOf(call, row);
    const agrees = mark.damage === harm?.applied && `${mark.conditions}` === `${harm.applied_conditions}`;
    if (harm && !agrees) short.push({ ...mark, after: harm.sequence });
  }
  return short;
}

/**
 * What a row has done to its actor so far, by the sheet's own markers.
 * @param {string} call
 * @param {Wire.RowView} row
 */
export function markOf(call, row) {
  const [actor, key] = [actorAt(row.actor.uuid), rowKey(call, row)];
  const [hit, { sequence, applied }] = [marker(actor, key), conditionMarker(actor, key)];
  return { row: row.index, sequence: Math.max(hit.sequence, sequence), damage: hit.amount, conditions: applied };
}

/**
 * How a row is named in an actor's flags.
 * @param {string} call
 * @param {Wire.RowView} row
 */
export function rowKey(call, { index }) {
  return `${call}-${index}`;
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
  const old = actor.getFlag("rollwarden", "harm") ?? {};
  const now = withHit(old, sheet, key, amount, sequence);
  const moved = Object.entries(now.markers).filter(([one, hit]) => JSON.stringify(hit) !== JSON.stringify(old[one]));
  const asText = typeof foundry.utils.getProperty(actor._source, path) === "string";
  const changes = { [path]: asText ? `${now.value}` : now.value, "flags.rollwarden.harm": Object.fromEntries(moved) };
  return { before: value - floor, after: now.value - floor, changes };
}

/**
 * Healing and then a wound do not come to the same as their net, once the hit before them is revised. So whoever
 * updates an actor also writes down, in that same update, what the one before it did to the hit points.
 */
export function noteOtherEdits() {
  Hooks.on("preUpdateActor", (actor, changes, { recursive }) => {
    // An update that is not merged, such as an import, would replace all of the actor's flags with this one.
    if (recursive === false || foundry.utils.getProperty(changes, "flags.rollwarden.harm")) return;
    const sheet = hitPoints(actor);
    const edit = sheet && unnoted(actor.getFlag("rollwarden", "harm") ?? {}, sheet);
    if (edit) foundry.utils.setProperty(changes, `flags.rollwarden.harm.${edit.key}.since`, edit.since);
  });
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
 * @param {string} key
 * @param {Wire.RowView | undefined} row  As the table knows it.
 */
function debts(actor, key, row) {
  const owed = actor.getFlag("rollwarden", "owed") ?? [];
  const debt = row?.debt && row.actor.player_owned ? [{ key, text: row.debt, why: row.line?.debt?.why }] : [];
  if (JSON.stringify(owed.filter((one) => one.key === key)) === JSON.stringify(debt)) return {};
  return { "flags.rollwarden.owed": [...owed.filter((one) => one.key !== key), ...debt] };
}
