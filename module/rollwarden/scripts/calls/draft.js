/** A call that the GM is putting together, and the command that it becomes. */

import { actorAt, selectedActors } from "../actors.js";
import { link } from "../bridge/link.js";
import { command } from "../click.js";
import { rollMode } from "../generation.js";
import { abilities, rowFor, secrecy } from "../systems/rows.js";
import { system } from "../systems/system.js";
import { notify, t } from "../words.js";
import { fold } from "./notation.js";

/**
 * @param {Rollwarden.Options} options
 * @param {Actor[]} [actors]  By default the selected tokens, or else the party.
 * @returns {Rollwarden.Draft}
 */
export function draftOf(options, actors = selectedActors().length ? selectedActors() : system().party()) {
  const [key, skill] = [options.key, options.skill].map((name) => name && fold(name));
  return {
    ...structuredClone(options),
    key,
    skill,
    visibility: options.visibility ?? rollMode(),
    rows: rowsOf(actors),
  };
}

/**
 * @param {Actor[]} actors
 * @returns {Rollwarden.DraftRow[]}
 */
export function rowsOf(actors) {
  return actors.map((actor) => ({ actor: String(actor.uuid) }));
}

/**
 * The kind of roll that each row makes.
 * @param {Rollwarden.Options} draft
 * @param {Wire.Rulebook} book
 */
export function kindOf({ test }, book) {
  if (test !== "opposed") return test;
  return book.checks?.opposed || !book.percentile?.opposed ? "check" : "percentile";
}

/**
 * The abilities or attributes that a draft may name.
 * @param {Rollwarden.Options} draft
 * @param {Wire.Rulebook} book
 * @returns {Rollwarden.Named[]}
 */
export function subjectsOf(draft, book) {
  return kindOf(draft, book) === "percentile" ? system().attributes() : abilities(book);
}

/**
 * @param {Rollwarden.Draft} draft
 * @param {Wire.Rulebook} book
 * @returns {string | null} Why it cannot even be read off the sheets. The daemon checks everything else.
 */
export function faultOf(draft, book) {
  if (!["check", "opposed", "save", "percentile"].includes(draft.test)) return t("Call.Pick");
  if (!draft.rows.length || draft.rows.some((row) => !actorAt(row.actor))) return t("Call.Nobody");
  if (draft.test === "save") return null;
  if (!draft.key) return t("Call.Pick");
  /** @type {[string | undefined, Rollwarden.Named[]][]} */
  const names = [
    [draft.key, subjectsOf(draft, book)],
    [draft.skill, system().skills()],
  ];
  for (const [name, known] of names) {
    const keys = known.map(({ key }) => key);
    if (name && !keys.includes(name)) return t("Call.Unknown", { name, known: keys.join(", ") });
  }
  return null;
}

/**
 * @param {Rollwarden.Draft} draft  One with no fault.
 * @param {Wire.Rulebook} book
 * @returns {Omit<Wire.Open, "id" | "by">}
 */
export function openingOf(draft, book) {
  const kind = kindOf(draft, book);
  const rows = draft.rows.flatMap(({ actor: uuid, key = draft.key ?? "", bonus = 0, number }) => {
    const actor = actorAt(uuid);
    if (!actor) return [];
    const row = { ...rowFor(book, actor, { kind, key }), number };
    row.test.modifiers = modifiers([...(draft.modifiers ?? []), { label: "", bonus }]);
    if (row.test.kind === "save") row.test.traits = draft.traits;
    if (row.test.kind === "percentile") {
      row.test.difficulty = draft.difficulty;
      row.instead = instead(draft, actor);
    }
    return row;
  });
  return {
    type: "open",
    rows,
    opposed: draft.test === "opposed",
    visibility: draft.visibility,
    ...secrecy(kind, draft.visibility),
    ...(draft.hideTarget === undefined ? {} : { hide_target: draft.hideTarget }),
    note: draft.note,
    damage: draft.damage ? { formula: draft.damage, on_success: draft.onSuccess } : null,
  };
}

/**
 * @param {Rollwarden.Draft} draft
 * @param {{roll: boolean}} how
 * @returns {Promise<string | null>} The call's id.
 */
export async function makeCall(draft, { roll }) {
  const book = link.rules?.book;
  const fault = book ? faultOf(draft, book) : (link.rules?.problem ?? t("Notice.Offline"));
  if (!book || fault) {
    notify("warn", fault ?? "");
    return null;
  }
  const call = await command({ ...openingOf(draft, book), roll, roll_mine: draft.test === "opposed" });
  const lastCalls = { ...game.settings.get("rollwarden", "lastCalls"), [game.world.id]: draft };
  if (call) await game.settings.set("rollwarden", "lastCalls", lastCalls);
  return call;
}

/** @returns {Rollwarden.Draft | undefined} */
export function lastCall() {
  const draft = structuredClone(game.settings.get("rollwarden", "lastCalls")[game.world.id]);
  // Its numbers are remembered by the daemon, and its tokens may be gone.
  const rows = draft?.rows.filter((row) => actorAt(row.actor)).map((row) => ({ ...row, number: undefined }));
  return draft && rows && { ...draft, rows };
}

/** @param {Wire.Modifier[]} given */
function modifiers(given) {
  return given.filter(({ bonus }) => bonus).map(({ label, bonus }) => ({ label: label || t("Card.Situation"), bonus }));
}

/**
 * @param {Rollwarden.Draft} draft
 * @param {Actor} actor
 * @returns {Wire.Skill | null} The allowed skill, if this actor has it.
 */
function instead({ skill: key, skillBonus = 0 }, actor) {
  const named = system()
    .skills()
    .find((candidate) => candidate.key === key);
  const skill = named ? system().skill(actor, named.key) : null;
  if (!named || skill === null) return null;
  return { label: named.key, title: named.name, skill, modifiers: modifiers([{ label: "", bonus: skillBonus }]) };
}
