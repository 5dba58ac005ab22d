/**
 * Taking over the buttons that the handout names, on sheets and on items' cards. A listener in the capture phase runs
 * before the system's own, whose methods are left alone, so macros that call them get what they always did.
 */

import { rollFromSheet } from "../apps/clicks.js";
import { report } from "../bridge/send.js";
import { actorAt, selectedActors } from "../foundry/actors.js";
import { onSheetDrawn } from "../foundry/generation.js";
import { notify, say, t } from "../foundry/words.js";
import { handout, rollables } from "../sheets/handout.js";

/** @type {WeakSet<Element | Event>} The elements that are listened to, and the clicks that are the system's. */
const known = new WeakSet();
let complained = false;

export function takeOverButtons() {
  Hooks.on("renderChatMessageHTML", (_message, html) => listen(html, null));
  onSheetDrawn((actor, element) => {
    listen(element, actor);
    const expected = handout()?.buttons.filter(({ on }) => on.includes(actor.type)) ?? [];
    if (!game.user.isGM || complained || expected.every(({ selector }) => element.querySelector(selector))) return;
    complained = true;
    notify("warn", t("Notice.NoButtons", { name: actor.name }));
  });
}

/**
 * @param {HTMLElement} root
 * @param {Actor | null} actor  Null in chat.
 */
function listen(root, actor) {
  if (known.has(root)) return;
  known.add(root);
  /** @param {MouseEvent} event */
  const listener = (event) => {
    for (const button of known.has(event) ? [] : (handout()?.buttons ?? [])) {
      const target = Boolean(button.card) === !actor && /** @type {Element} */ (event.target).closest(button.selector);
      const subject = target && subjectOf(button, target);
      if (!subject) continue;
      event.preventDefault();
      event.stopPropagation();
      if (event.detail <= 1) roll({ root, button, target, event }, subject, actor);
      return;
    }
  };
  root.addEventListener("click", listener, { capture: true });
}

/** @typedef {{root: HTMLElement, button: Wire.Button, target: Element, event: MouseEvent}} Press */

/**
 * @param {Press} press
 * @param {Wire.SheetKey} subject
 * @param {Actor | null} owner
 */
async function roll(press, subject, owner) {
  const { button, target, event } = press;
  const { character } = game.user;
  const actors = owner ? [owner] : selectedActors().length || !character ? selectedActors() : [character];
  if (!actors.length) return notify("warn", t("Notice.NobodySelected"));
  if (!actors.every((actor) => actor.isOwner)) return notify("warn", t("Refusal.not_yours"));
  const item = button.card ? itemOf(button.card, target) : undefined;
  const outcome = await rollFromSheet(actors, subject, { item, askFirst: event.shiftKey, pressed: target });
  // The system's roll is made only where it is certain that ours was not, and will not be.
  if (outcome.code !== "offline" && outcome.code !== "no_such_test") return report(outcome);
  /** @param {Actor} actor */
  const isBlank = (actor) =>
    rollables(actor).some(({ kind, key, number }) => kind === subject.kind && key === subject.key && number === null);
  if (actors.some(isBlank)) return notify("warn", t("Notice.Blank"));
  notify("info", t("Notice.StockRoll", { why: say(outcome.words) }));
  handBack(press, subject);
}

/**
 * The sheet may have been drawn again while the click waited.
 * @param {Press} press
 * @param {Wire.SheetKey} subject
 */
function handBack({ root, button, target, event }, { key }) {
  const twin = () => [...root.querySelectorAll(button.selector)].find((one) => subjectOf(button, one)?.key === key);
  const again = new MouseEvent("click", event);
  known.add(again);
  (target.isConnected ? target : twin())?.dispatchEvent(again);
}

/**
 * @param {Wire.Button} button
 * @param {Element} target
 * @returns {Wire.SheetKey | null}
 */
function subjectOf({ rolls, key_from }, target) {
  const key = attribute(target, key_from);
  return key ? { kind: rolls, key } : null;
}

/**
 * @param {Wire.ItemCard} card
 * @param {Element} target
 * @returns {string} The item's uuid, even if it has since been used up.
 */
function itemOf(card, target) {
  const [scene, token] = attribute(target, card.token).split(".");
  const actor = `Actor.${attribute(target, card.actor)}`;
  const unlinked = `Scene.${scene}.Token.${token}.${actor}`;
  return `${token && actorAt(unlinked) ? unlinked : actor}.Item.${attribute(target, card.item)}`;
}

/**
 * @param {Element} element  Or one around it.
 * @param {string | null} name
 */
function attribute(element, name) {
  return (name && element.closest(`[${name}]`)?.getAttribute(name)) || "";
}
