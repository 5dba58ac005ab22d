/**
 * Taking over the buttons that the handout names, on sheets and on items' cards. A listener in the capture phase runs
 * before the system's own, whose methods are left alone, so macros that call them get what they always did.
 */

import { rollFromSheet } from "../apps/clicks.js";
import { report } from "../bridge/send.js";
import { actorAt, selectedActors } from "../foundry/actors.js";
import { onSheetDrawn } from "../foundry/generation.js";
import { notify, t, toText } from "../foundry/words.js";
import { handout, rollables } from "../sheets/handout.js";

/** @type {WeakSet<Element | Event>} The elements that are listened to, and the clicks that are the system's. */
const known = new WeakSet();
let complained = false;

export function takeOverButtons() {
  Hooks.on("renderChatMessageHTML", (_message, html) => listen(html, null));
  onSheetDrawn((actor, element) => {
    listen(element, actor);
    for (const button of handout()?.buttons ?? []) {
      const found = element.querySelector(selectorOf(button));
      if (!found && button.on.includes(actor.type)) complainOnce(t("Notice.NoButtons", { name: actor.name }));
    }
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
      const target =
        Boolean(button.card) === !actor && /** @type {Element} */ (event.target).closest(selectorOf(button));
      const subject = target && subjectOf(button, target);
      if (!subject) continue;
      const owner = actor ?? (subject.kind === "item" && button.card ? actorAt(holderOf(button.card, target)) : null);
      // Weapons and spells share a skill's button, and stay the system's without a word to the daemon.
      if (subject.kind === "item" && !(owner && rollableOf(owner, subject))) continue;
      event.preventDefault();
      event.stopPropagation();
      if (event.detail <= 1) roll({ root, button, target, event }, subject, owner);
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
  // The uuid still says which call to answer, even if the item has since been used up.
  const item =
    button.card && !owner ? `${holderOf(button.card, target)}.Item.${attribute(target, button.card.item)}` : undefined;
  const outcome = await rollFromSheet(actors, subject, { item, askFirst: event.shiftKey, pressed: target });
  // The system's roll is made only where it is certain that ours was not, and will not be.
  if (outcome.code !== "offline" && outcome.code !== "no_such_test") return report(outcome);
  if (actors.some((actor) => rollableOf(actor, subject)?.number === null)) return notify("warn", t("Notice.Blank"));
  const neverOurs = subject.kind === "item" && outcome.code === "no_such_test";
  if (!neverOurs) notify("info", t("Notice.StockRoll", { why: toText(outcome.words) }));
  handBack(press, subject);
}

/**
 * @param {Actor} actor
 * @param {Wire.SheetKey} subject
 */
function rollableOf(actor, subject) {
  return rollables(actor).find(({ kind, key }) => kind === subject.kind && key === subject.key);
}

/** @param {Wire.Button} button  A slip in a sheet file must not break every click on the sheet. */
function selectorOf({ selector }) {
  if (CSS.supports(`selector(:not(${selector}))`)) return selector;
  complainOnce(t("Notice.BadSelector", { selector }));
  return ":not(*)";
}

/** @param {string} text */
function complainOnce(text) {
  if (game.user.isGM && !complained) notify("warn", text);
  complained = true;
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
function subjectOf({ rolls, key: fixed, key_from }, target) {
  // A sheet may name an item by its uuid, which ends in its id.
  const key = fixed ?? attribute(target, key_from).replace(/.*\.Item\./, "");
  return key ? { kind: rolls, key } : null;
}

/**
 * @param {Wire.ItemCard} card
 * @param {Element} target
 * @returns {string} The uuid of the actor whose item's card this is.
 */
function holderOf(card, target) {
  const [scene, token] = attribute(target, card.token).split(".");
  const actor = `Actor.${attribute(target, card.actor)}`;
  const unlinked = `Scene.${scene}.Token.${token}.${actor}`;
  return token && actorAt(unlinked) ? unlinked : actor;
}

/**
 * @param {Element} element  Or one around it.
 * @param {string | null} name
 */
function attribute(element, name) {
  return (name && element.closest(`[${name}]`)?.getAttribute(name)) || "";
}
