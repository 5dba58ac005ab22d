/** Building elements, in which text is only ever text, and redrawing them under a user's hands. */

/** @typedef {Record<string, string | number | boolean | null | undefined | ((event: any) => unknown)>} Attributes */

const HANDLERS = /** @type {const} */ (["onclick", "oninput", "onchange", "onkeydown"]);

/**
 * @param {string} selector  A tag and its classes, as in "p.rw-note".
 * @param {Attributes} [attributes]  `key` marks an element as the same one from one drawing to the next.
 * @param {Rollwarden.Child[]} children
 * @returns {HTMLElement}
 */
export function h(selector, attributes = {}, ...children) {
  const [tag = "div", ...classes] = selector.split(".");
  const element = document.createElement(tag);
  if (classes.length) element.className = classes.join(" ");
  // Without this, Foundry takes Tab and Space for its own shortcuts.
  if (tag === "button" || tag === "summary") element.dataset.keyboardFocus = "true";
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") Object.assign(element, { [name]: value });
    else if (value !== false && value != null) {
      element.setAttribute(name === "key" ? "data-rw-key" : name, value === true ? "" : String(value));
    }
  }
  element.append(...nodes(children));
  return element;
}

/**
 * @param {Rollwarden.Child} child
 * @returns {(Node | string)[]}
 */
function nodes(child) {
  if (Array.isArray(child)) return child.flatMap(nodes);
  if (child === false || child == null || child === "") return [];
  return [typeof child === "number" ? String(child) : child];
}

/** @type {WeakSet<HTMLElement>} */
const busy = new WeakSet();

/**
 * A button that ignores further presses until its work is done.
 * @param {string} label
 * @param {(button: HTMLElement) => unknown} press
 * @param {Attributes} [attributes]
 */
export function button(label, press, attributes = {}) {
  /** @param {MouseEvent} event */
  const onclick = async (event) => {
    const pressed = /** @type {HTMLElement} */ (event.currentTarget);
    // After a press of the mouse, Space and the arrow keys belong to Foundry again.
    if (event.detail) pressed.blur();
    // The second half of a double-click would land on whichever button had moved under the pointer.
    if (event.detail > 1 || busy.has(pressed)) return;
    busy.add(pressed);
    try {
      await press(pressed);
    } finally {
      busy.delete(pressed);
    }
  };
  return h("button", { type: "button", key: label, onclick, ...attributes }, label);
}

/**
 * One of a set of choices.
 * @param {string} label
 * @param {boolean} chosen
 * @param {(button: HTMLElement) => unknown} choose
 */
export function choice(label, chosen, choose) {
  return button(label, choose, { "aria-pressed": String(chosen) });
}

/**
 * @param {[value: string, label: string][]} options
 * @param {string | undefined} chosen
 * @param {Attributes} attributes
 */
export function select(options, chosen, attributes) {
  const listed = options.map(([value, label]) => h("option", { key: value, value, selected: value === chosen }, label));
  return h("select", attributes, listed);
}

/**
 * @param {string} label
 * @param {HTMLElement} input
 */
export function labelled(label, input) {
  return h("label.rw-field", { key: label }, h("span", {}, label), input);
}

/**
 * A field of an entry, with its label inside it.
 * @param {string} name
 * @param {string} label
 * @param {"text" | "number"} type
 */
export function field(name, label, type) {
  return h("input", { key: name, name, type, placeholder: label, "aria-label": label, maxlength: 1000 });
}

/**
 * A line of fields and buttons. Enter in a field presses the button after it.
 * @param {string} key
 * @param {Rollwarden.Child[]} children
 */
export function entry(key, ...children) {
  /** @param {KeyboardEvent} event */
  const onkeydown = (event) => {
    if (event.key !== "Enter" || /** @type {Element} */ (event.target).tagName !== "INPUT") return;
    event.preventDefault();
    /** @type {HTMLElement} */ (event.currentTarget).querySelector("button")?.click();
  };
  return h("div.rw-entry", { key, onkeydown }, children);
}

/**
 * What is in a field of the entry that holds `inside`.
 * @param {HTMLElement} inside
 * @param {string} name
 */
export function typed(inside, name) {
  const field = inside.closest(".rw-entry")?.querySelector(`[name="${name}"]`);
  return /** @type {HTMLInputElement | null} */ (field)?.value.trim() ?? "";
}

/**
 * Make an element hold a new drawing. Elements that are in both are kept, and with them the focus, half-typed text
 * and open disclosures: a card may arrive at any moment, and must not cost the GM a sentence.
 * @param {HTMLElement} element
 * @param {Rollwarden.Child} drawing
 */
export function redraw(element, drawing) {
  const page = element.ownerDocument;
  const focused = element.contains(page.activeElement) ? /** @type {HTMLElement} */ (page.activeElement) : null;
  morphChildren(element, h("div", {}, drawing));
  if (!focused || focused === page.activeElement) return;
  // If the pressed button is gone, the keyboard stays nearby rather than starting again at the top of the page.
  element.tabIndex = -1;
  element.dataset.keyboardFocus = "true";
  (focused.isConnected ? focused : element).focus({ preventScroll: true });
}

/**
 * @param {Element} old
 * @param {Element} fresh
 */
function morphChildren(old, fresh) {
  const spare = Map.groupBy([...old.childNodes], identity);
  const wanted = [...fresh.childNodes].map((node) => {
    const kept = spare.get(identity(node))?.shift();
    if (kept) morph(kept, node);
    return kept ?? node;
  });
  for (const node of [...spare.values()].flat()) node.remove();
  wanted.forEach((node, index) => {
    if (old.childNodes[index] !== node) old.insertBefore(node, old.childNodes[index] ?? null);
  });
}

/** @param {Node} node */
function identity(node) {
  return isElement(node) ? `${node.tagName} ${node.dataset.rwKey ?? node.className}` : "";
}

/**
 * Not `instanceof`: v14 can move a window into a page of its own, which has its own classes.
 * @param {Node} node
 * @returns {node is HTMLElement}
 */
function isElement(node) {
  return node.nodeType === Node.ELEMENT_NODE;
}

/**
 * @param {Node} old
 * @param {Node} fresh
 */
function morph(old, fresh) {
  if (!isElement(old) || !isElement(fresh)) {
    if (old.textContent !== fresh.textContent) old.textContent = fresh.textContent;
    return;
  }
  for (const name of old.getAttributeNames()) {
    if (name !== "open" && !fresh.hasAttribute(name)) old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
  for (const name of HANDLERS) Object.assign(old, { [name]: fresh[name] });
  morphChildren(old, fresh);
}
