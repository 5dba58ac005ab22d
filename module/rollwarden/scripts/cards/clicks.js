/** A click for a number on a sheet: from the system's own button, the Roll window or a macro. */

import { report, send } from "../bridge/send.js";
import { selectedActors, uuidsOf } from "../foundry/actors.js";
import { takingTurns } from "../foundry/socket.js";
import { notify, t, toText } from "../foundry/words.js";
import { rollableOf } from "../sheets/handout.js";
import { AskWindow } from "./ask.js";

/** The key of that control, under any roll. */
const ASK_FIRST = "ask_first";

/**
 * @param {Actor[]} actors
 * @param {Wire.SheetKey} subject
 * @param {Rollwarden.ClickOptions} [how]
 * @returns {Promise<Rollwarden.Outcome>} For the caller to report. Asking first reports for itself.
 */
export async function rollFromSheet(actors, subject, { item, message, askFirst, pressed, shown } = {}) {
  /** @param {(at: Wire.Where) => Rollwarden.Unsigned} command */
  const click = async (command) => {
    /** `rollwarden.preRoll` fires in the clicker's browser before a sheet's roll. Returning false cancels it. */
    const who = uuidsOf(actors.filter((actor) => Hooks.call("rollwarden.preRoll", actor, subject)));
    if (!who.length) return {};
    pressed?.classList.add("rollwarden-pending");
    const outcome = await send(command({ who, subject, item, message }));
    if (outcome.code !== "pending") pressed?.classList.remove("rollwarden-pending");
    return outcome;
  };
  if (!askFirst) return click((at) => ({ type: "click", ...at, shown }));
  await AskWindow.show({
    at: { who: uuidsOf(actors), subject, item, message },
    key: ASK_FIRST,
    about: actors.map((actor) => actor.token?.name ?? actor.name).join(", "),
    control: () => ({}),
    submit: async ({ values }) =>
      !report(await click((at) => ({ type: "press", at, control: ASK_FIRST, values }))).code,
  });
  return {};
}

/**
 * The system's roll is made only where it is certain that ours was not, and will not be.
 * @param {Actor[]} actors
 * @param {Wire.SheetKey} subject
 * @param {Rollwarden.ClickOptions} how
 * @returns {Promise<Rollwarden.Outcome | null>} Null if the system is to roll.
 */
export async function rollOrLeave(actors, subject, how) {
  const outcome = await rollFromSheet(actors, subject, how);
  if (outcome.code !== "offline" && outcome.code !== "no_such_test") return report(outcome);
  const known = actors.map((actor) => rollableOf(actor, subject));
  if (known.some((one) => one?.number === null)) return report({ ...outcome, words: { key: "Notice.Blank" } });
  const neverOurs = subject.kind === "item" && (outcome.code === "no_such_test" || !known[0]);
  if (!neverOurs) notify("info", t("Notice.StockRoll", { why: toText(outcome.words) }));
  return null;
}

/**
 * A press of Save on an item's card, for the selected tokens or else the user's own character.
 * @param {Wire.SheetKey} subject
 * @param {Rollwarden.ClickOptions} how
 */
export async function rollForSelected(subject, how) {
  const actors = selectedActors().length ? selectedActors() : [game.user.character ?? []].flat();
  if (actors.length) return rollOrLeave(actors, subject, how);
  return report({ code: "invalid", words: { key: "Notice.NobodySelected" } });
}

/** A macro that asks twice means two rolls, where a hand that clicks twice means one. */
export const inTurn = takingTurns();
