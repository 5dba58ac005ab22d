/** The game system's own buttons, as the handout names them. */

import { notify, t } from "../foundry/words.js";
import { handout } from "./handout.js";

/** @type {WeakSet<Event>} The clicks that are left to the system. */
export const theSystems = new WeakSet();
let complained = false;

/**
 * @param {Element | undefined} root
 * @param {Wire.SheetKey} subject
 */
export function sheetButton(root, { kind, key }) {
  /** @param {Wire.Button} button */
  const under = (button) =>
    [...(root?.querySelectorAll(selectorOf(button)) ?? [])].filter((one) => subjectOf(button, one)?.key === key);
  return handout()
    ?.buttons.filter(({ rolls }) => rolls === kind)
    .flatMap(under)[0];
}

/**
 * @param {Element | undefined} button
 * @param {MouseEvent} [event]  The click to make again, with its modifier keys.
 */
export function leaveToTheSystem(button, event) {
  const click = new MouseEvent("click", event ?? { bubbles: true });
  theSystems.add(click);
  button?.dispatchEvent(click);
}

/** @param {Wire.Button} button  A slip in a sheet file must not break every click on the sheet. */
export function selectorOf({ selector }) {
  if (CSS.supports(`selector(:not(${selector}))`)) return selector;
  complainOnce(t("Notice.BadSelector", { selector }));
  return ":not(*)";
}

/** @param {string} text */
export function complainOnce(text) {
  if (game.user.isGM && !complained) notify("warn", text);
  complained = true;
}

/**
 * @param {Wire.Button} button
 * @param {Element} target
 * @returns {Wire.SheetKey | null}
 */
export function subjectOf({ rolls, key: fixed, key_from }, target) {
  // A sheet may name an item by its uuid, which ends in its id.
  const key = fixed ?? attribute(target, key_from).replace(/.*\.Item\./, "");
  return key ? { kind: rolls, key } : null;
}

/**
 * @param {Element} element  Or one around it.
 * @param {string | null} name
 */
export function attribute(element, name) {
  return (name && element.closest(`[${name}]`)?.getAttribute(name)) || "";
}
