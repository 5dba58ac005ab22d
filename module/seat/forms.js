/** The fields that a control asks for. */

import { button, el } from "./dom.js";
import { state } from "./state.js";
import { t, toText } from "./words.js";

/**
 * @param {Wire.Form} form
 * @param {string} key  What its control goes by.
 * @param {string} about  The name on its row.
 */
export function drawForm({ title, fields, hint, submit }, key, about) {
  const folded = fields.filter((field) => field.folded);
  return el(
    "form.card",
    { "data-key": key, autocomplete: "off" },
    el("div.head", {}, el("h2", {}, toText(title)), el("span.aside", {}, about)),
    fields.filter((field) => !field.folded).map(drawField),
    folded.length > 0 && el("details", {}, el("summary", {}, t("Card.More")), folded.map(drawField)),
    hint && el("p.aside", {}, toText(hint)),
    el("button.main", { type: "submit", "aria-busy": state.pending.has(key) && "true" }, toText(submit)),
  );
}

/** @param {Wire.FormField} field */
function drawField({ name, kind, label, value, options = [], hint, required, keypad, wanted, suggests }) {
  const suggestions = state.desk.suggestions[suggests ?? ""];
  const [key, named, text] = [{ "data-key": name }, { name, "data-kind": kind }, toText(label)];
  if (kind === "tick")
    return el("label.tick", key, el("input", { type: "checkbox", ...named, checked: !!value }), text);
  const listed = options.map((one) => ({ ...one, value: JSON.stringify(one.value), label: toText(one.label) }));
  if (kind === "ticks") {
    const ticks = listed.map(({ value, label, chosen }) =>
      el(
        "label.tick",
        { "data-key": value },
        el("input", { type: "checkbox", ...named, value, checked: chosen }),
        label,
      ),
    );
    const all = required && ticks.length > 2 && button("chip", { tickAll: name }, {}, t("Seat.All"));
    return el("fieldset", key, el("legend", {}, text), all, ticks);
  }
  const choices = listed.map(({ value, label, chosen }) => el("option", { value, selected: chosen }, label));
  // Numbers get the whole keyboard, since an iPhone's number pad has no minus sign.
  const typing = {
    list: suggestions && name,
    inputmode: keypad && "tel",
    maxlength: 1000,
    placeholder: toText(hint),
    "data-wanted": wanted || required,
  };
  const input =
    kind === "choice" ? el("select", named, choices) : el("input", { ...named, value, required, ...typing });
  const likely = suggestions?.map((one) => el("option", { value: one }));
  return el("label.field", key, text, input, likely && el("datalist", { id: name }, likely));
}
