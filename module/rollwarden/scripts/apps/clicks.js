/** A click for a number on a sheet: from the system's own button, the Roll window or a macro. */

import { report, send } from "../bridge/send.js";
import { AskWindow } from "../cards/ask.js";
import { readFields } from "../cards/fields.js";
import { uuidsOf } from "../foundry/actors.js";
import { handout } from "../sheets/handout.js";

/**
 * @param {Actor[]} actors
 * @param {Wire.SheetKey} subject
 * @param {{item?: string, askFirst?: boolean, pressed?: Element}} [how]
 * @returns {Promise<Rollwarden.Outcome>} For the caller to report. Asking first reports for itself.
 */
export async function rollFromSheet(actors, subject, { item, askFirst, pressed } = {}) {
  /** @param {Wire.Plan} [plan] */
  const click = async (plan) => {
    /** `rollwarden.preRoll` fires in the clicker's browser before a sheet's roll. Returning false cancels it. */
    const who = uuidsOf(actors.filter((actor) => Hooks.call("rollwarden.preRoll", actor, subject)));
    if (!who.length) return {};
    pressed?.classList.add("rollwarden-pending");
    const outcome = await send({ type: "click", who, subject, item, plan });
    if (outcome.code !== "pending") pressed?.classList.remove("rollwarden-pending");
    // A GM may have made private the card that the click has answered.
    const unseen = game.messages.get(outcome.call ?? "")?.isContentVisible === false;
    return unseen ? { ...outcome, words: outcome.words ?? { key: "Notice.ForTheGM" } } : outcome;
  };
  if (!askFirst) return click();
  await AskWindow.show({
    id: JSON.stringify([uuidsOf(actors), subject, item]),
    about: actors.map((actor) => actor.token?.name ?? actor.name).join(", "),
    actor: uuidsOf(actors)[0],
    form: () => handout()?.plan,
    submit: async (form) => !report(await click(readFields(form, {}))).code,
  });
  return {};
}
