/** Bargaining over the game system's own rolls: two entries in a message's menu. */

import { tableOf } from "../bridge/message.js";
import { press } from "../bridge/send.js";
import { menuEntry } from "../foundry/generation.js";

/** @param {{id?: string | null} | undefined} message */
export async function adopt(message) {
  return (await press({ type: "adopt", message: message?.id })).call ?? null;
}

export function offerAdoption() {
  Hooks.on("getChatMessageContextOptions", (_log, entries) => void entries.push(entry("Ask"), entry("Offer")));
}

/** @param {"Ask" | "Offer"} verb */
function entry(verb) {
  /** @param {HTMLElement} html */
  const condition = (html) => {
    const message = game.messages.get(html.dataset.messageId ?? "");
    const mine = message?.isContentVisible && !tableOf(message) && message.speakerActor?.isOwner;
    return Boolean(mine) && game.user.isGM === (verb === "Offer");
  };
  const callback = (/** @type {HTMLElement} */ html) => adopt({ id: html.dataset.messageId });
  return menuEntry(`ROLLWARDEN.Adopt.${verb}`, '<i class="fa-solid fa-handshake"></i>', condition, callback);
}
