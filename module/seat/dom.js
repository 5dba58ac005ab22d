/** Making elements. Text only ever becomes text nodes, so nothing that anyone typed can be markup. */

/**
 * @param {string} selector  A tag and its classes, such as `p.note`.
 * @param {Record<string, string | number | boolean | null | undefined>} attributes  False and null are left out.
 * @param {Seat.Child[]} children
 */
export function el(selector, attributes, ...children) {
  const [tag = "", ...classes] = selector.split(".");
  const element = document.createElement(tag);
  if (classes.length) element.className = classes.join(" ");
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== false && value != null) element.setAttribute(name, value === true ? "" : String(value));
  }
  append(element, children);
  return element;
}

/**
 * A press is handled by what its button says, since redrawing keeps the old elements and not the new ones' listeners.
 * @param {string} classes
 * @param {Seat.Tap} tap
 * @param {Parameters<typeof el>[1]} attributes
 * @param {Seat.Child[]} children
 */
export function button(classes, tap, attributes, ...children) {
  const said = JSON.stringify(tap);
  return el(`button.${classes}`, { type: "button", "data-tap": said, "data-key": said, ...attributes }, children);
}

/**
 * @template T
 * @param {T[]} items
 * @param {(item: T) => string} nameOf
 * @returns {[string, T[]][]} Phones that are a few years old have no `Map.groupBy`.
 */
export function grouped(items, nameOf) {
  return [...new Set(items.map(nameOf))].map((name) => [name, items.filter((item) => nameOf(item) === name)]);
}

/**
 * @param {Element} element
 * @param {Seat.Child} child
 */
function append(element, child) {
  if (Array.isArray(child)) for (const one of child) append(element, one);
  else if (child instanceof Node) element.append(child);
  else if (child || child === 0) element.append(String(child));
}
