/** Links in adventure text that open the call window, filled in. Their own words never reach the card. */

import { CallWindow } from "../apps/call.js";
import { LINK, NotationError, parse } from "../foundry/notation.js";
import { t } from "../foundry/words.js";

export function registerLinks() {
  // Foundry calls `onRender` only for an enricher with an id, which the types have yet to learn.
  const config = { id: "rollwarden", pattern: LINK, enricher, onRender };
  CONFIG.TextEditor.enrichers.push(config);
}

/** @param {RegExpMatchArray} match */
async function enricher([whole, notation = "", label]) {
  const element = document.createElement("span");
  try {
    const { test, key, traits } = parse(notation);
    if (!game.i18n.has(`ROLLWARDEN.Link.${test}`)) throw new NotationError(String(test));
    // A player who can read the page sees the words, but nothing to click and none of the terms.
    element.textContent =
      label ?? [t(`Link.${test}`), game.user.isGM && [key, traits]].flat(2).filter(Boolean).join(" ");
    if (!game.user.isGM) return element;
    Object.assign(element, { className: "rollwarden-link", role: "button", tabIndex: 0 });
    Object.assign(element.dataset, { notation, keyboardFocus: "true" });
  } catch (error) {
    if (!(error instanceof NotationError)) throw error;
    console.warn(error.message, whole);
    element.textContent = game.user.isGM ? `${whole} ${t("Notice.BrokenLink", { word: error.word })}` : (label ?? "");
    element.classList.toggle("rollwarden-broken", game.user.isGM);
  }
  return element;
}

/**
 * Enriched text is passed around as HTML, so listeners can only be added once it is on the page.
 * @param {HTMLElement} element
 */
function onRender(element) {
  const link = /** @type {HTMLElement | null} */ (element.querySelector(".rollwarden-link"));
  if (!link) return;
  link.onclick = () => CallWindow.prepare(parse(link.dataset.notation ?? ""));
  link.onkeydown = (event) => {
    if (event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    link.click();
  };
}
