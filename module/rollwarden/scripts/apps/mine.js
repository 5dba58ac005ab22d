/** A player's own window: the cards that wait for them, the open clocks, and the costs that they owe. */

import { setAside, tableOf } from "../bridge/message.js";
import { cardToDraw, viewOf, waitingForMe } from "../cards/context.js";
import { CARD_ACTIONS, listenToCards } from "../cards/pressing.js";
import { asPlayed, isForMe } from "../foundry/actors.js";
import { templatePath } from "../foundry/templates.js";
import { LiveWindow } from "../foundry/window.js";

/** @returns {string[]} The calls with a row that waits for this player. */
export function callsForMe() {
  const inChat = game.messages.filter((message) => Boolean(tableOf(message)?.waiting?.length)).map(({ id }) => id);
  return [...new Set([...Object.keys(setAside()), ...inChat])].filter((call) => waitingForMe(viewOf(call)).length);
}

export function openClocks() {
  return game.settings.get("rollwarden", "clocks").open ?? [];
}

export function debtsOfMine() {
  /** @param {Actor} actor */
  const debtsOf = (actor) => actor.getFlag("rollwarden", "owed")?.filter(({ to }) => isForMe(to)) ?? [];
  return [...new Set(game.actors.filter((actor) => actor.isOwner).flatMap((actor) => [actor, asPlayed(actor)]))]
    .map((actor) => ({ uuid: String(actor.uuid), name: actor.name, debts: debtsOf(actor) }))
    .filter(({ debts }) => debts.length);
}

export class MineWindow extends LiveWindow {
  static DEFAULT_OPTIONS = {
    id: "rollwarden-mine",
    window: { title: "ROLLWARDEN.Mine.Title", icon: "fa-solid fa-dice-d20" },
    position: { width: 340 },
    actions: CARD_ACTIONS,
  };

  static PARTS = { list: { template: templatePath("mine") } };

  /** @type {Set<string>} A card that has been answered here stays, to show how it went. */
  #calls = new Set();

  /** @override */
  context() {
    for (const call of callsForMe()) this.#calls.add(call);
    const cards = [...this.#calls].flatMap((call) => {
      const view = viewOf(call);
      return view ? cardToDraw(call, view, "mine") : [];
    });
    return { cards, clocks: openClocks(), debtors: debtsOfMine() };
  }

  /** @override */
  async _onFirstRender() {
    listenToCards(this.element);
  }
}
