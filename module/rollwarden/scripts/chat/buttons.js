/** Taking over the buttons that the handout names. A listener in the capture phase runs before the system's own. */

import { rollForSelected, rollOrLeave } from "../cards/clicks.js";
import { actorAt } from "../foundry/actors.js";
import { onSheetDrawn } from "../foundry/generation.js";
import { notify, t } from "../foundry/words.js";
import {
  attribute,
  complainOnce,
  leftToTheSystem,
  selectorOf,
  subjectOf,
  systemsWay,
  theSystems,
} from "../sheets/buttons.js";
import { handout, rollableOf } from "../sheets/handout.js";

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
  // The uuid still says which call to answer, even if the item has since been used up.
  const item =
    button.card && !owner ? `${holderOf(button.card, target)}.Item.${attribute(target, button.card.item)}` : undefined;
  const message = (item && attribute(target, "data-message-id")) || undefined;
  const how = { item, message, askFirst: event.shiftKey, pressed: target };
  if (await (owner ? rollOrLeave([owner], subject, how) : rollForSelected(subject, how))) return;
  if (target.isConnected) target.dispatchEvent(leftToTheSystem(event));
  else if (owner) systemsWay(owner, subject, root)?.(); // the sheet was drawn again while the click waited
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
