/** What macros and other modules may call, as `game.modules.get("rollwarden").api`. */

import { CallWindow } from "./apps/call.js";
import { seatsRequest } from "./apps/desk-pages.js";
import { connection } from "./bridge/connection.js";
import { press, report } from "./bridge/send.js";
import { inTurn, rollFromSheet } from "./cards/clicks.js";
import { adopt } from "./chat/adoption.js";
import { callees } from "./sheets/handout.js";

export const api = Object.freeze({
  adopt,

  /**
   * Make a call, as the GM.
   * @param {Wire.CallOptions & {actors?: Actor[], roll?: boolean}} options
   * @returns {Promise<string | null>} The call's id, which is also its chat message's; null if it was refused.
   */
  call({ actors, roll = false, ...terms }) {
    const called = callees(actors);
    return inTurn(async () => (await press({ type: "call", ...called, terms, roll })).call ?? null);
  },

  /**
   * Tick a clock, as the GM. A name that no clock has makes one.
   * @param {string} name
   * @returns {Promise<Wire.ClockCount | null>} Null if it was refused.
   */
  clock(name, by = 0) {
    return inTurn(async () => (await press({ type: "clock", name, ticks: by })).clock ?? null);
  },

  /**
   * Open the call window, filled in.
   * @param {Wire.CallOptions & {actors?: Actor[]}} options
   */
  async prepare({ actors, ...terms }) {
    await CallWindow.prepare(terms, actors && callees(actors));
  },

  /** @type {(user: User | string) => Promise<string | null>} As the GM, make a link that opens a user's seat, once. */
  async seat(user) {
    const reply = await connection.ask(seatsRequest({ invite: String(typeof user === "string" ? user : user.id) }));
    return reply?.type === "seats" ? reply.page.link : null;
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
