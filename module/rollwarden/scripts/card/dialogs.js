/** The few words that a player adds to a request. None is compulsory, and no dialog is modal. */

import { actorAt, owns, selectedActors } from "../actors.js";
import { press, rollFromSheet } from "../click.js";
import { h, labelled, select } from "../dom.js";
import { system } from "../systems/system.js";
import { t } from "../words.js";

/** @param {Rollwarden.Place} place */
export async function askForCost({ call, index: row }) {
  const said = await askFor("Ask", [labelled(t("Ask.Cost"), textField())]);
  if (said) await press({ type: "ask", call, row, text: said("text") });
}

/** @param {Rollwarden.Place} place */
export async function proposePlan({ call, index: row, row: { actor } }) {
  const plan = await askForPlan(actorAt(actor.uuid));
  if (plan) await press({ type: "propose", call, row, ...plan });
}

/**
 * @param {Actor} actor
 * @param {Rollwarden.Subject} subject
 */
export async function askFirst(actor, subject) {
  const plan = await askForPlan(actor);
  if (plan) await rollFromSheet(actor, subject, { plan });
}

/**
 * The actors that this user could help a row with, the likeliest first.
 * @param {Wire.RowView} row
 */
export function helpers(row) {
  const { character } = game.user;
  const candidates = [...selectedActors(), ...(character ? [character] : []), ...system().party()];
  const mine = game.user.isGM ? candidates : [...candidates, ...game.actors.filter((actor) => actor.isOwner)];
  return [...new Set(mine)].filter((actor) => actor.uuid !== row.actor.uuid && owns(game.user, actor.uuid));
}

/** @param {Rollwarden.Place} place */
export async function offerHelp({ call, index, row }) {
  /** @type {[string, string][]} */
  const options = helpers(row).map((actor) => [String(actor.uuid), actor.name]);
  const said = await askFor("Help", [
    labelled(t("Help.Who"), select(options, undefined, { name: "actor" })),
    labelled(t("Help.How"), textField()),
  ]);
  if (said) await press({ type: "help", call, row: index, actor: said("actor"), text: said("text") });
}

/** @param {Actor | null} actor */
async function askForPlan(actor) {
  /** @type {[string, string][]} */
  const talents = (actor ? system().talents(actor) : []).map((name) => [name, name]);
  const said = await askFor("Plan", [
    talents.length > 0 &&
      labelled(t("Plan.Skill"), select([["", t("Plan.NoSkill")], ...talents], "", { name: "skill" })),
    labelled(t("Plan.Text"), textField()),
    labelled(t("Plan.Bonus"), h("input", { type: "number", name: "bonus", min: -100, max: 100, step: 1 })),
    h("p.rw-aside", {}, t("Plan.Hint")),
  ]);
  return said && { text: [said("skill"), said("text")].filter(Boolean).join(": "), bonus: Number(said("bonus")) };
}

function textField() {
  return h("input", { type: "text", name: "text", maxlength: 500, autofocus: true });
}

/**
 * @param {string} words  The dialog's section of the language file.
 * @param {Rollwarden.Child[]} fields
 * @returns {Promise<((name: string) => string) | null>} What is in each field; null if the dialog was closed.
 */
async function askFor(words, fields) {
  const data = await foundry.applications.api.DialogV2.wait({
    window: { title: t(`${words}.Title`) },
    position: { width: 400 },
    content: /** @type {HTMLDivElement} */ (h("div", {}, h("div.rollwarden.rw-stack", {}, fields))),
    buttons: [
      {
        action: "send",
        label: t(`${words}.Send`),
        default: true,
        callback: (_event, button) => new FormData(button.form ?? undefined),
      },
    ],
  });
  return data instanceof FormData ? (name) => String(data.get(name) ?? "").trim() : null;
}
