/** The game system's own buttons, as the handout names them. */

import { notify, t } from "../foundry/words.js";
import { handout } from "./handout.js";

/** @type {WeakSet<Event>} The clicks that are left to the system. */
export const theSystems = new WeakSet();
let complained = false;

/**
 * @param {Actor} actor
 * @param {Wire.SheetKey} subject
 * @param {Element | undefined} sheet
 * @returns {(() => unknown) | undefined} The system's own way to make a roll: its button on the sheet, or its method.
 */
export function systemsWay(actor, { kind, key }, sheet) {
  const { buttons = [], methods = [] } = handout() ?? {};
  const found = buttons.flatMap((button) =>
    [...(sheet?.querySelectorAll(selectorOf(button)) ?? [])].filter(
      (one) => button.rolls === kind && subjectOf(button, one)?.key === key,
    ),
  );
  if (found[0]) return () => found[0]?.dispatchEvent(leftToTheSystem());
  const method = methods.findLast((one) => one.rolls === kind && (one.key ?? key) === key);
  const holder = /** @type {any} */ (kind === "item" ? actor.items.get(key) : actor);
  return (
    method && (() => holder[method.name](...(kind === "item" || method.key ? [] : [key]), { event: leftToTheSystem() }))
  );
}

/** @param {MouseEvent} [event]  The click to make again, with its modifier keys. */
export function leftToTheSystem(event) {
  const click = new MouseEvent("click", event ?? { bubbles: true });
  theSystems.add(click);
  return click;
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
