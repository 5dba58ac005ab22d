/** What the daemon has said about this world's sheets. It is a world setting, so players have it with no GM online. */

import { numberAt, selectedActors } from "../foundry/actors.js";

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

export function selectedOrParty() {
  return selectedActors().length ? selectedActors() : party();
}

/**
 * @param {Actor} actor
 * @returns {(Wire.Rollable & {number: number | null})[]} What it may roll, with null for a blank.
 */
export function rollables(actor) {
  const { rolls = [], blanks = [] } = handout() ?? {};
  return rolls
    .map((rollable) => {
      const number = numberAt(actor, rollable.path);
      return { ...rollable, number: number === null || blanks.includes(number) ? null : number };
    })
    .filter(({ optional, number }) => !optional || number !== null);
}
