/** Costs owed, by character: the GM's list on the desk, and a player's own. */

import { cards } from "../bridge/cards.js";
import { payButton } from "../card/gm-controls.js";
import { h } from "../dom.js";
import { t, term, when } from "../words.js";
import { Panel } from "./panel.js";

export function debtsOfMine() {
  return game.actors
    .filter((actor) => actor.isOwner)
    .map((actor) => ({ actor, debts: actor.getFlag("rollwarden", "owed") ?? [] }))
    .filter(({ debts }) => debts.length);
}

export class DebtsWindow extends Panel {
  static DEFAULT_OPTIONS = {
    id: "rollwarden-debts",
    window: { title: "ROLLWARDEN.Owed.Title" },
    position: { width: 340 },
  };

  /** @override */
  draw() {
    const lists = debtsOfMine().map(({ actor, debts }) =>
      debtor(
        String(actor.uuid),
        actor.name,
        debts.map(({ key, text }) => h("li", { key }, term(text))),
      ),
    );
    return lists.length ? lists : h("p.rw-aside", {}, t("Owed.None"));
  }
}

export function drawDebts() {
  const owed = [...cards.values()]
    .flatMap(({ call, gm }) => gm.rows.map((row, index) => ({ call, row, index, opened: gm.opened })))
    .filter(({ row }) => row.owed)
    .sort((a, b) => a.row.actor.name.localeCompare(b.row.actor.name) || a.opened - b.opened);
  const lists = [...Map.groupBy(owed, ({ row }) => row.actor.uuid)].map(([uuid, debts]) => {
    const lines = debts.map(({ call, row, index, opened }) =>
      h(
        "li",
        { key: `${call} ${index}` },
        h("span", {}, term(row.cost?.text ?? ""), " ", h("span.rw-aside", {}, when(opened))),
        payButton(call, index),
      ),
    );
    return debtor(uuid, debts.at(-1)?.row.actor.name ?? "", lines);
  });
  return lists.length ? lists : h("p.rw-aside", { key: "no debts" }, t("Owed.None"));
}

/**
 * @param {string} uuid
 * @param {string} name
 * @param {HTMLElement[]} lines
 */
function debtor(uuid, name, lines) {
  return h("section.rw-debts", { key: uuid, "aria-label": name }, h("strong", {}, name), h("ul", {}, lines));
}
