/** Redrawing under a user's hands. A card may arrive at any moment, and must not cost anyone a sentence. */

/** These are the user's doing, or this folder's. */
const NOT_DRAWN = ["open", "tabindex", "aria-disabled"];

/**
 * Make an element like a fresh drawing of it. What is in both is kept, and with it the focus and half-typed text.
 * Among siblings, `data-key` says which is which.
 * @param {HTMLElement} element
 * @param {HTMLElement} fresh
 */
export function redraw(element, fresh) {
  const page = element.ownerDocument;
  const focused = element.contains(page.activeElement) ? /** @type {HTMLElement} */ (page.activeElement) : null;
  const around = [];
  for (let one = focused; one && one !== element; one = one.parentElement) around.push(one);
  morph(element, fresh);
  if (!focused || focused === page.activeElement) return;
  const near = around.find((one) => one.isConnected) ?? element;
  // Outside a card, a button goes only because it was pressed, so its user may well want the next.
  const next = focused.matches("button:not([data-call] *)") && near.querySelector("button");
  focusNear(next || near);
}

/**
 * If a pressed button is gone, the keyboard stays nearby, but where its next space or Enter can do no harm.
 * @param {HTMLElement} element
 */
export function focusNear(element) {
  const opener = element.closest("[data-row], [data-call]")?.querySelector("button[aria-expanded]");
  const target = /** @type {HTMLElement} */ (opener ?? element);
  if (target.tabIndex < 0) target.tabIndex = -1;
  target.focus({ preventScroll: true });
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
    if (!NOT_DRAWN.includes(name) && !fresh.hasAttribute(name)) old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
  const spare = new Map(); // a seat draws with this too, on phones that have no `Map.groupBy`
  for (const node of old.childNodes) spare.set(identity(node), [...(spare.get(identity(node)) ?? []), node]);
  const wanted = [...fresh.childNodes].map((node) => {
    const kept = spare.get(identity(node))?.shift();
    if (kept) morph(kept, node);
    return kept ?? node;
  });
  const unwanted = new Set([...spare.values()].flat());
  for (const node of [...old.childNodes].filter((one) => unwanted.has(one))) {
    if (!isBeingWrittenIn(node)) node.remove();
    else {
      node.dataset.gone = "";
      wanted.splice(node.previousSibling ? wanted.indexOf(node.previousSibling) + 1 : 0, 0, node);
    }
  }
  wanted.forEach((node, index) => {
    // Moving a node would take the focus from it, so the others make way.
    const staysPut = node.parentNode === old && node.contains(old.ownerDocument.activeElement);
    while (staysPut && old.childNodes[index] !== node) old.append(old.childNodes[index] ?? "");
    if (old.childNodes[index] !== node) old.insertBefore(node, old.childNodes[index] ?? null);
  });
}

/**
 * A card stays, or a part of one, for as long as someone is in one of its fields or has left words there.
 * @param {Node} node
 * @returns {node is HTMLElement}
 */
function isBeingWrittenIn(node) {
  const fields = isElement(node) && node.closest("[data-call]") ? [...node.querySelectorAll("input")] : [];
  return fields
    .filter(({ type }) => type !== "checkbox")
    .some((field) => field.matches(":focus") || field.value !== field.defaultValue);
}

/** @param {Node} node */
function identity(node) {
  return isElement(node) ? `${node.tagName} ${node.dataset.key ?? node.classList[0]}` : "";
}

/**
 * Not `instanceof`: v14 can move a window into a page of its own, which has its own classes.
 * @param {Node} node
 * @returns {node is HTMLElement}
 */
function isElement(node) {
  return node.nodeType === Node.ELEMENT_NODE;
}
