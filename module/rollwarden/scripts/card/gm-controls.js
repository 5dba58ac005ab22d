/** The controls for what the daemon says that a GM may do to a row. What is being asked for is in plain view. */

import { command } from "../click.js";
import { button, entry, field, h, typed } from "../dom.js";
import { openDesk } from "../windows/desk.js";
import { costText, percent, signed, t, term, when } from "../words.js";
import { logLine } from "./phrases.js";
import { standInControls } from "./player-controls.js";

/** @typedef {Rollwarden.Place} Place */

/** @param {Place} place */
export function gmControls(place) {
  const { row } = place;
  /** @param {Rollwarden.Verb} verb */
  const may = (verb) => row.actions.some((action) => action.do === verb);
  if (!row.log) return null;
  const planning = Boolean(row.proposals?.some(({ kind }) => kind === "plan")) && may("price");
  const stand = may("stand") && button(t("Do.Stand"), () => rule(place, "stand"));
  const costs = may("cost") && costControls(place);
  const partials = rulings(place, ["partial_success", "partial_failure"]);
  const outright = rulings(place, ["success", "failure"]);
  return [
    may("number") && numberControl(place),
    may("difficulty") && buttons("difficulty", difficulties(place)),
    may("price") && row.proposals?.map((proposal) => priceControls(place, proposal)),
    may("approve") && button(t("Do.Approve"), () => rule(place, "success_at_cost")),
    row.prompt && [stand, partials],
    planning && [h("span.rw-aside", {}, t("Do.NoDie")), outright],
    may("skip") && button(t("Do.Skip"), () => rule(place, "skipped")),
    row.prompt && costs,
    h(
      "details.rw-more",
      {},
      h("summary", {}, t("Do.More")),
      buttons(
        "rulings",
        !planning && outright,
        !row.prompt && [partials, stand],
        may("pay") && payButton(place.call, place.index),
        may("unpay") && button(t("Do.Unpay"), () => command({ ...about(place), type: "pay", paid: false })),
        standInControls(place),
      ),
      !row.prompt && costs,
      may("modify") && place.typing && modifierControl(place),
      drawLog(row.log),
    ),
  ];
}

/**
 * @param {string} call
 * @param {number} row
 */
export function payButton(call, row) {
  return button(t("Do.Pay"), () => command({ type: "pay", call, row }));
}

/** @param {Wire.Entry[]} log */
export function drawLog(log) {
  return h(
    "ol.rw-log",
    {},
    log.map((deed) => h("li", { title: when(deed.at) }, logLine(deed))),
  );
}

/**
 * @param {Pick<Place, "call" | "index" | "row">} place
 * @param {Wire.Rule["result"]} result
 * @param {Wire.CostInput} [cost]
 */
export function rule(place, result, cost) {
  return command({ ...about(place), type: "rule", result, cost, seen: place.row.seen });
}

/** @param {Pick<Place, "call" | "index">} place */
function about({ call, index }) {
  return { call, row: index };
}

/**
 * @param {Place} place
 * @param {Partial<Wire.Amend>} changes
 */
function amend(place, changes) {
  return command({ ...changes, ...about(place), type: "amend" });
}

/**
 * @param {string} key
 * @param {Rollwarden.Child[]} children
 */
function buttons(key, ...children) {
  return h("div.rw-buttons", { key }, children);
}

/**
 * Foundry redraws a chat message whenever it changes, which would lose what was being typed there.
 * @param {string} call
 * @param {string} label
 */
export function toDesk(call, label) {
  return button(label, () => openDesk(call));
}

/**
 * @param {Place} place
 * @param {NonNullable<Wire.RowView["result"]>[]} results
 */
function rulings(place, results) {
  return results.map((result) => button(t(`Result.${result}`), () => rule(place, result)));
}

/** @param {Place} place */
function costControls(place) {
  /** @param {Wire.CostInput} cost */
  const grant = (cost) => rule(place, "success_at_cost", cost);
  /** @param {HTMLElement} at */
  const grantTyped = (at) => grant({ text: typed(at, "cost"), damage: typed(at, "damage") || null });
  const presets = place.view.cost_presets?.map((cost) => button(costText(cost), () => grant(cost)));
  return h(
    "div.rw-costs",
    {},
    h("span.rw-aside", {}, t("Do.AtACost")),
    buttons("presets", presets, !place.typing && toDesk(place.call, t("Do.OtherCost"))),
    place.typing &&
      entry(
        "cost",
        field("cost", t("Field.Cost"), "text"),
        field("damage", t("Field.Damage"), "text"),
        button(t("Do.Offer"), grantTyped),
      ),
  );
}

/** @param {Place} place */
function numberControl(place) {
  const label = t("Field.Number", { title: term(place.row.title) });
  if (!place.typing) return buttons("number", toDesk(place.call, t("Do.GiveNumber")));
  /** @param {HTMLElement} at */
  const give = (at) => typed(at, "number") && amend(place, { number: Number(typed(at, "number")) });
  return entry("number", field("number", label, "number"), button(t("Do.Set"), give));
}

/** @param {Place} place */
function difficulties(place) {
  return place.view.difficulties?.map((difficulty) => {
    const odds = place.row.odds_by_difficulty?.[difficulty];
    const label = odds === undefined ? term(difficulty) : `${term(difficulty)} ${percent(odds)}`;
    return button(label, () => amend(place, { difficulty }));
  });
}

/** @param {Place} place */
function modifierControl(place) {
  /** @param {HTMLElement} at */
  const add = (at) =>
    typed(at, "bonus") &&
    amend(place, {
      modifiers: [{ label: typed(at, "why") || t("Card.Situation"), bonus: Number(typed(at, "bonus")) }],
    });
  return entry(
    "modifier",
    field("why", t("Field.Why"), "text"),
    field("bonus", t("Field.Bonus"), "number"),
    button(t("Do.Add"), add),
  );
}

/**
 * @param {Place} place
 * @param {Wire.Proposal} proposal
 */
function priceControls(place, { key, kind, helper, text, bonus: suggested, score }) {
  const steps = [...new Set([...(place.view.bonus_steps ?? []), suggested])].sort((a, b) => a - b);
  /**
   * @param {number} bonus
   * @param {Partial<Wire.Price>} [more]
   */
  const price = (bonus, more) => amend(place, { price: { ...more, proposal: key, bonus } });
  /** @param {HTMLElement} at */
  const typedBonus = (at) => Number(typed(at, "bonus"));
  /** @param {HTMLElement} at */
  const rollTyped = (at) =>
    price(typedBonus(at), {
      check: true,
      if_failed: Number(typed(at, "if_failed")),
      score: Number(typed(at, "score")) || null,
    });
  const label = t("Do.Price", { text: helper?.name || text || t("Card.Plan") });
  const helping = kind === "help";
  return h(
    "div.rw-price",
    { key, role: "group", "aria-label": label },
    h("span.rw-aside", {}, label),
    buttons(
      "steps",
      steps.map((bonus) => button(signed(bonus), () => price(bonus))),
      !place.typing && toDesk(place.call, t("Do.Other")),
    ),
    helping &&
      score !== null &&
      buttons(
        "checks",
        steps
          .filter((bonus) => bonus > 0)
          .map((bonus) => button(t("Do.RollFor", { bonus: signed(bonus) }), () => price(bonus, { check: true }))),
      ),
    place.typing &&
      entry(
        "price",
        field("bonus", t("Field.Bonus"), "number"),
        button(t("Do.Give"), (at) => typed(at, "bonus") && price(typedBonus(at))),
        helping && [
          field("if_failed", t("Field.IfFailed"), "number"),
          score === null && field("score", t("Field.Score"), "number"),
          button(t("Do.RollFirst"), (at) => typed(at, "bonus") && rollTyped(at)),
        ],
      ),
  );
}
