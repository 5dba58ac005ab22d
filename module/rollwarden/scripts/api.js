/** What macros and other modules may call, as `game.modules.get("rollwarden").api`. */

import { CallWindow, makeCall } from "./apps/call.js";
import { rollFromSheet } from "./apps/clicks.js";
import { report } from "./bridge/send.js";
import { callees } from "./sheets/handout.js";

export const api = Object.freeze({
  /**
   * Make a call, as the GM.
   * @param {Wire.CallOptions & {actors?: Actor[], roll?: boolean}} options
   * @returns {Promise<string | null>} The call's id, which is also its chat message's; null if it was refused.
   */
  call({ actors, roll = false, ...terms }) {
    const called = callees(actors);
    return inTurn(() => makeCall(terms, called, roll));
  },

  /**
   * Open the call window, filled in.
   * @param {Wire.CallOptions & {actors?: Actor[]}} options
   */
  async prepare({ actors, ...terms }) {
    await CallWindow.prepare(terms, actors && callees(actors));
  },

  /**
   * Roll for an actor that this user owns, as a click on its sheet would.
   * @param {Actor} actor
   * @param {Wire.SheetKey["kind"]} kind
   * @param {string} key  The sheet's own key.
   */
  async roll(actor, kind, key) {
    report(await inTurn(() => rollFromSheet([actor], { kind, key })));
  },
});

/** @type {Promise<unknown>} */
let turn = Promise.resolve();

/**
 * A macro that asks twice means two rolls, where a hand that clicks twice means one.
 * @template T
 * @param {() => Promise<T>} work
 */
function inTurn(work) {
  const done = turn.then(work, work);
  turn = done;
  return done;
}
