/** The desk's page of past calls. The daemon finds one page at a time. */

import { cards } from "../bridge/cards.js";
import { connection } from "../bridge/connection.js";
import { cardToDraw } from "../cards/context.js";
import { Page } from "./page.js";

export class HistoryPage extends Page {
  #filters = { actor: "", day: "" };
  /** @type {string[]} The last call of each newer page. */
  #trail = [];
  /** @type {Wire.Found | null} */
  #found = null;

  /** @override */
  async load() {
    const { actor, day } = this.#filters;
    // Up to the end of that day where the GM is, whatever the daemon's time zone.
    const before = day ? new Date(`${day}T23:59:59.999`).getTime() / 1000 : null;
    const reply = await connection.request({
      type: "history",
      actor: actor || null,
      before,
      after_call: this.#trail.at(-1),
    });
    if (reply?.type === "found") this.#found = reply;
  }

  /** @param {HTMLInputElement} input */
  filterBy({ name, value }) {
    if (!(name in this.#filters)) return;
    this.#filters = { ...this.#filters, [name]: value };
    this.#trail = [];
    this.refresh();
  }

  /** @param {string} direction */
  act(direction) {
    const last = this.#found?.cards.at(-1)?.call ?? "";
    this.#trail = direction === "older" ? [...new Set([...this.#trail, last])] : this.#trail.slice(0, -1);
    return this.refresh();
  }

  context() {
    return {
      actors: game.actors.map(({ uuid, name }) => ({ uuid, name })).sort((a, b) => a.name.localeCompare(b.name)),
      cards: this.#found?.cards.map(({ call, gm }) => cardToDraw(call, cards.get(call)?.gm ?? gm, "history")),
      loaded: this.#found !== null,
      newer: this.#trail.length > 0,
      older: this.#found?.more,
    };
  }
}
