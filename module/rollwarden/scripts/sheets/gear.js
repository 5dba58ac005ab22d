/** Using up gear, and giving it back. An item's quantity and its marker change in one update, and no item is deleted. */

import { documentAt, numberAt } from "../foundry/actors.js";
import { notify, t } from "../foundry/words.js";
import { handout } from "./handout.js";

/**
 * @param {string} key  A row's.
 * @param {string[]} wanted  An item's uuid, once for each of it that the row should have used.
 * @param {string[]} before  The same, as the actor's marker has it.
 * @param {string} name  The actor's.
 * @returns {Promise<{gear: string[], ran_out: string[]}>} What the row has now used, and what there was none of.
 */
export async function useGear(key, wanted, before, name) {
  const now = { gear: /** @type {string[]} */ ([]), ran_out: /** @type {string[]} */ ([]) };
  for (const uuid of [...new Set([...wanted, ...before])].sort()) {
    const [item, [due = 0, had = 0]] = [documentAt(uuid), [wanted, before].map((all) => countOf(uuid, all))];
    if (!(item instanceof Item) && had > due) notify("warn", t("Notice.GearIsGone", { name }));
    const { used, left } = item instanceof Item ? await use(item, key, due) : { used: Math.min(had, due), left: 0 };
    now.gear.push(...Array(used).fill(uuid));
    if (used < due && !left) now.ran_out.push(uuid);
  }
  return now;
}

/**
 * @param {Item} item
 * @param {string} key
 * @param {number} due
 */
async function use(item, key, due) {
  const path = handout()?.gear?.quantity ?? "";
  const [used, left] = [item.getFlag("rollwarden", "used")?.[key] ?? 0, numberAt(item._source, path) ?? 0];
  const more = path ? Math.min(due - used, Math.max(0, left)) : 0;
  /** @type {object} */
  const changes = { [path]: left - more, [`flags.rollwarden.used.${key}`]: used + more };
  const isDone = more && (await item.update(changes).catch(console.warn));
  return isDone ? { used: used + more, left: left - more } : { used, left };
}

/**
 * @param {string} uuid
 * @param {string[]} all
 */
function countOf(uuid, all) {
  return all.filter((one) => one === uuid).length;
}
