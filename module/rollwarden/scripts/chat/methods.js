/** Taking over the methods that the handout names, through which the system's sheets, hotbar and macros all roll. */
import { inTurn, rollOrLeave } from "../cards/clicks.js";
import { rollOf } from "../foundry/dice.js";
import { t } from "../foundry/words.js";
import { complainOnce, theSystems } from "../sheets/buttons.js";
import { handout, rollableOf } from "../sheets/handout.js";

/** @typedef {(this: any, beneath: (...given: any[]) => unknown, ...given: any[]) => unknown} Wrapper */

const wrapped = new Set();

/** A wrapper stays once it is on, since another module's may lie over it. It follows the handout of the moment. */
export function takeOverMethods() {
  for (const { name, rolls } of handout()?.methods ?? []) {
    const type = rolls === "item" ? "Item" : "Actor";
    const isThere = name in CONFIG[type].documentClass.prototype;
    if (!isThere) complainOnce(t("Notice.NoMethod", { name }));
    if (isThere && !wrapped.has(name)) wrap(type, name, wrapperOf(name));
    if (isThere) wrapped.add(name);
  }
}

/**
 * Where libWrapper is active, a wrapper of one's own is reported as a conflict, and another's override would skip it.
 * @param {"Actor" | "Item"} type
 * @param {string} name
 * @param {Wrapper} wrapper
 */
function wrap(type, name, wrapper) {
  const { libWrapper } = /** @type {any} */ (globalThis);
  if (libWrapper)
    return libWrapper.register("rollwarden", `CONFIG.${type}.documentClass.prototype.${name}`, wrapper, "MIXED");
  const holder = /** @type {any} */ (CONFIG[type].documentClass.prototype);
  const beneath = holder[name];
  holder[name] = function (/** @type {any[]} */ ...given) {
    return wrapper.call(this, beneath.bind(this), ...given);
  };
}

/**
 * @param {string} name
 * @returns {Wrapper}
 */
function wrapperOf(name) {
  return function (beneath, ...given) {
    const named = handout()?.methods.filter((one) => one.name === name);
    const method = named?.find(({ on }) => !on.length || on.includes(this.type));
    const options = given.findLast((one) => typeof one === "object") ?? {};
    const event = options.event?.originalEvent ?? options.event ?? (this instanceof Item && globalThis.event);
    const stock = () => beneath(...given);
    const unheard = method?.chat_option && options[method.chat_option] === false;
    const [actor, key] = this instanceof Item ? [this.parent, this.id] : [this, method?.key ?? given[0]];
    if (!method || unheard || !actor?.isOwner || typeof key !== "string" || theSystems.has(event)) return stock();
    return roll(actor, { kind: method.rolls, key }, event instanceof MouseEvent ? event : undefined, stock);
  };
}

/**
 * @param {Actor} actor
 * @param {Wire.SheetKey} subject
 * @param {MouseEvent | undefined} click
 * @param {() => unknown} stock
 */
async function roll(actor, subject, click, stock) {
  // It is read at once, since another module may have raised it for just the length of this call.
  const shown = rollableOf(actor, subject)?.number ?? undefined;
  const how = { askFirst: click?.shiftKey, pressed: /** @type {any} */ (click?.target), shown };
  const ours = () => rollOrLeave([actor], subject, how);
  const outcome = click && click.detail > 1 ? {} : await (click ? ours() : inTurn(ours));
  return outcome ? (outcome.thrown ? rollOf(outcome.thrown) : null) : stock();
}
