/** A view put into words. Every number here was worked out by the daemon. */

import { playersOf } from "../actors.js";
import { costText, percent, signed, t, term } from "../words.js";

/** @param {Pick<Wire.RowView, "kind" | "title">} row */
export function testName({ kind, title }) {
  return title ? t(`Test.${kind}`, { title: term(title) }) : t("Test.secret");
}

/** @param {Wire.View} view */
export function headline({ rows, opposed }) {
  const titles = [...new Set(rows.map(({ title }) => term(title)))].join(" / ");
  return opposed ? t("Test.opposed", { title: titles }) : [...new Set(rows.map(testName))].join(" / ");
}

/** @param {Wire.RowView} row */
export function resultText(row) {
  if (row.result) return t(`Result.${row.result}`);
  if (row.state !== "waiting") return t(row.state === "skipped" ? "State.Skipped" : "State.Rolled");
  if (needsGM(row)) return t("State.Referee");
  const players = playersOf(row.actor.uuid);
  return t(players.length && !players.some((user) => user.active) ? "State.Offline" : "State.Waiting");
}

/**
 * The sum that leads to the target, one labelled part each.
 * @param {Wire.RowView} row
 * @returns {[label: string, amount: string][]}
 */
export function arithmetic(row) {
  const { base, attribute, difficulty, modifiers = [], aid = [] } = row.outcome ?? row.terms ?? {};
  if (base === undefined) return [];
  const title = term(row.title);
  const source = difficulty
    ? t("Card.Attribute", { title, attribute: attribute ?? 0, difficulty: term(difficulty) })
    : title;
  /** @type {[string, string][]} */
  const parts = [[source, String(base)]];
  for (const { label, bonus } of modifiers) parts.push([term(label) || t("Card.Plan"), signed(bonus)]);
  for (const { label, bonus, die, success } of aid) {
    parts.push([die ? t(success ? "Card.HelperPassed" : "Card.HelperFailed", { label, die }) : label, signed(bonus)]);
  }
  for (const { label, bonus } of row.terms?.to_roll ?? [])
    parts.push([t("Card.HelperToRoll", { label }), signed(bonus)]);
  return parts;
}

/**
 * What was needed, and how close it was.
 * @param {Wire.RowView} row
 */
export function judgement({ kind, outcome, terms, odds_of_winning: winning }) {
  const target = (outcome ?? terms)?.target;
  if (target === undefined) return "";
  const needed = t(kind === "save" ? "Card.Over" : "Card.Under", { target });
  if (terms) {
    if (terms.odds === undefined) return needed;
    const odds = t(winning === undefined ? "Card.Odds" : "Card.OddsToWin", { odds: percent(winning ?? terms.odds) });
    return `${needed} ${odds}`;
  }
  if (outcome?.natural) return `${needed} ${t("Card.Natural", { die: outcome.die })}`;
  const margin = outcome?.margin ?? 0;
  if (margin === 0) return `${needed} ${t("Card.Exactly")}`;
  return `${needed} ${t(margin > 0 ? "Card.MadeBy" : "Card.MissedBy", { by: Math.abs(margin) })}`;
}

/** @param {Wire.RowView} row  Why a save's category applied. */
export function reason({ outcome, title }) {
  if (!outcome?.reason) return "";
  return t(`Reason.${outcome.reason}`, { category: term(title), trait: term(outcome.trait ?? "") });
}

/**
 * What has been said about a row since the die, or instead of it.
 * @param {Wire.RowView} row
 */
export function remarks(row) {
  const { state, question, closed, cost, owed, tick, proposals = [], needs, suggested_difficulty } = row;
  const said = proposals.map(({ helper, text, bonus }) => {
    const words = helper ? t("Card.OffersHelp", { name: helper.name }) : t("Card.Plan");
    const line = text ? t("Card.Pair", { name: words, text }) : words;
    return bonus ? t("Card.Suggests", { line, bonus: signed(bonus) }) : line;
  });
  if (lacksNumber(row)) said.push(t("Card.Blank"));
  if (needs.includes("traits")) said.push(t("Card.Against"));
  if (needs.includes("difficulty") && suggested_difficulty) {
    said.push(t("Card.SuggestedDifficulty", { difficulty: term(suggested_difficulty) }));
  }
  if (cost) said.push(t(cost.text && !owed ? "Card.CostPaid" : "Card.Cost", { cost: costText(cost) }));
  else if (state === "ruled") said.push(t("Card.Ruled"));
  if (question?.cost) said.push(t(question.offer ? "Card.Offer" : "Card.Proposes", { cost: costText(question.cost) }));
  else if (question) said.push(t("Card.Asks"));
  if (closed) said.push(t(`Closed.${closed}`));
  if (tick) said.push(t("Card.Tick"));
  return said;
}

/** @param {Wire.RowView} row  Its owner can say what a save is against; every other need is the GM's to meet. */
export function needsGM({ needs }) {
  return needs.some((need) => need !== "traits");
}

/** @param {Wire.RowView} row */
export function lacksNumber({ needs }) {
  return needs.some((need) => ["score", "save", "attribute"].includes(need));
}

/** @param {Wire.View} view */
export function verdict({ verdict: word, winners = [], rows }) {
  const names = new Intl.ListFormat(game.i18n.lang).format(winners.map((index) => rows[index]?.actor.name ?? ""));
  return word ? t(`Verdict.${word}`, { names }) : "";
}

/** @param {Wire.Entry} entry */
export function logLine({ user, deed, result, cost, text, number }) {
  return t(`Deed.${deed}`, {
    user: game.users.get(user)?.name ?? user,
    result: result ? [t(`Result.${result}`), cost && costText(cost)].filter(Boolean).join(": ") : "",
    cost: cost ? costText(cost) : t("Card.AnyCost"),
    text: term(text),
    number: number ?? "",
    bonus: number === null ? "" : signed(number),
  });
}
