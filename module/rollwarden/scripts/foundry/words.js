/** Words from the language file, and users' words kept harmless. */

import { actorAt } from "./actors.js";

/**
 * @param {string} key  Under ROLLWARDEN in the language file.
 * @param {Record<string, string | number>} [values]
 */
export function t(key, values = {}) {
  return game.i18n.format(`ROLLWARDEN.${key}`, /** @type {Record<string, string>} */ (values));
}

/**
 * What the daemon has said, in this user's language.
 * @param {Wire.Words | null | undefined} words
 * @returns {string}
 */
export function toText(words) {
  if (typeof words !== "object" || words === null) return String(words ?? "");
  if ("term" in words) {
    const key = `ROLLWARDEN.Term.${words.term}`;
    return (game.i18n.has(key) ? game.i18n.localize(key) : words.term).replaceAll("{item}", (all) => words.item ?? all);
  }
  if ("user" in words) return game.users.get(words.user)?.name ?? t("Card.Someone");
  if ("actor" in words) return actorAt(words.actor)?.token?.name ?? actorAt(words.actor)?.name ?? words.was;
  if ("condition" in words)
    return conditions().find(({ value }) => value === words.condition)?.label ?? words.condition;
  if ("time" in words) return when(words.time);
  if ("all_of" in words) return new Intl.ListFormat(game.i18n.lang).format(words.all_of.map(toText));
  if (words.english && t("Language.Code") === "en") return words.english;
  const values = Object.entries(words.args ?? {}).map(([name, value]) => [name, toText(value)]);
  return t(words.key, Object.fromEntries(values)).trim();
}

/** Those that this Foundry can put on a token. */
export function conditions() {
  return [...new Set(Object.values(CONFIG.statusEffects))].map(({ id, name }) => ({
    value: id,
    label: game.i18n.localize(name ?? id),
  }));
}

/** @param {number} seconds  The daemon's time. */
export function when(seconds) {
  return new Date(seconds * 1000).toLocaleString(game.i18n.lang, { dateStyle: "medium", timeStyle: "short" });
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
  // There are no notifications until Foundry is ready.
  if (ui.notifications) ui.notifications[level](foundry.utils.escapeHTML(text));
  else Hooks.once("ready", () => notify(level, text));
}

/** @param {string} text */
export async function copy(text, notice = t("Notice.Copied")) {
  await game.clipboard.copyPlainText(text);
  notify("info", notice);
}
