/**
 * Holding the screen still under a pointer or a finger, whatever arrives or leaves, and whoever draws it.
 *
 * What is pointed at keeps its place: the list scrolls around it, and a card that shrinks or goes leaves a gap. If
 * another button comes to be there all the same, it takes no press until it has had time to be noticed.
 */

const [AFTER_A_PRESS, WHILE_READING, TO_BE_NOTICED] = [1500, 4000, 800];
/** A scroll so soon after a change is Foundry's, for a new message. A later one is the user's. */
const AFTER_A_CHANGE = 500;

/** @type {Hold | null} */
let hold = null;

/** @param {HTMLElement} element  A list of cards, or one card in a list. A second call changes nothing. */
export function holdStill(element) {
  element.addEventListener("pointerdown", pointAt);
  element.addEventListener("pointermove", pointAt);
}

/** For when the user has asked to see something else. */
export function letGo() {
  hold?.end();
  hold = null;
}

export function isHeld() {
  return Boolean(hold?.isFirm);
}

/**
 * @returns {(ids: string[]) => string[]} Gives a list in the order that its members joined it, so that something new
 *   never comes above what someone was about to press.
 */
export function inOrderOfArrival() {
  /** @type {string[]} */
  let known = [];
  return (ids) => {
    known = [...new Set([...known.filter((id) => ids.includes(id)), ...ids])];
    return known;
  };
}

/** @param {PointerEvent} event */
function pointAt(event) {
  const scroller = scrollerOf(/** @type {Element} */ (event.target));
  if (hold?.scroller !== scroller) letGo();
  hold ??= scroller && new Hold(scroller);
  hold?.aim(event);
}

class Hold {
  isFirm = false;
  #point = { x: 0, y: 0 };
  /** @type {Landmark[]} What is pointed at, then each thing that it is part of, and last the card before. */
  #landmarks = [];
  /** @type {Landmark[]} The card that is pointed at, and whatever follows it. */
  #cardAndNext = [];
  /** @type {Animation[]} They are animations, since redrawing would take away a style. */
  #supports = [];
  #button = "";
  #changed = 0;
  #noticed = 0;
  #wasFollowing = false;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;
  #ended = new AbortController();
  #observer = new MutationObserver(() => {
    this.#changed = performance.now();
    this.#steady();
  });

  /** @param {Element} scroller */
  constructor(scroller) {
    this.scroller = scroller;
    const until = { signal: this.#ended.signal, passive: true };
    this.#observer.observe(scroller, { childList: true, characterData: true, subtree: true });
    const onScroll = () => (performance.now() - this.#changed < AFTER_A_CHANGE ? this.#steady() : this.#survey());
    scroller.addEventListener("scroll", onScroll, until);
    const scrollsByHand = () => {
      this.#wasFollowing = false;
      letGo();
    };
    for (const type of ["wheel", "pointercancel"]) scroller.addEventListener(type, scrollsByHand, until);
    // A finger leaves whenever it is lifted, and may well come down again.
    const leaves = (/** @type {Event} */ event) => {
      this.#timer = isATouch(event) ? setTimeout(letGo, AFTER_A_PRESS) : void letGo();
    };
    scroller.addEventListener("pointerleave", leaves, until);
  }

  /** @param {PointerEvent} event */
  aim(event) {
    this.#point = { x: event.clientX, y: event.clientY };
    this.#wasFollowing = this.isFirm ? this.#wasFollowing : isFollowingChat(this.scroller);
    this.isFirm = true;
    this.#survey();
    clearTimeout(this.#timer);
    if (!isATouch(event) && (event.type === "pointerdown" || !this.#button))
      this.#timer = setTimeout(() => this.#loosen(), event.type === "pointerdown" ? AFTER_A_PRESS : WHILE_READING);
  }

  end() {
    this.#ended.abort();
    this.#observer.disconnect();
    clearTimeout(this.#timer);
    this.#letSettle();
  }

  /** The pointer is only resting there, so the list may move on. */
  #loosen() {
    this.#letSettle();
    this.#guard();
  }

  #letSettle() {
    for (const support of this.#supports.splice(0)) support.cancel();
    if (this.isFirm && this.#wasFollowing) this.scroller.scrollTop = this.scroller.scrollHeight;
    this.isFirm = false;
  }

  #survey() {
    const pointed = this.#pointed();
    this.#wasFollowing &&= performance.now() - this.#changed < AFTER_A_CHANGE || this.#driftless();
    if (!pointed || pointed === this.scroller) return; // it is in a gap, which must stay
    const card = pointed.closest("[data-message-id]") ?? pointed.closest("[data-call]");
    const marked = (/** @type {(Element | null | undefined)[]} */ elements) =>
      elements.flatMap((one) => (one ? new Landmark(one, this.scroller) : []));
    this.#landmarks = marked([...keyedAround(pointed, this.scroller), card?.previousElementSibling]);
    this.#cardAndNext = marked([card, card?.nextElementSibling]);
    this.#button = pathTo(pointed.closest("button"), this.scroller);
  }

  #driftless() {
    return !this.#landmarks.find((one) => one.element)?.drift;
  }

  #steady() {
    const [anchor, [card, next]] = [this.#landmarks.find((one) => one.element), this.#cardAndNext];
    if (this.isFirm && card?.element && card.shrinkage > 0) this.#support(card.element, { minHeight: card.height });
    if (this.isFirm && anchor) this.#bringBack(anchor);
    if (this.isFirm && !card?.element && next?.element && next.drift < 0)
      this.#widen(next.element, "marginTop", -next.drift);
    this.#guard();
  }

  /** @param {Landmark} anchor  Where the list cannot scroll that far, it is given room to. */
  #bringBack(anchor) {
    const { scroller } = this;
    scroller.scrollTop += anchor.drift;
    const [drift, first, last] = [anchor.drift, scroller.firstElementChild, scroller.lastElementChild];
    if (!drift || !first || !last) return;
    if (drift < 0) this.#widen(first, "marginTop", -drift);
    else this.#widen(last, "marginBottom", drift + scroller.clientHeight);
    scroller.scrollTop += anchor.drift;
    // A panel that grows with what is in it cannot be scrolled, and has only grown.
    if (anchor.drift) this.#supports.pop()?.cancel();
  }

  /**
   * @param {Element} element
   * @param {"marginTop" | "marginBottom"} margin
   * @param {number} by
   */
  #widen(element, margin, by) {
    this.#support(element, { [margin]: Number.parseFloat(getComputedStyle(element)[margin]) + by });
  }

  /**
   * @param {Element} element
   * @param {Record<string, number>} pixels
   */
  #support(element, pixels) {
    const style = Object.fromEntries(Object.entries(pixels).map(([name, size]) => [name, [`${size}px`, `${size}px`]]));
    this.#supports.push(element.animate(style, { duration: Number.POSITIVE_INFINITY }));
  }

  #guard() {
    const button = this.#pointed()?.closest("button") ?? null;
    const path = pathTo(button, this.scroller);
    if (path !== this.#button) [this.#button, this.#noticed] = [path, performance.now() + TO_BE_NOTICED];
    const wait = this.#noticed - performance.now();
    if (!button || wait <= 0 || button.hasAttribute("aria-disabled")) return;
    button.setAttribute("aria-disabled", "true");
    setTimeout(() => button.removeAttribute("aria-disabled"), wait);
  }

  #pointed() {
    const found = this.scroller.ownerDocument.elementFromPoint(this.#point.x, this.#point.y);
    return this.scroller.contains(found) ? found : null;
  }
}

/** An element, and where it was. Foundry replaces a message whenever it changes, so it can be found again by its keys. */
class Landmark {
  /**
   * @param {Element} element
   * @param {Element} scroller
   */
  constructor(element, scroller) {
    const { top, height } = element.getBoundingClientRect();
    this.original = element;
    this.scroller = scroller;
    this.top = top;
    this.height = height;
    this.path = keyOf(element) && pathTo(element, scroller);
  }

  get element() {
    return this.original.isConnected ? this.original : (this.path && this.scroller.querySelector(this.path)) || null;
  }

  /** In whole pixels, as a list scrolls. */
  get drift() {
    return Math.trunc((this.element?.getBoundingClientRect().top ?? this.top) - this.top);
  }

  get shrinkage() {
    return Math.trunc(this.height - (this.element?.getBoundingClientRect().height ?? this.height));
  }
}

/** @param {Element} element  As a selector. */
function keyOf(element) {
  const name = ["data-key", "data-message-id"].find((one) => element.hasAttribute(one));
  return name ? `[${name}="${CSS.escape(element.getAttribute(name) ?? "")}"]` : "";
}

/**
 * @param {Element | null} element
 * @param {Element} scroller
 * @returns {Element[]} From the inside out.
 */
function keyedAround(element, scroller) {
  if (!element || element === scroller) return [];
  return [
    ...(keyOf(element) || element.matches("button") ? [element] : []),
    ...keyedAround(element.parentElement, scroller),
  ];
}

/**
 * @param {Element | null} element
 * @param {Element} scroller
 */
function pathTo(element, scroller) {
  return keyedAround(element, scroller)
    .map((one) => keyOf(one) || "button")
    .reverse()
    .join(" ");
}

/**
 * @param {Element | null} element
 * @returns {Element | null}
 */
function scrollerOf(element) {
  if (!element || element.matches("input, select")) return element && scrollerOf(element.parentElement);
  return /auto|scroll/.test(getComputedStyle(element).overflowY) ? element : scrollerOf(element.parentElement);
}

/** @param {Element} scroller  Whether it is a chat log that shows its end, and so should go on to new messages. */
function isFollowingChat(scroller) {
  const atItsEnd = scroller.scrollHeight - scroller.scrollTop - scroller.clientHeight < 2;
  return atItsEnd && Boolean(scroller.querySelector("[data-message-id]"));
}

/** @param {Event} event */
function isATouch(event) {
  return /** @type {PointerEvent} */ (event).pointerType === "touch";
}
