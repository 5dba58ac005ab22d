/** A cost is paid once. The card says what each actor should have lost, and a marker says what it has. */

import { actorAt, numberAt } from "../actors.js";
import { system } from "../systems/system.js";
import { notify, t } from "../words.js";

/**
 * Bring hit points, and the costs that players see as owed, in line with a table view.
 * @param {string} call
 * @param {Wire.View} table
 */
export async function settleActors(call, table) {
  for (const [index, row] of table.rows.entries()) {
    const actor = actorAt(row.actor.uuid);
    const key = rowKey(call, index);
    const changes = { ...damage(actor, key, row), ...(actor && debts(actor, key, row)) };
    // One update, so that the marker and the hit points cannot part.
    if (actor && Object.keys(changes).length && !(await actor.update(changes))) {
      notify("warn", t("Notice.ActorRefused", { name: row.actor.name }));
    }
  }
}

/**
 * How a row is named in an actor's flags.
 * @param {string} call
 * @param {number} index
 */
export function rowKey(call, index) {
  return `${call}-${index}`;
}

/**
 * What an actor's hit points would be if a row had cost it `amount` in all.
 * @param {Actor | null} actor
 * @param {string} key
 * @param {number} amount
 * @returns {{before: number, after: number, lost: number} | null} Null where it has none to lose.
 */
export function hitPointsAfter(actor, key, amount) {
  const path = system().hitPoints();
  const before = actor && path ? numberAt(actor, path) : null;
  if (!actor || before === null) return null;
  const earlier = marker(actor, key);
  // Only the difference moves, since the actor may have been healed or hurt in between.
  const taken = Math.min(Math.max(amount - earlier.amount, 0), Math.max(before, 0));
  const kept = Math.min(earlier.lost, amount);
  const most = numberAt(actor, path.replace(/[^.]*$/, "max")) || Number.POSITIVE_INFINITY;
  return { before, after: Math.min(before + earlier.lost - kept, Math.max(most, before)) - taken, lost: kept + taken };
}

/**
 * @param {Actor} actor
 * @param {string} key
 * @returns {Rollwarden.Marker}
 */
export function marker(actor, key) {
  return actor.getFlag("rollwarden", "harm")?.[key] ?? { sequence: 0, amount: 0, lost: 0 };
}

/**
 * @param {Actor | null} actor
 * @param {string} key
 * @param {Wire.RowView} row
 */
function damage(actor, key, { harm, actor: { name } }) {
  if (!harm?.sequence || (actor && marker(actor, key).sequence >= harm.sequence)) return {};
  const points = hitPointsAfter(actor, key, harm.applied);
  if (!points) {
    if (harm.applied) notify("warn", t("Notice.NoHitPoints", { name, damage: harm.applied }));
    return {};
  }
  return {
    [system().hitPoints()]: points.after,
    [`flags.rollwarden.harm.${key}`]: { sequence: harm.sequence, amount: harm.applied, lost: points.lost },
  };
}

/**
 * Kept on the actor, so that its player can read them with no GM online and the chat log cleared.
 * @param {Actor} actor
 * @param {string} key
 * @param {Wire.RowView} row
 */
function debts(actor, key, row) {
  const owed = actor.getFlag("rollwarden", "owed") ?? [];
  const text = row.owed && row.actor.player_owned ? row.cost?.text : undefined;
  if (owed.find((debt) => debt.key === key)?.text === text) return {};
  return { "flags.rollwarden.owed": [...owed.filter((debt) => debt.key !== key), ...(text ? [{ key, text }] : [])] };
}
