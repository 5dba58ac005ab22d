/** Drawing cards in the chat log: the table view for everyone, and the GM view over it in a paired browser. */

import { want } from "../bridge/cards.js";
import { tableOf } from "../bridge/message.js";
import { cardToDraw, viewOf } from "../cards/context.js";
import { isOpening, listenForPresses } from "../cards/pressing.js";
import { onSheetChange } from "../foundry/actors.js";
import { changed, onChange } from "../foundry/changes.js";
import { focusNear, redraw } from "../foundry/redraw.js";
import { isHeld } from "../foundry/still.js";
import { draw, templatesAreLoaded } from "../foundry/templates.js";

/** @type {Set<{call: string, element: WeakRef<HTMLElement>}>} In the log, popped out, or anywhere else. */
const drawn = new Set();

export function drawCardsInChat() {
  Hooks.on("renderChatMessageHTML", (message, html) => {
    const element = /** @type {HTMLElement | null} */ (html.querySelector(".rw-card"));
    if (element && message.id && message.isContentVisible && tableOf(message)) attachCard(message.id, element, html);
    // A player's imitation does not get to look like the real thing.
    if (!message.author?.isGM) for (const fake of html.querySelectorAll(".rollwarden")) fake.className = "";
  });
  onChange((isStale) => {
    const stale = [...drawn].filter(({ call }) => isStale(call));
    const atBottom = stale.length > 0 && !isHeld() && !isOpening() && chatLog()?.isAtBottom;
    for (const entry of stale) {
      const element = entry.element.deref();
      if (element) drawCard(entry.call, element);
      else drawn.delete(entry);
    }
    // Foundry scrolls for a new message, but not for one that has grown.
    if (atBottom) chatLog()?.scrollBottom();
  });
  Hooks.on("userConnected", () => changed());
  // Actors change all evening, and most of the log is about somebody else.
  onSheetChange((uuid) => {
    changed("");
    for (const { call } of drawn) if (viewOf(call)?.rows.some((row) => row.actor.uuid === uuid)) changed(call);
  });
}

export function chatLog() {
  return /** @type {Rollwarden.ChatLog | undefined} */ (/** @type {unknown} */ (ui.chat));
}

/** @param {string} call  Whether its card is on this user's screen, with nothing over it. */
export function isInView(call) {
  return elementsOf(call).some((element) => {
    const { left, top, width, height } = element.getBoundingClientRect();
    return element.contains(element.ownerDocument.elementFromPoint(left + width / 2, top + height / 2));
  });
}

/** @param {string} call */
function elementsOf(call) {
  return [...drawn].flatMap((entry) => (entry.call === call && entry.element.deref()) || []);
}

/**
 * @param {string} call
 * @param {HTMLElement} element
 * @param {HTMLElement} html  The whole message.
 */
function attachCard(call, element, html) {
  // A card of format 1 has Foundry's dice beside it, whose total a game system would take for damage.
  for (const dice of html.querySelectorAll(".dice-roll, .rw-dice")) dice.remove();
  if (game.user.isGM) want(call);
  keepFocus(call, element);
  drawn.add({ call, element: new WeakRef(element) });
  listenForPresses(element);
  drawCard(call, element);
  changed(call);
}

/**
 * Foundry replaces the whole message whenever it changes.
 * @param {string} call
 * @param {HTMLElement} fresh
 */
function keepFocus(call, fresh) {
  const focused = elementsOf(call).flatMap((old) => old.querySelector(":focus") ?? [])[0];
  if (!focused) return;
  const row = focused.closest("[data-row]")?.getAttribute("data-row");
  setTimeout(() => {
    const near = /** @type {HTMLElement} */ (fresh.querySelector(`[data-row="${row}"]`) ?? fresh);
    const key = focused.getAttribute("data-key");
    const same = [...near.querySelectorAll("button")].find((button) => button.dataset.key === key);
    if (focused.isConnected || fresh.ownerDocument.activeElement !== fresh.ownerDocument.body) return;
    if (same) same.focus({ preventScroll: true });
    else focusNear(near);
  });
}

/**
 * @param {string} call
 * @param {HTMLElement} element
 */
function drawCard(call, element) {
  const view = viewOf(call);
  if (view && templatesAreLoaded()) redraw(element, draw("card", cardToDraw(call, view, "chat")));
}
