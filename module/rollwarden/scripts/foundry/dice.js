/**
 * Showing the daemon's dice. A card holds no Foundry roll: Dice So Nice would throw it in the GM's colours, and a
 * game system would offer to apply its total as damage.
 */

import { within } from "./socket.js";

/** In a hidden tab, the dice land only once it is shown. */
const LONGEST_FLIGHT = 6000;

/**
 * @param {Pick<Wire.Thrown, "sides" | "faces" | "user">[]} throws
 * @param {string} message  The id of the card's chat message.
 * @returns {Promise<unknown> | null} Settles when they have landed. Null if there are no 3D dice to wait for.
 */
export function showDice(throws, message) {
  const { dice3d } = /** @type {{dice3d?: Rollwarden.DiceSoNice}} */ (game);
  if (!dice3d) {
    foundry.audio.AudioHelper.play({ src: CONFIG.sounds.dice }, false);
    return null;
  }
  // Every browser sees the card, so none tells the others.
  const flights = throws.map((thrown) =>
    dice3d.showForRoll(rollOf(thrown), game.users.get(thrown.user ?? "") ?? game.user, false, null, false, message),
  );
  return within(Promise.allSettled(flights), LONGEST_FLIGHT);
}

/** @param {Pick<Wire.Thrown, "sides" | "faces">} thrown */
export function rollOf({ sides, faces }) {
  const results = faces.map((result) => ({ result, active: true }));
  const shared = { options: {}, evaluated: true };
  const die = { ...shared, class: "Die", number: faces.length, faces: sides, modifiers: [], results };
  const [total, formula] = [faces.reduce((sum, face) => sum + face, 0), `${faces.length}d${sides}`];
  return Roll.fromJSON(JSON.stringify({ ...shared, class: "Roll", dice: [], formula, terms: [die], total }));
}
