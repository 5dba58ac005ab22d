/** A click for a number on a sheet: from the system's own button, the Roll window or a macro. */

import { report, send } from "../bridge/send.js";
import { AskWindow } from "../cards/ask.js";
import { readFields } from "../cards/fields.js";
import { uuidsOf } from "../foundry/actors.js";
import { handout } from "../sheets/handout.js";

/**
 * @param {Actor[]} actors
 * @param {Wire.SheetKey} subject
 * @param {{item?: string, message?: string, askFirst?: boolean, pressed?: Element}} [how]
 * @returns {Promise<Rollwarden.Outcome>} For the caller to report. Asking first reports for itself.
 */
export async function rollFromSheet(actors, subject, { item, message, askFirst, pressed } = {}) {
  // No other browser can read an actor that is in a compendium.
  if (uuidsOf(actors).some((uuid) => uuid.startsWith("Compendium.")))
    return { code: "offline", words: { key: "Notice.InACompendium" } };
  /** @param {Wire.FirstWord} [plan] */
  const click = async (plan) => {
    /** `rollwarden.preRoll` fires in the clicker's browser before a sheet's roll. Returning false cancels it. */
    const who = uuidsOf(actors.filter((actor) => Hooks.call("rollwarden.preRoll", actor, subject)));
    if (!who.length) return {};
    pressed?.classList.add("rollwarden-pending");
    const outcome = await send({ type: "click", who, subject, item, message, plan });
    if (outcome.code !== "pending") pressed?.classList.remove("rollwarden-pending");
    return outcome;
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
