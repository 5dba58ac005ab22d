/** Keeping Foundry and the daemon up to date with each other: the handout one way, and edited sheets the other. */

import { onSheetChange } from "../foundry/actors.js";
import { publish } from "../foundry/settings.js";
import { notify, t } from "../foundry/words.js";
import { onCard, waitingFor } from "./cards.js";
import { connection } from "./connection.js";
import { forward } from "./forward.js";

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
  for (const frame of /** @type {const} */ (["status", "rules"])) connection.on(frame, () => rereadFor());
}

/** @param {Wire.Rules} rules */
async function takeRules(rules) {
  const complaint = rules.problem ? t("Notice.BrokenRulebook", { problem: rules.problem }) : rules.warnings.join(". ");
  if (complaint && complaint !== reported) notify("error", complaint);
  reported = complaint;
  if (rules.handout) await publish("handout", rules.handout);
}

/** @param {string} call */
export function rereadSoon(call) {
  if (!stale.size) {
    setTimeout(() => {
      for (const id of connection.connected ? stale : [])
        forward(game.user, { type: "reread", id: foundry.utils.randomID(), call: id });
      stale.clear();
    });
  }
  stale.add(call);
}
