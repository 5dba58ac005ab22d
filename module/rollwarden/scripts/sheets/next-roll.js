/** A penalty on the system's own next roll: an effect on the keys that the handout names. */

import { addingEffect } from "../foundry/generation.js";
import { t } from "../foundry/words.js";
import { handout } from "./handout.js";

/**
 * The effect does not name its cost, since every browser receives it.
 * @param {Actor} actor
 * @param {string} key  A row's.
 * @param {number} bonus  0 for none.
 * @returns {Promise<number>} What the row's effect now adds.
 */
export async function setNextRoll(actor, key, bonus) {
  const own = () => actor.effects.filter((effect) => effect.getFlag("rollwarden", "next")?.key === key);
  const stale = own().filter((effect) => effect.getFlag("rollwarden", "next")?.bonus !== bonus);
  await Promise.allSettled(stale.map((effect) => effect.delete()));
  const keys = handout()?.next_roll_keys ?? [];
  if (bonus && keys.length && !own().length) {
    const name = t("Next.Effect", { bonus: bonus < 0 ? `\u2212${-bonus}` : `+${bonus}` });
    const effect = { name, img: "icons/svg/downgrade.svg", flags: { rollwarden: { next: { key, bonus } } } };
    await ActiveEffect.create({ ...effect, ...addingEffect(keys, bonus) }, { parent: actor }).catch(console.warn);
  }
  return own()[0]?.getFlag("rollwarden", "next")?.bonus ?? 0;
}
