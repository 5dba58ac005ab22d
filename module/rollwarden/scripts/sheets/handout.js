/** What the daemon has said about this world's sheets. It is a world setting, so players have it with no GM online. */

import { numberAt, selectedActors, uuidsOf } from "../foundry/actors.js";

/** @returns {Wire.Handout | null} Null until a GM's browser has first connected. */
export function handout() {
  const stored = game.settings.get("rollwarden", "handout");
  return "paths" in stored ? stored : null;
}

/** @returns {Actor[]} */
export function party() {
  const { types = [], marks = [] } = handout()?.party ?? {};
  const candidates = game.actors.filter((actor) => !types.length || types.includes(actor.type));
  const marked = candidates.filter((actor) => marks.some((path) => foundry.utils.getProperty(actor, path)));
  return marked.length ? marked : candidates.filter((actor) => actor.hasPlayerOwner);
}

/**
 * @param {Actor[]} [chosen]  By default the selected tokens, or else the party.
 * @returns {Rollwarden.Callees}
 */
export function callees(chosen = selectedActors().length ? selectedActors() : undefined) {
  return { who: uuidsOf(chosen ?? party()), party: !chosen };
}

/**
 * @param {Actor} actor
 * @returns {(Wire.Rollable & {number: number | null})[]} What it may roll, with null for a blank.
 */
export function rollables(actor) {
  const { rolls = [], items = [], blanks = [] } = handout() ?? {};
  const own = rolls.map((rollable) => ({ ...rollable, number: numberAt(actor, rollable.path) }));
  for (const { type, path } of items) {
    const shared = { kind: /** @type {const} */ ("item"), heading: { key: "Menu.skill" }, path, optional: true };
    const kept = actor.items.filter((item) => item.type === type).sort((a, b) => a.name.localeCompare(b.name));
    own.push(
      ...kept.map((item) => ({ ...shared, key: String(item.id), name: item.name, number: numberAt(item, path) })),
    );
  }
  return own
    .map((one) => (one.number !== null && blanks.includes(one.number) ? { ...one, number: null } : one))
    .filter(({ optional, number }) => !optional || number !== null);
}

/**
 * @param {Actor} actor
 * @param {Wire.SheetKey} subject
 */
export function rollableOf(actor, subject) {
  return rollables(actor).find(({ kind, key }) => kind === subject.kind && key === subject.key);
}
