/**
 * Taking over the buttons that the handout names, on sheets and on items' cards. A listener in the capture phase runs
 * before the system's own, whose methods are left alone, so macros that call them get what they always did.
 */

import { rollFromSheet } from "../apps/clicks.js";
import { report } from "../bridge/send.js";
import { actorAt, selectedActors } from "../foundry/actors.js";
import { onSheetDrawn } from "../foundry/generation.js";
import { notify, t, toText } from "../foundry/words.js";
import {
  attribute,
  complainOnce,
  leaveToTheSystem,
  selectorOf,
  sheetButton,
  subjectOf,
  theSystems,
} from "../sheets/buttons.js";
import { handout, rollables } from "../sheets/handout.js";

/** @type {WeakSet<Element>} Those that are listened to. */
const known = new WeakSet();
let toldOfNoGM = false;

export function takeOverButtons() {
  Hooks.on("renderChatMessageHTML", (_message, html) => listen(html, null));
  onSheetDrawn((actor, element) => {
    listen(element, actor);
    if (!handout() && actor.isOwner && !game.user.isGM && !toldOfNoGM) notify("info", t("Notice.NotSetUp"));
    toldOfNoGM = true;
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
    for (const button of theSystems.has(event) ? [] : (handout()?.buttons ?? [])) {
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

/**
 * @param {{root: HTMLElement, button: Wire.Button, target: Element, event: MouseEvent}} press
 * @param {Wire.SheetKey} subject
 * @param {Actor | null} owner
 */
async function roll({ root, button, target, event }, subject, owner) {
  const { character } = game.user;
  const actors = owner ? [owner] : selectedActors().length || !character ? selectedActors() : [character];
  if (!actors.length) return notify("warn", t("Notice.NobodySelected"));
  if (!actors.every((actor) => actor.isOwner)) return notify("warn", t("Refusal.not_yours"));
  // The uuid still says which call to answer, even if the item has since been used up.
  const item =
    button.card && !owner ? `${holderOf(button.card, target)}.Item.${attribute(target, button.card.item)}` : undefined;
  const message = (item && attribute(target, "data-message-id")) || undefined;
  const outcome = await rollFromSheet(actors, subject, { item, message, askFirst: event.shiftKey, pressed: target });
  // The system's roll is made only where it is certain that ours was not, and will not be.
  if (outcome.code !== "offline" && outcome.code !== "no_such_test") return report(outcome);
  if (actors.some((actor) => rollableOf(actor, subject)?.number === null)) return notify("warn", t("Notice.Blank"));
  const neverOurs = subject.kind === "item" && outcome.code === "no_such_test";
  if (!neverOurs) notify("info", t("Notice.StockRoll", { why: toText(outcome.words) }));
  // The sheet may have been drawn again while the click waited.
  leaveToTheSystem(target.isConnected ? target : sheetButton(root, subject), event);
}

/**
 * @param {Actor} actor
 * @param {Wire.SheetKey} subject
 */
function rollableOf(actor, subject) {
  return rollables(actor).find(({ kind, key }) => kind === subject.kind && key === subject.key);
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
