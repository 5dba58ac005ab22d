/** The desk's "Are my dice cursed?" page. The daemon counts and judges; this draws. */

import { connection } from "../bridge/connection.js";
import { draw } from "../foundry/templates.js";
import { inertHTML, t } from "../foundry/words.js";
import { Page } from "./page.js";

export class LuckPage extends Page {
  /** @type {Wire.Luck[] | null} */
  #report = null;
  /** The GM's own figures count secret rolls, so only the table's can be posted. */
  #forTheTable = false;

  /** @override */
  async load() {
    const reply = await connection.request({ type: "stats", public: this.#forTheTable });
    if (reply?.type === "counted") this.#report = reply.luck;
  }

  /** @param {string} value  Whose figures to show, or the key of those to post. */
  async act(value) {
    if (value === "table" || value === "gm") {
      [this.#forTheTable, this.#report] = [value === "table", null];
      return this.refresh();
    }
    const shown = this.#forTheTable && this.context().reports?.find(({ key }) => key === value);
    if (shown)
      await ChatMessage.create({ content: inertHTML(draw("luck", shown)), speaker: { alias: t("Card.Referee") } });
  }

  context() {
    return { reports: this.#report?.map(toDraw), loaded: this.#report !== null, forTheTable: this.#forTheTable };
  }
}

/** @param {Wire.Luck} luck */
function toDraw({ actor, name, sides, rolls, bars, successes, expected, verdict }) {
  const [width, tallest] = [sides / bars.length, Math.max(1, ...bars)];
  const columns = bars.map((count, index) => {
    const faces = width === 1 ? index + 1 : `${index * width + 1}–${(index + 1) * width}`;
    return {
      label: t("Luck.Bar", { faces, count }),
      height: Math.round((48 * count) / tallest),
      foot: (index + 1) * width,
    };
  });
  return {
    key: `${actor} ${sides}`,
    whose: t("Luck.Whose", { name: actor ? name : t("Luck.Table"), sides }),
    columns,
    description: columns.map(({ label }) => label).join(", "),
    counts: t("Luck.Counts", { rolls, successes, expected: expected.toFixed(1) }),
    verdict: t(`Luck.${verdict}`),
  };
}
