/** A player's own window: the cards that wait for them, and the costs that they owe. */

import { isFrozen, tableOf } from "../bridge/message.js";
import { cardToDraw, viewOf } from "../cards/context.js";
import { CARD_ACTIONS, listenToCards } from "../cards/pressing.js";
import { asPlayed, owns } from "../foundry/actors.js";
import { templatePath } from "../foundry/templates.js";
import { LiveWindow } from "../foundry/window.js";

/** No cue outlasts this, so older messages are not read. */
const LONGEST_CUE = 7 * 24 * 60 * 60 * 1000;

/** @returns {string[]} The calls with a row that waits for this player. */
export function callsForMe() {
  const recent = game.messages.filter(
    (message) => Date.now() - message.timestamp < LONGEST_CUE && message.isContentVisible && !isFrozen(message.id),
  );
  /** @param {Wire.RowView} row */
  const waitsForMe = ({ line, actor }) => (line?.cue?.until ?? 0) > Date.now() / 1000 && owns(game.user, actor.uuid);
  return recent.filter((message) => tableOf(message)?.rows.some(waitsForMe) ?? false).map(({ id }) => id);
}

export function debtsOfMine() {
  return [...new Set(game.actors.filter((actor) => actor.isOwner).flatMap((actor) => [actor, asPlayed(actor)]))]
    .map((actor) => ({ uuid: actor.uuid, name: actor.name, debts: actor.getFlag("rollwarden", "owed") ?? [] }))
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
    return { cards, debtors: debtsOfMine() };
  }

  /** @override */
  async _onFirstRender() {
    listenToCards(this.element);
  }
}
