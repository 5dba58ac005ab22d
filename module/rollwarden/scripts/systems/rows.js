/** Reading an actor into a row. The rulebook says which of the sheet's numbers is which; the daemon judges them. */

import { actorAt, describe } from "../actors.js";
import { system } from "./system.js";

/** @typedef {{kind: "check" | "save" | "percentile" | "skill", key: string}} Test  By the rulebook's key. */

/**
 * The test that a rulebook has for a number on a sheet.
 * @param {Wire.Rulebook} book
 * @param {Rollwarden.Subject} subject
 * @returns {Test | null}
 */
export function testFor(book, subject) {
  /** @param {Rollwarden.Named[]} list */
  const listed = (list) => book.percentile && list.some(({ key }) => key === subject.key);
  if (subject?.kind === "save") {
    const category = categories(book).find(({ sheet }) => sheet === subject.key);
    return category ? { kind: "save", key: category.key } : null;
  }
  if (subject?.kind === "skill") return listed(system().skills()) ? { kind: "skill", key: subject.key } : null;
  if (subject?.kind !== "score") return null;
  const ability = book.checks && abilities(book).find(({ sheet }) => sheet === subject.key);
  if (ability) return { kind: "check", key: ability.key };
  return listed(system().attributes()) ? { kind: "percentile", key: subject.key } : null;
}

/** @param {Wire.Rulebook} book */
export function abilities(book) {
  return book.abilities.map(({ key, name, sheet }) => ({ key, name, sheet: sheet ?? key }));
}

/** @param {Wire.Rulebook} book */
export function categories({ saves }) {
  return (saves?.order ?? []).flatMap((key) => {
    const category = saves?.categories[key];
    return category ? { key, name: category.name, sheet: category.sheet ?? key, traits: category.traits } : [];
  });
}

/**
 * @param {Wire.Rulebook} book
 * @param {Actor} actor
 * @param {Test} test  A save's key may be empty, to let its traits choose the category.
 * @returns {Wire.NewRow}
 */
export function rowFor(book, actor, { kind, key }) {
  const row = { actor: describe(actor), label: key || null };
  /** @param {Rollwarden.Named[]} list */
  const title = (list) => list.find((named) => named.key === key)?.name ?? key;
  switch (kind) {
    case "check":
      return { ...row, test: { kind, score: abilityScore(book, actor, key) } };
    case "percentile":
      return { ...row, title: title(system().attributes()), test: { kind, attribute: system().score(actor, key) } };
    case "skill":
      return {
        ...row,
        title: title(system().skills()),
        test: { kind: "percentile", skill: system().skill(actor, key) },
      };
    case "save": {
      const saves = filled(categories(book), (sheet) => system().save(actor, sheet));
      const scores = filled(abilities(book), (sheet) => system().score(actor, sheet));
      const test = { kind, category: key || null, saves, scores, ...system().training(actor) };
      return { ...row, from_sheet: true, test };
    }
  }
}

/**
 * @param {Wire.Rulebook} book
 * @param {Actor} actor
 * @param {Rollwarden.Subject} subject
 * @param {unknown} itemUuid  The item whose card was clicked.
 */
export function clickedRow(book, actor, subject, itemUuid) {
  const test = testFor(book, subject);
  if (!test || (test.kind === "skill" && system().skill(actor, test.key) === null)) return null;
  const row = rowFor(book, actor, test);
  if (row.test.kind !== "save") return row;
  return { ...row, test: { ...row.test, traits: traitsOf(book, itemUuid) }, ask_traits: true };
}

/**
 * An item's type and tags say what a save from its card is against.
 * @param {Wire.Rulebook} book
 * @param {unknown} uuid
 */
export function traitsOf(book, uuid) {
  const item = typeof uuid === "string" ? foundry.utils.fromUuidSync(uuid, { strict: false }) : null;
  if (!(item instanceof Item)) return [];
  const tags = foundry.utils.getProperty(item, "system.tags");
  const words = [item.type, ...(Array.isArray(tags) ? tags.map((tag) => tag?.value) : [])];
  const said = words.map((word) => String(word).trim().toLowerCase());
  return categories(book).flatMap(({ traits }) => traits.filter((trait) => said.includes(trait)));
}

/**
 * A sheet may change between the call and the die.
 * @param {Wire.Rulebook | null | undefined} book
 * @param {Wire.View} view
 * @returns {Wire.Sheet[]}
 */
export function sheetsNow(book, { rulebook, rows }) {
  return rows.flatMap(({ actor: { uuid }, state, kind, label: key }, row) => {
    const actor = state === "waiting" && actorAt(uuid);
    return actor && book?.name === rulebook.name ? { row, test: rowFor(book, actor, { kind, key }).test } : [];
  });
}

/**
 * A helper would roll their own number for whatever the row is rolling.
 * @param {Wire.Rulebook | null | undefined} book
 * @param {Actor} helper
 * @param {Wire.RowView | undefined} row
 */
export function helperScore(book, helper, row) {
  if (!book || !row) return null;
  if (row.kind === "check") return abilityScore(book, helper, row.label);
  return system().score(helper, row.label) ?? system().skill(helper, row.label);
}

/**
 * @param {Wire.Rulebook} book
 * @param {Actor} actor
 * @param {string} key
 */
function abilityScore(book, actor, key) {
  const ability = abilities(book).find((candidate) => candidate.key === key);
  return ability ? system().score(actor, ability.sheet) : null;
}

/**
 * @param {{key: string, sheet: string}[]} list
 * @param {(sheet: string) => number | null} read
 * @returns {Record<string, number>}
 */
function filled(list, read) {
  return Object.fromEntries(list.map(({ key, sheet }) => [key, read(sheet)]).filter(([, number]) => number !== null));
}

/**
 * The difficulty of a blind percentile save is itself a secret, so it stays hidden after a reveal.
 * @param {string | undefined} kind
 * @param {Rollwarden.Visibility | undefined} visibility
 */
export function secrecy(kind, visibility) {
  return kind === "percentile" && visibility === "blind" ? { hide_target: true } : {};
}
