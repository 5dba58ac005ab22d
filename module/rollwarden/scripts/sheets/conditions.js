/**
 * Putting Foundry's conditions on, and lifting them. An effect that Rollwarden made carries the keys of the rows that it
 * is there for, so one that was set by hand is never lifted, and a reload cannot part an effect from its marker.
 */

/**
 * @param {Actor | null} actor
 * @param {string} key  A row's.
 * @returns {{sequence: number, applied: string[]}} The conditions that the row has applied, even if they have worn off.
 */
export function conditionMarker(actor, key) {
  const { sequence = 0, applied = [] } = actor?.getFlag("rollwarden", "conditions")?.[key] ?? {};
  const held = actor?.effects.filter((effect) => rowsOf(actor, effect).includes(key)).map(statusOf) ?? [];
  return { sequence, applied: [...new Set([...applied, ...held])].sort() };
}

/**
 * @param {Actor} actor
 * @param {string} key
 * @param {string[]} wanted
 * @param {number} sequence
 * @returns {Promise<object>} The change to the actor's markers.
 */
export async function setConditions(actor, key, wanted, sequence) {
  const was = conditionMarker(actor, key).applied;
  if (!wanted.length && !was.length) return {};
  const fresh = wanted.filter((id) => !was.includes(id));
  const changes = actor.effects.map((effect) => {
    const [rows, id] = [rowsOf(actor, effect), statusOf(effect)];
    if (rows.length && fresh.includes(id)) return effect.update({ flags: { rollwarden: { rows: [...rows, key] } } });
    if (!rows.includes(key) || wanted.includes(id)) return null;
    const rest = rows.filter((one) => one !== key);
    return rest.length ? effect.update({ flags: { rollwarden: { rows: rest } } }) : effect.delete();
  });
  // Foundry throws for an id that it no longer has. The marker then says that it did not land.
  await Promise.allSettled([...changes, ...fresh.map((id) => actor.statuses.has(id) || putOn(actor, id, key))]);
  const applied = wanted.filter((id) => was.includes(id) || actor.statuses.has(id));
  return { [`flags.rollwarden.conditions.${key}`]: { sequence, applied, holds: [] } };
}

/**
 * The game system makes the effect in its own way, and the row's key is added as it does.
 * @param {Actor} actor
 * @param {string} id
 * @param {string} key
 */
async function putOn(actor, id, key) {
  const hook = Hooks.on("preCreateActiveEffect", (effect) => {
    if (effect.parent === actor && statusOf(effect) === id)
      effect.updateSource({ flags: { rollwarden: { rows: [key] } } });
  });
  const overlay = id === CONFIG.specialStatusEffects.DEFEATED;
  await actor.toggleStatusEffect(id, { active: true, overlay }).finally(() => Hooks.off("preCreateActiveEffect", hook));
}

/**
 * @param {Actor} actor
 * @param {ActiveEffect} effect  0.2.0 did not mark its effects, and said in the actor's markers which rows held them.
 */
function rowsOf(actor, effect) {
  const markers = Object.entries(actor.getFlag("rollwarden", "conditions") ?? {});
  const holding = markers.flatMap(([key, { holds }]) => (holds.includes(statusOf(effect)) ? key : []));
  return effect.getFlag("rollwarden", "rows") ?? (effect.statuses.size === 1 ? holding : []);
}

/** @param {ActiveEffect} effect */
function statusOf({ statuses }) {
  return [...statuses][0] ?? "";
}
