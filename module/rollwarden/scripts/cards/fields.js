/** The fields that the daemon asks for: made ready to draw, and read back. */

import { actorAt, asPlayed, selectedActors } from "../foundry/actors.js";
import { conditions, t, toText } from "../foundry/words.js";
import { handout, party, rollables } from "../sheets/handout.js";

/**
 * @param {Wire.FormField[]} fields
 * @param {string} [actor]  The uuid of the one that they are about.
 */
export function fieldsToDraw(fields, actor) {
  return fields.flatMap((field) => {
    const listed = field.options ?? localOptions(field, actorAt(actor));
    if (listed?.length === 0) return [];
    const options = listed?.map((option) => ({ ...option, value: JSON.stringify(option.value) }));
    const several = field.kind === "ticks" || field.kind === "switches";
    const kind = several ? "ticks" : options ? "choice" : field.kind;
    return { ...field, kind, [kind]: true, options, key: `${field.name} ${field.edition ?? ""}` };
  });
}

/**
 * @param {Wire.FormField} field
 * @param {Actor | null} actor
 * @returns {Wire.Option[] | undefined} The choices that only this browser can list.
 */
export function localOptions({ kind, value, without = [] }, actor) {
  if (kind === "switches") return handout()?.switches[actor?.uuid ?? ""] ?? [];
  if (kind === "condition") {
    const known = conditions().sort((a, b) => a.label.localeCompare(b.label));
    // One that a link names wrongly is listed too, so that it is refused rather than dropped.
    if (typeof value === "string" && !known.some((one) => one.value === value)) known.push({ value, label: value });
    return [{ value: "", label: t("Field.NoCondition") }, ...known].map((one) => ({
      ...one,
      chosen: one.value === value,
    }));
  }
  if (kind === "own_actor") {
    const likeliest = [...selectedActors(), game.user.character, ...party(), ...(game.user.isGM ? [] : game.actors)];
    const owned = likeliest.flatMap((one) => (one?.isOwner ? asPlayed(one) : []));
    const mine = [...new Set(owned)].filter((one) => one !== actor && !without.includes(String(one.uuid)));
    const twins = Map.groupBy(mine, ({ name, token }) => token?.name ?? name);
    return [...twins].flatMap(([name, all]) =>
      all.map(({ uuid }, index) => ({ value: uuid, label: all.length > 1 ? `${name} ${index + 1}` : name })),
    );
  }
  if (kind !== "talent") return undefined;
  const items = actor?.items.filter((item) => Boolean(handout()?.talents.includes(item.type))) ?? [];
  const skills = actor ? rollables(actor).filter(({ kind, optional }) => optional && kind !== "roll") : [];
  const names = [...new Set([...items, ...skills].map(({ name }) => toText(name)))];
  return names.length ? ["", ...names].map((name) => ({ value: name, label: name || t("Plan.NoSkill") })) : [];
}

/**
 * @template {object} T
 * @param {Element} form
 * @param {T} base  What the answers are laid over.
 * @returns {T}
 */
export function readFields(form, base) {
  const answers = structuredClone(base);
  for (const input of /** @type {Iterable<HTMLInputElement>} */ (form.querySelectorAll("[data-kind]"))) {
    put(answers, input.name.split("."), answerIn(input));
  }
  return answers;
}

/**
 * What is not a whole number goes as typed, for the daemon to refuse by the field's name.
 * @param {HTMLInputElement} input
 * @returns {unknown} "" where it is blank.
 */
function answerIn({ dataset: { kind }, value, checked }) {
  const text = value.trim();
  if (kind === "choice") return JSON.parse(value);
  if (kind === "ticks") return checked ? [JSON.parse(value)] : [];
  if (kind === "tick") return checked;
  const plain = text.normalize("NFKC").replace("\u2212", "-");
  return kind === "number" && /^[+-]?\d+$/.test(plain) ? Number(plain) : text;
}

/**
 * A blank is left out, though its entry in a list is still made, so that the list has no hole.
 * @param {any} holder
 * @param {string[]} path
 * @param {unknown} value
 */
function put(holder, [key = "", ...rest], value) {
  const inList = /^\d+$/.test(rest[0] ?? "");
  if (value === "" && !inList && !Array.isArray(holder)) return;
  if (!rest.length) holder[key] = Array.isArray(value) ? [...(holder[key] ?? []), ...value] : value;
  else {
    holder[key] ??= inList ? [] : {};
    put(holder[key], rest, value);
  }
}
