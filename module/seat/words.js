/** The daemon's words in this phone's language, from the module's own language files. */

import { state } from "./state.js";

/** @type {Record<string, Record<string, string>>} */
let sections = {};

export async function loadWords() {
  sections = await (await fetch("words.json")).json();
  document.documentElement.lang = t("Language.Code");
}

/**
 * @param {string} key
 * @param {Record<string, Wire.Words>} [values]
 * @returns {string}
 */
export function t(key, values = {}) {
  const [section = "", name = ""] = key.split(".");
  return (sections[section]?.[name] ?? key).replace(/\{(\w+)\}/g, (_, word) => toText(values[word])).trim();
}

/**
 * @param {Wire.Words | null | undefined} words
 * @returns {string}
 */
export function toText(words) {
  if (typeof words !== "object" || words === null) return String(words ?? "");
  if ("term" in words) {
    const text = new Map(Object.entries(sections.Term ?? {})).get(words.term) ?? words.term;
    return text.replace(/\{item\}/g, (all) => words.item ?? all);
  }
  if ("user" in words) return state.head?.users[words.user] ?? t("Card.Someone");
  if ("actor" in words) return words.was;
  if ("condition" in words) return conditionName(words.condition);
  if ("time" in words) return when(words.time);
  if ("all_of" in words) return new Intl.ListFormat(document.documentElement.lang).format(words.all_of.map(toText));
  return words.english && t("Language.Code") === "en" ? words.english : t(words.key, words.args);
}

/** @param {string} id  Foundry names it in English unless its language pack has the word, so ours comes first. */
function conditionName(id) {
  const { language, conditions = {} } = state.head ?? {};
  const translated = language === "en" && t("Language.Code") === "en" ? {} : sections.Condition;
  return new Map(Object.entries({ ...conditions, ...translated })).get(id) ?? id;
}

/** @param {number} seconds  Within the week, the day's name says it best. */
function when(seconds) {
  const recent = Date.now() / 1000 - seconds < 6 * 24 * 60 * 60;
  /** @type {Intl.DateTimeFormatOptions} */
  const parts = recent ? { weekday: "short", hour: "numeric", minute: "numeric" } : { dateStyle: "medium" };
  return new Date(seconds * 1000).toLocaleString(document.documentElement.lang, parts);
}
