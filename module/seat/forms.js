/** The fields that a control asks for: drawn, and read back as they were filled in. */

import { button, el } from "./dom.js";
import { state } from "./state.js";
import { t, toText } from "./words.js";

/**
 * @param {Wire.Form} form
 * @param {string} key  Its control's.
 * @param {string} about  The name on its row.
 */
export function drawForm({ title, fields, hint, submit }, key, about) {
  const folded = fields.filter((field) => field.folded);
  return el(
    "form.card",
    { "data-key": key, autocomplete: "off" },
    el("div.head", {}, el("h2", {}, toText(title)), el("span.aside", {}, about)),
    fields.filter((field) => !field.folded).map(drawField),
    folded.length > 0 && el("details", {}, el("summary", {}, t("Seat.More")), folded.map(drawField)),
    hint && el("p.aside", {}, toText(hint)),
    el("button.main", { type: "submit", "aria-busy": state.pending.has(key) && "true" }, toText(submit)),
  );
}

/**
 * @param {HTMLFormElement} element
 * @param {Wire.Form} form
 */
export function readForm(element, { fields }) {
  const data = new FormData(element);
  /** @param {Wire.FormField} field */
  const answer = ({ name, kind }) => {
    const given = data.getAll(name).map(String);
    if (kind === "ticks") return given.map((value) => JSON.parse(value));
    return kind === "tick" ? given.length > 0 : kind === "choice" ? JSON.parse(given[0] ?? '""') : (given[0] ?? "");
  };
  return Object.fromEntries(fields.map((field) => [field.name, answer(field)]));
}

/** @param {Wire.FormField} field */
function drawField({ name, kind, label, value, options = [], hint, required, keypad, wanted }) {
  const [key, text] = [{ "data-key": name }, toText(label)];
  if (kind === "tick") return el("label.tick", key, el("input", { type: "checkbox", name, checked: !!value }), text);
  const listed = options.map((one) => ({ ...one, value: JSON.stringify(one.value), label: toText(one.label) }));
  if (kind === "ticks") {
    const ticks = listed.map(({ value, label, chosen }) =>
      el("label.tick", { "data-key": value }, el("input", { type: "checkbox", name, value, checked: chosen }), label),
    );
    const all = required && ticks.length > 2 && button("chip", { tickAll: name }, {}, t("Seat.All"));
    return el("fieldset", key, el("legend", {}, text), all, ticks);
  }
  const choices = listed.map(({ value, label, chosen }) => el("option", { value, selected: chosen }, label));
  // Numbers get the whole keyboard, since an iPhone's number pad has no minus sign.
  const typing = {
    inputmode: keypad && "tel",
    maxlength: 1000,
    placeholder: toText(hint),
    "data-wanted": wanted || required,
  };
  const input = kind === "choice" ? el("select", { name }, choices) : el("input", { name, value, required, ...typing });
  return el("label.field", key, text, input);
}
