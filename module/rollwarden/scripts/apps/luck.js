/** The desk's "Are my dice cursed?" page. The daemon counts and judges; this draws. */

import { connection } from "../bridge/connection.js";
import { draw } from "../foundry/templates.js";
import { inertHTML, t } from "../foundry/words.js";
import { Page } from "./page.js";

export class LuckPage extends Page {
  /** @type {Wire.Chart[] | null} */
  #report = null;
  /** The GM's own figures count secret rolls, so only the table's can be posted. */
  #forTheTable = false;

  /** @override */
  async load() {
    const reply = await connection.request({ type: "stats", public: this.#forTheTable });
    if (reply?.type === "counted") this.#report = reply.charts;
  }

  /** @param {string} value  Whose figures to show, or the key of those to post. */
  async act(value) {
    if (value === "table" || value === "gm") {
      [this.#forTheTable, this.#report] = [value === "table", null];
      return this.refresh();
    }
    const shown = this.#forTheTable && this.#report?.find(({ key }) => key === value);
    if (shown)
      await ChatMessage.create({ content: inertHTML(draw("luck", shown)), speaker: { alias: t("Card.Referee") } });
  }

  context() {
    return { reports: this.#report, loaded: this.#report !== null, forTheTable: this.#forTheTable };
  }
}
