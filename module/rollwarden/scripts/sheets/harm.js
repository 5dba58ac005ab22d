/** A cost is paid once. A card says what each actor should have lost, and a marker on the actor says what it has. */

import { actorAt, numberAt } from "../foundry/actors.js";
import { notify, t } from "../foundry/words.js";
import { handout } from "./handout.js";
import { withHit } from "./hit-points.js";

/**
 * Bring hit points, and the costs that players see as owed, in line with a card.
 * @param {Wire.Card} card
 */
export async function updateActors({ call, table, gm }) {
  for (const row of gm.rows) {
    const [actor, key] = [actorAt(row.actor.uuid), rowKey(call, row)];
    const known = table.rows.find(({ index }) => index === row.index);
    const changes = { ...damage(actor, key, row), ...(actor && debts(actor, key, known)) };
    // One update, so that the marker and the hit points cannot part.
    if (actor && Object.keys(changes).length && !(await actor.update(changes))) {
      notify("warn", t("Notice.ActorRefused", { name: row.line?.name ?? "" }));
    }
  }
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
  const { path, max } = handout()?.hit_points ?? {};
  const before = actor && numberAt(actor, path);
  if (!actor || !path || before === null) return null;
  // An effect may add to what is shown. Writing that back would heal.
  const value = numberAt(actor._source, path) ?? before;
  const [floor, most] = [value - before, numberAt(actor, max)];
  const old = actor.getFlag("rollwarden", "harm") ?? {};
  const now = withHit(old, { value, floor, max: most ? most + floor : null }, key, amount, sequence);
  const moved = Object.entries(now.markers).filter(([one, hit]) => JSON.stringify(hit) !== JSON.stringify(old[one]));
  const asText = typeof foundry.utils.getProperty(actor._source, path) === "string";
  const changes = { [path]: asText ? `${now.value}` : now.value, "flags.rollwarden.harm": Object.fromEntries(moved) };
  return { before, after: now.value - floor, changes };
}

/**
 * @param {Actor | null} actor
 * @param {string} key
 * @param {Wire.RowView} row
 */
function damage(actor, key, { harm, line }) {
  if (!harm || marker(actor, key).sequence >= harm.sequence) return {};
  const points = hurt(actor, key, harm.applied, harm.sequence);
  if (!points && harm.applied)
    notify("warn", t("Notice.NoHitPoints", { name: line?.name ?? "", damage: harm.applied }));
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
  const text = row?.owed && row.actor.player_owned ? row.cost?.text : undefined;
  if (owed.find((debt) => debt.key === key)?.text === text) return {};
  return { "flags.rollwarden.owed": [...owed.filter((debt) => debt.key !== key), ...(text ? [{ key, text }] : [])] };
}
