/** The desk's page of past calls. The daemon finds one page at a time. */

import { cards } from "../bridge/cards.js";
import { connection } from "../bridge/connection.js";
import { cardToDraw } from "../cards/context.js";
import { conditions } from "../foundry/words.js";
import { Page } from "./page.js";

/** As many uuids as fit in a frame. */
const MOST_ACTORS = 1500;

export class HistoryPage extends Page {
  #filters = { who: "", day: "", text: "" };
  /** @type {string[]} The last call of each newer page. */
  #trail = [];
  /** @type {Wire.Found | null} */
  #found = null;
  /** @type {string[]} Everyone who has rolled, by the name that they go by now. */
  #cast = [];

  /** @override */
  async load() {
    const { who, day, text } = this.#filters;
    const actors = game.actors.contents.slice(-MOST_ACTORS).map(({ uuid, name }) => [uuid, name]);
    const names = Object.fromEntries([...actors, ...conditions().map(({ value, label }) => [value, label])]);
    // Up to the end of that day where the GM is, whatever the daemon's time zone.
    const before = day ? new Date(`${day}T23:59:59.999`).getTime() / 1000 : null;
    const listed = await connection.request({ type: "cast", names });
    const reply = await connection.request({
      type: "history",
      who,
      text,
      names,
      before,
      after_call: this.#trail.at(-1),
    });
    if (listed?.type === "listed") this.#cast = [...new Set(Object.values(listed.names))];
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
      actors: this.#cast.sort((a, b) => a.localeCompare(b)).map((name) => ({ name })),
      cards: this.#found?.cards.map(({ call, gm }) => cardToDraw(call, cards.get(call)?.gm ?? gm, "history")),
      loaded: this.#found !== null,
      newer: this.#trail.length > 0,
      older: this.#found?.more,
    };
  }
}
