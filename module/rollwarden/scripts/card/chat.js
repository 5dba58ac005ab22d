/** Drawing cards in the chat log: the table view for everyone, and the GM view over it in a paired browser. */

import { cards, want } from "../bridge/cards.js";
import { changed, onChange } from "../changes.js";
import { redraw } from "../dom.js";
import { drawCard } from "./draw.js";
import { tableOf } from "./message.js";

/** @type {Set<{call: string, table: Wire.View, element: WeakRef<HTMLElement>}>} In the log, popped out, or anywhere. */
const drawn = new Set();

export function drawCardsInChat() {
  Hooks.on("renderChatMessageHTML", (message, html) => {
    const table = message.isContentVisible && tableOf(message);
    if (!table || !message.id) {
      // A player's imitation does not get to look like the real thing.
      if (!message.author?.isGM) for (const fake of html.querySelectorAll(".rollwarden")) fake.className = "";
      return;
    }
    const element = /** @type {HTMLElement | null} */ (html.querySelector(".rw-card"));
    if (!element) return;
    if (game.user.isGM) want(message.id);
    drawn.add({ call: message.id, table, element: new WeakRef(element) });
    draw(element, message.id, table);
  });

  onChange((calls) => {
    for (const entry of drawn) {
      const element = entry.element.deref();
      if (!element) drawn.delete(entry);
      else if (calls.has(entry.call) || calls.has(undefined)) draw(element, entry.call, entry.table);
    }
  });
  Hooks.on("userConnected", () => changed());
  Hooks.on("updateActor", () => changed());
}

/**
 * @param {HTMLElement} element
 * @param {string} call
 * @param {Wire.View} table
 */
function draw(element, call, table) {
  redraw(element, drawCard(call, cards.get(call)?.gm ?? table, { typing: false }));
}
