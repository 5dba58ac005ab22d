/** Words from the language file, and users' words kept harmless. */

/**
 * @param {string} key  Under ROLLWARDEN in the language file.
 * @param {Record<string, string | number>} [values]
 */
export function t(key, values = {}) {
  return game.i18n.format(`ROLLWARDEN.${key}`, /** @type {Record<string, string>} */ (values));
}

/**
 * A name from a rulebook. The language file can translate it, and a GM's own shows as written.
 * @param {string} name
 */
export function term(name) {
  return game.i18n.has(`ROLLWARDEN.Term.${name}`) ? t(`Term.${name}`) : name;
}

/** @param {number} bonus */
export function signed(bonus) {
  return bonus < 0 ? `\u2212${-bonus}` : `+${bonus}`;
}

/** @param {number} odds */
export function percent(odds) {
  // Neither a slim chance nor a slim risk may round to a certainty.
  const rounded = odds === 0 || odds === 1 ? odds * 100 : Math.min(99, Math.max(1, Math.round(odds * 100)));
  return t("Card.Percent", { odds: rounded });
}

/** @param {number} seconds  The daemon's time. */
export function when(seconds) {
  return new Date(seconds * 1000).toLocaleString(game.i18n.lang, { dateStyle: "medium", timeStyle: "short" });
}

/** @param {Wire.CostOutput} cost */
export function costText({ text, damage }) {
  return [term(text), damage && t("Card.CostDamage", { damage })].filter(Boolean).join(", ");
}

/**
 * HTML that Foundry can store and enrich without running anything in it. Escaping alone would leave `[[1d6]]`,
 * `@UUID[...]` and other modules' `&Reference[...]` live, so a zero-width space is put between their parts.
 * @param {Element} element
 */
export function inertHTML(element) {
  const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
  for (let node = walker.nextNode(); node; node = walker.nextNode()) {
    node.textContent = (node.textContent ?? "").replace(/@|\[|&(?=\w+\[)|:(?=\/\/)|www(?=\.)/gi, "$&\u200b");
  }
  return element.outerHTML;
}

/**
 * @param {"info" | "warn" | "error"} level
 * @param {string} text  Foundry shows a notification as HTML.
 */
export function notify(level, text) {
  ui.notifications[level](foundry.utils.escapeHTML(text));
}

/** @param {string} text */
export async function copy(text) {
  await game.clipboard.copyPlainText(text);
  notify("info", t("Notice.Copied"));
}

/** @param {string} message  The daemon's, which begins with the path of a faulty field, for the sake of scripts. */
export function plainly(message) {
  return message.replace(/^\w+([.[][\w.[\]]+)?: /, "");
}

/** @param {{code?: string, message?: string}} refusal */
export function notifyRefusal({ code, message = "" }) {
  notify("warn", `${t(`Refusal.${code}`)} ${plainly(message)}`.trim());
}
