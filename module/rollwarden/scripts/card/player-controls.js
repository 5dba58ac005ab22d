/** The buttons for what the daemon says that a row's owner, or anyone, may do. */

import { owns } from "../actors.js";
import { press } from "../click.js";
import { button } from "../dom.js";
import { t, term } from "../words.js";
import { askForCost, helpers, offerHelp, proposePlan } from "./dialogs.js";

/** @type {Partial<Record<Rollwarden.Verb, (place: Rollwarden.Place) => Rollwarden.Child>>} */
const CONTROLS = {
  roll: ({ call, index: row }) => button(t("Do.Roll"), () => press({ type: "roll", call, row })),
  skill: ({ call, index: row, row: { instead = "" } }) =>
    button(t("Do.Skill", { skill: instead }), () => press({ type: "roll", call, row, skill: true })),
  against: ({ call, index: row, row: { answers = [] } }) =>
    answers.map((against) => button(term(against), () => press({ type: "roll", call, row, against }))),
  propose: (place) => button(t("Do.Propose"), () => proposePlan(place)),
  help: (place) => helpers(place.row).length > 0 && button(t("Do.Help"), () => offerHelp(place)),
  ask: (place) => button(t("Do.Ask"), () => askForCost(place)),
  answer: ({ call, index: row, row: { question } }) =>
    [true, false].map((accept) =>
      button(t(accept ? "Do.Accept" : "Do.Decline"), () =>
        press({ type: "answer", call, row, accept, seen: question?.seen ?? 0 }),
      ),
    ),
};

/** A GM often rolls for someone, but seldom speaks for them. */
const DICE = ["roll", "skill", "against"];

/** @param {Rollwarden.Place} place */
export function playerControls(place) {
  return controls(place, (verb) => !game.user.isGM || DICE.includes(verb));
}

/** @param {Rollwarden.Place} place  What a GM can do in a player's stead. */
export function standInControls(place) {
  return controls(place, (verb) => verb === "answer" || verb === "help");
}

/**
 * @param {Rollwarden.Place} place
 * @param {(verb: Rollwarden.Verb) => boolean} wanted
 */
function controls(place, wanted) {
  const mine = game.user.isGM || owns(game.user, place.row.actor.uuid);
  return place.row.actions
    .filter((action) => wanted(action.do) && (action.by === "anyone" || (action.by === "owner" && mine)))
    .map((action) => CONTROLS[action.do]?.(place));
}
