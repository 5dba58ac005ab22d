/** The upper part of the call dialog: the test, and the terms that hold for every row. */

import { kindOf } from "../calls/draft.js";
import { onSuccessSelect } from "../card/call-controls.js";
import { choice, h, labelled, select } from "../dom.js";
import { abilities, categories } from "../systems/rows.js";
import { system } from "../systems/system.js";
import { t, term } from "../words.js";

/** @typedef {import("./call.js").Edit} Edit */
/** @typedef {{target: HTMLInputElement}} Typing */

/**
 * Every test is on one screen, so that choosing one is one click.
 * @param {Rollwarden.Draft} draft
 * @param {Wire.Rulebook} book
 * @param {Edit} edit
 */
export function drawSubjects(draft, book, edit) {
  const kind = kindOf(draft, book);
  const opposed = draft.test === "opposed";
  /**
   * @param {"check" | "save" | "percentile"} to
   * @param {Partial<Rollwarden.Draft>} changes
   */
  const pick = (to, changes) => {
    // Terms of another kind of test, and numbers typed for another ability, do not carry over.
    const others =
      to === kind ? {} : { test: to, key: undefined, traits: undefined, skill: undefined, damage: undefined };
    const sameNumbers = to === kind && "test" in changes;
    const rows = sameNumbers ? draft.rows : draft.rows.map(({ actor, bonus }) => ({ actor, bonus }));
    edit({ ...others, rows, ...changes }, { thenType: true });
  };
  /**
   * @param {"check" | "save" | "percentile"} to
   * @param {Rollwarden.Named[]} list
   */
  const choices = (to, list) =>
    list.map(({ key, name }) => {
      const chosen = kind === to && draft.key === key;
      return choice(term(name), chosen, () => pick(to, { key: chosen && to === "save" ? undefined : key }));
    });
  /** @param {"check" | "percentile"} to */
  const contest = (to) =>
    choice(t("Call.Opposed"), opposed && kind === to, () =>
      pick(to, opposed ? { test: to } : { test: "opposed", damage: undefined }),
    );
  const chosenTraits = draft.traits ?? [];
  const traits = [...new Set([...categories(book).flatMap((category) => category.traits), ...chosenTraits])].map(
    (trait) => {
      const chosen = chosenTraits.includes(trait);
      const others = chosenTraits.filter((other) => other !== trait);
      return choice(term(trait), chosen, () => pick("save", { traits: chosen ? others : [...others, trait] }));
    },
  );
  const skills = system()
    .skills()
    .map(({ key, name }) => {
      const chosen = draft.skill === key;
      return choice(name, chosen, () => edit({ skill: chosen ? undefined : key }));
    });
  return [
    book.checks && group("Call.Check", choices("check", abilities(book)), book.checks.opposed && contest("check")),
    book.saves && [group("Call.Save", choices("save", categories(book))), group("Call.Traits", traits)],
    book.percentile && [
      group(
        "Call.Attribute",
        choices("percentile", system().attributes()),
        book.percentile.opposed && contest("percentile"),
      ),
      !system().attributes().length && h("p.rw-problem", {}, t("Roller.Unmapped")),
      kind === "percentile" && skills.length > 0 && group("Call.Instead", skills),
    ],
  ];
}

/**
 * @param {Rollwarden.Draft} draft
 * @param {Wire.Rulebook} book
 * @param {Edit} edit
 */
export function drawTerms(draft, book, edit) {
  const hurts = kindOf(draft, book) !== "check" || Boolean(draft.damage);
  /** @type {[string, string][]} */
  const visibilities = ["public", "private", "blind"].map((key) => [key, t(`Visibility.${key}`)]);
  /** @type {[string, string][]} */
  const targets = ["undefined", "true", "false"].map((hide) => [hide, t(`HideTarget.${hide}`)]);
  /** @param {(value: any) => Partial<Rollwarden.Draft>} change */
  const on = (change) => (/** @type {Typing} */ event) => edit(change(event.target.value));
  const damage = { type: "text", name: "damage", value: draft.damage, placeholder: t("Call.DamageExample") };
  const skillBonus = { type: "number", value: draft.skillBonus };
  return [
    drawModifiers(draft, edit),
    draft.skill &&
      labelled(
        t("Call.SkillBonus"),
        h("input", { ...skillBonus, oninput: on((bonus) => ({ skillBonus: Number(bonus) })) }),
      ),
    hurts &&
      h(
        "div.rw-line",
        { key: "damage" },
        labelled(t("Field.Damage"), h("input", { ...damage, oninput: on((text) => ({ damage: text.trim() })) })),
        onSuccessSelect(draft.onSuccess, { onchange: on((onSuccess) => ({ onSuccess })) }),
      ),
    h(
      "div.rw-line",
      { key: "secrets" },
      labelled(
        t("Call.Who"),
        select(visibilities, draft.visibility, { onchange: on((visibility) => ({ visibility })) }),
      ),
      labelled(
        t("Call.Targets"),
        select(targets, String(draft.hideTarget), {
          onchange: on((hide) => ({ hideTarget: hide === "undefined" ? undefined : hide === "true" })),
        }),
      ),
    ),
    labelled(
      t("Call.Note"),
      h("input", { type: "text", value: draft.note, maxlength: 1000, oninput: on((note) => ({ note })) }),
    ),
  ];
}

/**
 * There is always one blank line, for the next.
 * @param {Rollwarden.Draft} draft
 * @param {Edit} edit
 */
function drawModifiers({ modifiers = [] }, edit) {
  const lines = modifiers.at(-1)?.bonus === 0 ? modifiers : [...modifiers, { label: "", bonus: 0 }];
  return lines.map((modifier, index) => {
    /** @param {Partial<Wire.Modifier>} changes */
    const change = (changes) => edit({ modifiers: lines.with(index, Object.assign(modifier, changes)) });
    const bonus = h("input", {
      type: "number",
      value: modifier.bonus || "",
      oninput: (/** @type {Typing} */ { target }) => change({ bonus: Number(target.value) }),
    });
    const why = h("input", {
      type: "text",
      value: modifier.label,
      placeholder: t("Card.Situation"),
      "aria-label": t("Field.Why"),
      oninput: (/** @type {Typing} */ { target }) => change({ label: target.value }),
    });
    return h("div.rw-line", { key: `modifier ${index}` }, labelled(t("Call.Modifier"), bonus), why);
  });
}

/**
 * @param {string} key
 * @param {Rollwarden.Child[]} choices
 */
function group(key, ...choices) {
  return h(
    "div.rw-group",
    { key, role: "group", "aria-label": t(key) },
    h("span", {}, t(key)),
    h("div.rw-buttons", {}, choices),
  );
}
