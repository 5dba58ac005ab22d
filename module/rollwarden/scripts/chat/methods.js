/** Taking over the methods that the handout names, through which the system's sheets, hotbar and macros all roll. */

import { inTurn, rollOrLeave } from "../cards/clicks.js";
import { rollOf } from "../foundry/dice.js";
import { t } from "../foundry/words.js";
import { complainOnce, theSystems } from "../sheets/buttons.js";
import { handout } from "../sheets/handout.js";

const wrapped = new Set();

/** A wrapper stays once it is on, since another module's may lie over it. It follows the handout of the moment. */
export function takeOverMethods() {
  for (const { name, rolls } of handout()?.methods ?? []) {
    const holder = /** @type {any} */ (CONFIG[rolls === "item" ? "Item" : "Actor"].documentClass.prototype);
    if (!(name in holder)) complainOnce(t("Notice.NoMethod", { name }));
    if (!(name in holder) || wrapped.has(name)) continue;
    wrapped.add(name);
    const beneath = holder[name];
    holder[name] = function (/** @type {any[]} */ ...given) {
      const named = handout()?.methods.filter((one) => one.name === name);
      const method = named?.find(({ on }) => !on.length || on.includes(this.type));
      const options = given.findLast((one) => typeof one === "object") ?? {};
      const event = options.event?.originalEvent ?? options.event ?? (this instanceof Item && globalThis.event);
      const stock = () => beneath.apply(this, given);
      const unheard = method?.chat_option && options[method.chat_option] === false;
      const [actor, key] = this instanceof Item ? [this.parent, this.id] : [this, method?.key ?? given[0]];
      if (!method || unheard || !actor?.isOwner || typeof key !== "string" || theSystems.has(event)) return stock();
      return roll(actor, { kind: method.rolls, key }, event instanceof MouseEvent ? event : undefined, stock);
    };
  }
}

/**
 * @param {Actor} actor
 * @param {Wire.SheetKey} subject
 * @param {MouseEvent | undefined} click
 * @param {() => unknown} stock
 */
async function roll(actor, subject, click, stock) {
  const how = { askFirst: click?.shiftKey, pressed: /** @type {any} */ (click?.target) };
  const ours = () => rollOrLeave([actor], subject, how);
  const outcome = click && click.detail > 1 ? {} : await (click ? ours() : inTurn(ours));
  return outcome ? (outcome.thrown ? rollOf(outcome.thrown) : null) : stock();
}
