/** Keeping Foundry and the daemon up to date with each other: the handout one way, and edited sheets the other. */

import { notify, t } from "../foundry/words.js";
import { handout } from "../sheets/handout.js";
import { cards, onCard } from "./cards.js";
import { connection } from "./connection.js";
import { forward } from "./forward.js";

/** @type {Set<string>} */
const reported = new Set();
/** @type {Set<string>} Calls to be read again, once Foundry has finished with whatever changed them. */
const stale = new Set();

export function keepUp() {
  connection.on("rules", ({ rules }) => takeRules(rules));
  Hooks.on("updateActor", ({ uuid }) => {
    for (const { call, gm } of cards.values()) if (gm.reads?.includes(String(uuid))) reread(call);
  });
  // A sheet may have changed while no bridge was there to see it.
  onCard((card, earlier) => !earlier && !card.create && card.gm.reads?.length && reread(card.call));
  connection.on("status", () => {
    for (const { call, gm } of cards.values()) if (gm.reads?.length) reread(call);
  });
}

/** @param {Wire.Rules} rules */
async function takeRules(rules) {
  const complaints = [
    ...(rules.problem ? [t("Notice.BrokenRulebook", { problem: rules.problem })] : []),
    ...rules.warnings,
  ];
  for (const complaint of complaints) if (!reported.has(complaint)) notify("error", complaint);
  reported.clear();
  for (const complaint of complaints) reported.add(complaint);
  if (rules.handout && JSON.stringify(rules.handout) !== JSON.stringify(handout())) {
    await game.settings.set("rollwarden", "handout", rules.handout);
  }
}

/** @param {string} call */
function reread(call) {
  if (!stale.size) {
    setTimeout(() => {
      for (const id of stale) {
        const waiting = (cards.get(id)?.gm.desk_until ?? 0) > connection.now;
        if (waiting) forward(game.user, { type: "reread", id: foundry.utils.randomID(), call: id });
      }
      stale.clear();
    });
  }
  stale.add(call);
}
