/** One press acts once, however it is made: a double-click, a held key, or two quick Enters. */

const QUICK = 600;
/** For all elements together, since Foundry replaces a card whenever it changes. */
let lastKey = -QUICK;

/** @param {HTMLElement} element  A window or a card. A second call changes nothing. */
export function pressOnce(element) {
  element.addEventListener("keydown", onKey, { capture: true });
  element.addEventListener("click", onClick, { capture: true });
}

/** @param {KeyboardEvent} event  The Enter that ends an IME composition belongs to the text. */
function onKey(event) {
  if (event.key === "Enter" && event.isComposing) event.stopImmediatePropagation();
  else if (event.key === "Enter" && event.repeat) swallow(event);
}

/** @param {MouseEvent} event  A second press would land on whichever button had moved into the place of the first. */
function onClick(event) {
  const target = /** @type {Element} */ (event.target);
  if (target.closest("[aria-disabled], [data-gone] [type=button]")) return swallow(event);
  if (!target.closest("button:not([aria-expanded], [aria-pressed], [data-repeats])")) return;
  const byKey = event.detail === 0 && target.matches("[type=button]:focus");
  if (event.detail > 1 || (byKey && event.timeStamp - lastKey < QUICK)) swallow(event);
  else if (byKey) lastKey = event.timeStamp;
}

/** @param {Event} event */
function swallow(event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}
