/** Keeping Foundry and the daemon up to date with each other: the handout one way, and edited sheets the other. */

import { notify, t } from "../foundry/words.js";
import { handout } from "../sheets/handout.js";
import { onCard, waitingFor } from "./cards.js";
import { connection } from "./connection.js";
import { forward } from "./forward.js";

let reported = "";
/** @type {Set<string>} Calls to be read again, once Foundry has finished with whatever changed them. */
const stale = new Set();

export function keepUp() {
  connection.on("rules", ({ rules }) => takeRules(rules));
  /** @param {{uuid: unknown} | null} [actor] */
  const rereadFor = (actor) => {
    for (const { call } of waitingFor(actor ? [actor.uuid] : undefined)) reread(call);
  };
  Hooks.on("updateActor", rereadFor);
  for (const hook of /** @type {const} */ (["createItem", "updateItem", "deleteItem"])) {
    Hooks.on(hook, (/** @type {Item} */ item) => void (item.parent && rereadFor(item.parent)));
  }
  // A sheet may have changed while no bridge was there to see it.
  onCard((card, earlier) => !earlier && !card.create && waitingFor().includes(card) && reread(card.call));
  connection.on("status", () => rereadFor());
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
function reread(call) {
  if (!stale.size) {
    setTimeout(() => {
      for (const id of stale) forward(game.user, { type: "reread", id: foundry.utils.randomID(), call: id });
      stale.clear();
    });
  }
  stale.add(call);
}
