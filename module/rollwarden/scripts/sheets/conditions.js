/** Putting Foundry's conditions on, and lifting only those that Rollwarden put there and that no other row keeps. */

/**
 * @param {Actor | null} actor
 * @param {string} key
 * @returns {Rollwarden.ConditionMarker}
 */
export function conditionMarker(actor, key) {
  return actor?.getFlag("rollwarden", "conditions")?.[key] ?? { sequence: 0, applied: [], holds: [] };
}

/**
 * The markers are stored afterwards. If that is cut short, a condition is taken for one that was there before.
 * @param {Actor} actor
 * @param {string} key  A row's.
 * @param {string[]} wanted
 * @param {number} sequence
 * @returns {Promise<object>} The changes to the actor's markers.
 */
export async function setConditions(actor, key, wanted, sequence) {
  const was = conditionMarker(actor, key);
  if (!wanted.length && !was.applied.length) return {};
  const markers = structuredClone(actor.getFlag("rollwarden", "conditions") ?? {});
  const own = { sequence, applied: /** @type {string[]} */ ([]), holds: was.holds.filter((id) => wanted.includes(id)) };
  markers[key] = own;
  /** @param {string} id */
  const isHeld = (id) => Object.values(markers).some(({ holds }) => holds.includes(id));
  for (const id of was.holds) if (!isHeld(id)) await toggle(actor, id, false);
  for (const id of wanted) {
    const isNew = !was.applied.includes(id);
    if (isNew && !actor.statuses.has(id)) {
      // Whichever rows held it before, it has worn off since.
      for (const other of Object.values(markers)) other.holds = other.holds.filter((held) => held !== id);
      await toggle(actor, id, true);
      if (actor.statuses.has(id)) own.holds.push(id);
    } else if (isNew && isHeld(id)) own.holds.push(id);
    if (!isNew || actor.statuses.has(id)) own.applied.push(id);
  }
  return { "flags.rollwarden.conditions": markers };
}

/**
 * @param {Actor} actor
 * @param {string} id
 * @param {boolean} active
 */
function toggle(actor, id, active) {
  // Foundry throws for an id that it no longer has. The marker then says that it did not land.
  return actor.toggleStatusEffect(id, { active }).catch(console.warn);
}
