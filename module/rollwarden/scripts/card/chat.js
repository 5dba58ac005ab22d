/** Drawing cards in the chat log: the table view for everyone, and the GM view over it in a paired browser. */

import { cards, want } from "../bridge/cards.js";
import { changed, onChange } from "../changes.js";
import { redraw } from "../dom.js";
import { drawCard } from "./draw.js";
import { tableOf } from "./message.js";

/** @typedef {{call: string, table: Wire.View, revision: number, element: WeakRef<HTMLElement>}} Drawn */

/** @type {Set<Drawn>} In the log, popped out, or anywhere else. */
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
    const revision = message.getFlag("rollwarden", "revision");
    const entry = { call: message.id, table, revision, element: new WeakRef(element) };
    drawn.add(entry);
    draw(element, entry);
  });

  onChange((calls) => {
    for (const entry of drawn) {
      const element = entry.element.deref();
      if (!element) drawn.delete(entry);
      else if (calls.has(entry.call) || calls.has(undefined)) draw(element, entry);
    }
  });
  Hooks.on("userConnected", () => changed());
  // Actors change all evening, and most of the log is about somebody else.
  Hooks.on("updateActor", ({ uuid }) => {
    changed("actor");
    for (const { call, table } of drawn) {
      if ((cards.get(call)?.gm ?? table).rows.some((row) => row.actor.uuid === uuid)) changed(call);
    }
  });
}

/**
 * @param {HTMLElement} element
 * @param {Drawn} entry
 */
function draw(element, { call, table, revision }) {
  // While this browser's link is down, another GM's may have moved the card on.
  const card = cards.get(call);
  redraw(element, drawCard(call, card && card.revision >= revision ? card.gm : table, { typing: false }));
}
