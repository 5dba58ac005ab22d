/** The lower part of the call dialog: who rolls, each one's own modifier and number, and their odds. */

import { actorAt, describe, selectedActors } from "../actors.js";
import { rowsOf, subjectsOf } from "../calls/draft.js";
import { judgement, lacksNumber, testName } from "../card/phrases.js";
import { button, h, select } from "../dom.js";
import { system } from "../systems/system.js";
import { percent, t, term } from "../words.js";

/** @typedef {{target: HTMLInputElement}} Typing */

/**
 * @param {Rollwarden.Draft} draft
 * @param {Wire.Rulebook} book
 * @param {Map<string, Wire.RowView>} previewed
 * @param {import("./call.js").Edit} edit
 */
export function drawRows(draft, book, previewed, edit) {
  /** @type {[string, string][]} */
  const subjects = subjectsOf(draft, book).map(({ key, name }) => [key, term(name)]);
  const lines = draft.rows.map((row) => {
    const actor = actorAt(row.actor);
    const name = actor ? describe(actor).name : row.actor;
    const view = previewed.get(row.actor);
    /** @param {(value: string) => Partial<Rollwarden.DraftRow>} change */
    const on = (change) => (/** @type {Typing} */ event) => {
      Object.assign(row, change(event.target.value));
      edit({});
    };
    const blank = view && lacksNumber(view);
    const number =
      view &&
      (blank || view.remembered !== undefined || row.number !== undefined) &&
      h("input", {
        key: view.label,
        type: "number",
        min: 0,
        "data-needed": blank,
        placeholder: view.remembered ?? t("Call.Blank"),
        "aria-label": t("Field.Number", { title: term(view.title) }),
        oninput: on((value) => ({ number: value ? Number(value) : undefined })),
      });
    const own = { key: draft.key, "aria-label": t("Call.Check"), onchange: on((key) => ({ key, number: undefined })) };
    const bonus = {
      type: "number",
      value: row.bonus || "",
      placeholder: t("Field.Bonus"),
      "aria-label": t("Field.Bonus"),
    };
    const remove = () => edit({ rows: draft.rows.filter((other) => other !== row) });
    return h(
      "li.rw-line",
      { key: row.actor, "aria-label": name },
      h("span.rw-name", {}, name),
      h("span.rw-odds", {}, view && odds(view, draft)),
      draft.test === "opposed" && draft.key && select(subjects, row.key ?? draft.key, own),
      number,
      h("input", { ...bonus, key: "bonus", oninput: on((value) => ({ bonus: Number(value) })) }),
      button("×", remove, { "aria-label": t("Call.Remove", { name }) }),
    );
  });
  /** @param {Actor[]} actors */
  const add = (actors) => rowsOf(actors).filter(({ actor }) => !draft.rows.some((row) => row.actor === actor));
  return [
    h("ul.rw-callees", {}, lines),
    h(
      "div.rw-buttons",
      { key: "callees" },
      button(t("Call.Party"), () => edit({ rows: [...draft.rows, ...add(system().party())] })),
      button(t("Call.Selected"), () => edit({ rows: [...draft.rows, ...add(selectedActors())] })),
    ),
  ];
}

/**
 * @param {Wire.RowView} row
 * @param {Rollwarden.Draft} draft
 */
function odds(row, draft) {
  const each = Object.entries(row.odds_by_difficulty ?? {}).map(([name, chance]) => `${term(name)} ${percent(chance)}`);
  // Where traits choose the category, the GM sees which they chose.
  const category = row.kind === "save" && !draft.key && testName(row);
  return [category, judgement(row), ...each, row.instead && t("Call.OrSkill", { skill: row.instead })]
    .filter(Boolean)
    .join(" · ");
}
