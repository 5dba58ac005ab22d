/** The Handlebars files that are drawn outside a window, or inside several. */

import { changed } from "./changes.js";
import { t, toText, when } from "./words.js";

const SHARED = /** @type {const} */ ([
  "campaign",
  "card",
  "row",
  "controls",
  "story",
  "field",
  "summary",
  "light",
  "luck",
  "beside",
  "clock",
  "owing",
  "recap-call",
  "pager",
  "recap",
]);

/** @type {Map<string, Handlebars.TemplateDelegate>} */
const compiled = new Map();

/** @param {string} name */
export function templatePath(name) {
  return `modules/rollwarden/templates/${name}.hbs`;
}

/** Each is also a partial, as `rw-NAME`. */
export async function loadTemplates() {
  Handlebars.registerHelper({ "rw-text": toText, "rw-when": when, "rw-t": (key, { hash }) => t(key, hash) });
  const paths = Object.fromEntries(SHARED.map((name) => [`rw-${name}`, templatePath(name)]));
  const templates = await foundry.applications.handlebars.loadTemplates(paths);
  for (const [index, template] of templates.entries()) compiled.set(SHARED[index] ?? "", template);
  changed();
}

export function templatesAreLoaded() {
  return compiled.size > 0;
}

/**
 * At once, since a chat message must have its card before it joins the log.
 * @param {typeof SHARED[number]} name
 * @param {object} context
 */
export function draw(name, context) {
  const holder = document.createElement("div");
  holder.innerHTML = compiled.get(name)?.(context) ?? "";
  return /** @type {HTMLElement} */ (holder.firstElementChild);
}
