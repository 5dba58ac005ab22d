/** Keeping Foundry and the daemon up to date with each other: the handout one way, and edited sheets the other. */

import { onSheetChange } from "../foundry/actors.js";
import { notify, t } from "../foundry/words.js";
import { handout } from "../sheets/handout.js";
import { cards, onCard, waitingFor } from "./cards.js";
import { connection } from "./connection.js";
import { reread } from "./forward.js";
import { laterInChat } from "./message.js";

let reported = "";
/** @type {Set<string>} Calls to be read again, once Foundry has finished with whatever changed them. */
const stale = new Set();

export function keepUp() {
  connection.on("rules", ({ rules }) => takeRules(rules));
  /** @param {string} [uuid] */
  const rereadFor = (uuid) => {
    for (const { call } of waitingFor(uuid ? [uuid] : undefined)) rereadSoon(call);
  };
  onSheetChange(rereadFor);
  // A sheet may have changed while no bridge was there to see it.
  onCard((card, earlier) => !earlier && !card.create && waitingFor().includes(card) && rereadSoon(card.call));
  onCard((card) => laterInChat(card) && rereadSoon(card.call));
  connection.on("status", () => {
    rereadFor();
    for (const card of cards.values()) if (laterInChat(card)) rereadSoon(card.call);
  });
}

/** @param {Wire.Rules} rules */
async function takeRules(rules) {
  const complaint = rules.problem ? t("Notice.BrokenRulebook", { problem: rules.problem }) : rules.warnings.join(". ");
  if (complaint && complaint !== reported) notify("error", complaint);
  reported = complaint;
  if (rules.handout && JSON.stringify(rules.handout) !== JSON.stringify(handout())) {
    await game.settings.set("rollwarden", "handout", rules.handout);
  }
}

/** @param {string} call */
function rereadSoon(call) {
  if (!stale.size) {
    setTimeout(() => {
      for (const id of stale) reread(id);
      stale.clear();
    });
  }
  stale.add(call);
}
