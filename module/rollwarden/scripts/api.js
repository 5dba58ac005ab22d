/** What macros and other modules may call, as `game.modules.get("rollwarden").api`. */

import { draftOf, makeCall } from "./calls/draft.js";
import { rollFromSheet } from "./click.js";
import { CallWindow } from "./windows/call.js";

export const api = Object.freeze({
  /**
   * Make a call, as the GM.
   * @param {Rollwarden.Options & {actors?: Actor[], roll?: boolean}} options
   * @returns {Promise<string | null>} The call's id, which is also its chat message's; null if it was refused.
   * @example api.call({ test: "save", traits: ["breath"], damage: "6d6" })
   */
  call({ actors, roll = false, ...options }) {
    return makeCall(draftOf(options, actors), { roll });
  },

  /**
   * Open the call dialog, filled in.
   * @param {Rollwarden.Options & {actors?: Actor[]}} options
   */
  async prepare({ actors, ...options }) {
    await CallWindow.open(draftOf(options, actors));
  },

  /**
   * Roll for an actor that this user owns, as a click on its sheet would.
   * @param {Actor} actor
   * @param {Rollwarden.Subject["kind"]} kind
   * @param {string} key  The sheet's own key.
   * @example api.roll(game.user.character, "score", "str")
   */
  roll(actor, kind, key) {
    return rollFromSheet(actor, { kind, key });
  },
});
