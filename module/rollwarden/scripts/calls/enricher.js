/** Links in adventure text that open the call dialog, filled in. Their own words never reach the card. */

import { h } from "../dom.js";
import { CallWindow } from "../windows/call.js";
import { t } from "../words.js";
import { draftOf } from "./draft.js";
import { LINK, NotationError, parse } from "./notation.js";

export function registerLinks() {
  // Foundry calls `onRender` only for an enricher with an id, which the types have yet to learn.
  const config = { id: "rollwarden", pattern: LINK, enricher, onRender };
  CONFIG.TextEditor.enrichers.push(config);
}

/** @param {RegExpMatchArray} match */
async function enricher([whole, notation = "", label]) {
  try {
    const { test, key = "", traits = [] } = parse(notation);
    // A player who can read the page sees the words, but nothing to click and none of the terms.
    if (!game.user.isGM) return h("span", {}, label ?? t(`Link.${test}`));
    const words = label ?? [t(`Link.${test}`), key, ...traits].filter(Boolean).join(" ");
    const attributes = { role: "button", tabindex: 0, "data-keyboard-focus": "true", "data-notation": notation };
    return h("a.rollwarden-link", attributes, words);
  } catch (error) {
    if (!(error instanceof NotationError)) throw error;
    console.warn(error.message, whole);
    if (!game.user.isGM) return h("span", {}, label);
    return h("span.rollwarden-broken", {}, `${whole} ${t("Link.Broken", { word: error.word })}`);
  }
}

/**
 * Enriched text is passed around as HTML, so listeners can only be added once it is on the page.
 * @param {HTMLElement} element
 */
function onRender(element) {
  const anchor = /** @type {HTMLElement | null} */ (element.querySelector("a.rollwarden-link"));
  if (!anchor) return;
  anchor.onclick = () => CallWindow.open(draftOf(parse(anchor.dataset.notation ?? "")));
  anchor.onkeydown = (event) => {
    if (event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    anchor.click();
  };
}
