/** The desk's page of past calls. The daemon finds one page at a time. */

import { cards } from "../bridge/cards.js";
import { link } from "../bridge/link.js";
import { changed } from "../changes.js";
import { button, h, labelled, select } from "../dom.js";
import { t } from "../words.js";
import { deskCard } from "./desk.js";

export class HistoryPage {
  #actor = "";
  #day = "";
  /** @type {string[]} The last call of each newer page. */
  #trail = [];
  /** @type {string[] | null} */
  #calls = null;
  #more = false;

  /** @param {string[]} [trail] */
  async load(trail = []) {
    const reply = await link.ask({
      type: "history",
      actor: this.#actor || null,
      // Up to the end of that day where the GM is, whatever the daemon's time zone.
      before: this.#day ? new Date(`${this.#day}T23:59:59.999`).getTime() / 1000 : null,
      after_call: trail.at(-1),
    });
    if (reply?.type !== "found") return;
    [this.#trail, this.#calls, this.#more] = [trail, reply.cards.map(({ call }) => call), reply.more];
    changed("history");
  }

  draw() {
    /** @type {[string, string][]} */
    const actors = game.actors.map((actor) => [String(actor.uuid), actor.name]);
    actors.sort(([, a], [, b]) => a.localeCompare(b));
    /** @param {{target: HTMLInputElement}} event */
    const onchange = ({ target }) => {
      if (target.name === "actor") this.#actor = target.value;
      else this.#day = target.value;
      this.load();
    };
    const page = this.#calls?.flatMap((call) => cards.get(call) ?? []);
    const last = this.#calls?.at(-1) ?? "";
    return [
      labelled(
        t("History.Who"),
        select([["", t("History.Everyone")], ...actors], this.#actor, { name: "actor", onchange }),
      ),
      labelled(t("History.Until"), h("input", { type: "date", name: "day", value: this.#day, onchange })),
      h(
        "div.rw-buttons",
        {},
        button(t("History.Newer"), () => this.load(this.#trail.slice(0, -1)), { disabled: !this.#trail.length }),
        button(t("History.Older"), () => this.load([...this.#trail, last]), { disabled: !this.#more }),
      ),
      page && (page.length ? page.map(deskCard) : h("p.rw-aside", {}, t("History.None"))),
    ];
  }
}
