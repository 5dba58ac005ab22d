/** The controls for what the daemon says may be done to a call as a whole. */

import { owns } from "../actors.js";
import { link } from "../bridge/link.js";
import { command, press } from "../click.js";
import { button, entry, field, h, select, typed } from "../dom.js";
import { t } from "../words.js";
import { drawLog, toDesk } from "./gm-controls.js";

/**
 * @param {string} call
 * @param {Wire.View} view
 * @param {boolean} typing
 */
export function callControls(call, view, typing) {
  /** @param {Rollwarden.Verb} verb */
  const may = (verb) => view.actions.some((action) => action.do === verb);
  const mine = view.rows.filter((row) => row.state === "waiting" && owns(game.user, row.actor.uuid));
  const rollAll = game.user.isGM ? t("Do.RollRest") : mine.length > 1 && t("Do.RollMine");
  const restore = () => link.ask({ type: "repost", call, restore: true });
  return [
    h(
      "div.rw-buttons",
      { key: "call" },
      may("roll_all") && rollAll && button(rollAll, () => press({ type: "roll", call })),
      may("apply") && button(t("Do.Apply"), () => command({ type: "apply", call })),
      may("undo") && button(t("Do.Undo"), () => command({ type: "apply", call, undo: true })),
      may("reveal") && button(t("Do.Reveal"), () => command({ type: "reveal", call })),
      may("cancel") && view.rows.length > 1 && button(t("Do.Cancel"), () => command({ type: "cancel", call })),
      may("damage") && !typing && !view.damage && toDesk(call, t("Do.AddDamage")),
      typing && !game.messages.has(call) && button(t("Do.Restore"), restore),
    ),
    may("damage") && typing && damageControl(call),
    may("decide") && contestControl(call, view),
    typing && view.log && drawLog(view.log),
  ];
}

/**
 * @param {string | undefined} chosen
 * @param {import("../dom.js").Attributes} attributes
 */
export function onSuccessSelect(chosen, attributes) {
  /** @type {[string, string][]} */
  const options = ["half", "none"].map((share) => [share, t(`OnSuccess.${share}`)]);
  return select(options, chosen, { "aria-label": t("Field.OnSuccess"), ...attributes });
}

/** @param {string} call */
function damageControl(call) {
  /** @param {HTMLElement} at */
  const set = (at) => {
    const on_success = typed(at, "on_success") === "none" ? "none" : "half";
    return command({ type: "damage", call, damage: { formula: typed(at, "formula"), on_success } });
  };
  return entry(
    "damage",
    field("formula", t("Field.Damage"), "text"),
    onSuccessSelect("half", { name: "on_success" }),
    button(t("Do.SetDamage"), set),
  );
}

/**
 * @param {string} call
 * @param {Wire.View} view
 */
function contestControl(call, { rows, winners = [] }) {
  /**
   * @param {HTMLElement} at
   * @param {boolean} partial
   */
  const decide = (at, partial) => {
    const boxes = [...(at.closest("details")?.querySelectorAll("input") ?? [])];
    return command({
      type: "decide",
      call,
      partial,
      winners: boxes.flatMap((box, index) => (box.checked ? index : [])),
    });
  };
  return h(
    "details.rw-more",
    {},
    h("summary", {}, t("Do.Decide")),
    rows.map((row, index) =>
      h("label.rw-check", {}, h("input", { type: "checkbox", checked: winners.includes(index) }), row.actor.name),
    ),
    h(
      "div.rw-buttons",
      {},
      button(t("Do.Win"), (at) => decide(at, false)),
      button(t("Do.WinInPart"), (at) => decide(at, true)),
    ),
  );
}
