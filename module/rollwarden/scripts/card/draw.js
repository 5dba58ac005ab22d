/** One card, from either of its views. Chat, the desk and the history all draw it this way. */

import { actorAt } from "../actors.js";
import { hitPointsAfter, marker, rowKey } from "../bridge/costs.js";
import { h } from "../dom.js";
import { t, term } from "../words.js";
import { callControls } from "./call-controls.js";
import { gmControls } from "./gm-controls.js";
import { arithmetic, headline, judgement, reason, remarks, resultText, verdict } from "./phrases.js";
import { playerControls } from "./player-controls.js";

/** A shape beside each word, so that no result depends on colour. */
const MARKS = { success: "✓", success_at_cost: "✓", partial_success: "◐", partial_failure: "◑", failure: "✗" };

/**
 * @param {string} call
 * @param {Wire.View} view
 * @param {{typing: boolean}} where
 */
export function drawCard(call, view, { typing }) {
  const reasons = new Set(view.rows.map(reason).filter(Boolean));
  return [
    h(
      "header.rw-heading",
      {},
      h("strong.rw-title", {}, headline(view)),
      view.visibility !== "public" && h("span.rw-tag", {}, t(`Visibility.${view.visibility}`)),
    ),
    view.note && h("p.rw-note", {}, view.note),
    [...reasons].map((text) => h("p.rw-aside", {}, text)),
    h(
      "ul.rw-rows",
      {},
      view.rows.map((row, index) => drawRow({ call, view, row, index, typing })),
    ),
    view.verdict && h("p.rw-verdict", {}, verdict(view)),
    view.damage && h("p.rw-damage", {}, damageText(view.damage, view.damage_total)),
    callControls(call, view, typing),
    h("footer.rw-aside", {}, term(view.rulebook.title)),
  ];
}

/** @param {Rollwarden.Place} place */
function drawRow(place) {
  const { view, row, index } = place;
  const parts = arithmetic(row);
  return h(
    "li.rw-row",
    { key: index, "data-result": row.result, "data-prompt": row.prompt, "aria-label": row.actor.name },
    h(
      "div.rw-line",
      {},
      h("span.rw-name", {}, row.actor.name),
      view.winners?.includes(index) && h("span.rw-tag", {}, t("Card.Winner")),
      row.outcome && h("span.rw-die", { title: t("Card.Die") }, row.outcome.die),
      h(
        "span.rw-result",
        {},
        row.result && h("span.rw-mark", { "aria-hidden": "true" }, MARKS[row.result]),
        resultText(row),
      ),
    ),
    parts.length > 0 &&
      h(
        "div.rw-sum",
        { "data-secret": row.hidden || view.visibility === "blind" },
        parts.map(([label, amount]) => h("div.rw-part", {}, h("span", {}, label), " ", h("span", {}, amount))),
        h("div.rw-judgement", {}, judgement(row)),
        row.hidden && h("div.rw-aside", {}, t("Card.Hidden")),
      ),
    remarks(row).map((text) => h("p.rw-remark", {}, text)),
    row.harm && h("p.rw-harm", {}, harmText(place, row.harm)),
    h("div.rw-controls", {}, playerControls(place), gmControls(place)),
  );
}

/**
 * @param {Wire.DamageOutput} damage
 * @param {number | undefined} total
 */
function damageText({ formula, on_success }, total) {
  const damage = total === undefined || String(total) === formula ? formula : `${formula} = ${total}`;
  return t(`Damage.${on_success}`, { damage });
}

/**
 * The GM also sees what applying it would do to the actor as it is now.
 * @param {Rollwarden.Place} place
 * @param {Wire.HarmView} harm
 */
function harmText({ call, row, index }, { due, share, applied, sequence }) {
  const text = t(`Share.${share ?? "cost"}`, { damage: due });
  const [actor, key] = [actorAt(row.actor.uuid), rowKey(call, index)];
  if (due === applied) {
    const landed = !actor || marker(actor, key).sequence >= sequence;
    return due ? `${text} ${t(landed ? "Card.Applied" : "Card.NotApplied")}` : text;
  }
  if (!row.log) return text;
  const points = hitPointsAfter(actor, key, due);
  return `${text} ${points ? t("Card.HitPoints", points) : t("Card.NoHitPoints")}`;
}
