/** The desk's "Are my dice cursed?" page. The daemon counts and judges; this draws. */

import { connection } from "../bridge/connection.js";
import { actorAt } from "../foundry/actors.js";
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
function toDraw({ actor, name, sides, rolls, bars, labels, successes, expected, verdict }) {
  const columns = labels.map((faces, index) => ({
    label: t("Luck.Bar", { faces, count: bars[index] ?? 0 }),
    height: Math.round((48 * (bars[index] ?? 0)) / Math.max(1, ...bars)),
    foot: faces.split("-").at(-1),
  }));
  return {
    key: `${actor} ${sides}`,
    whose: t("Luck.Whose", { name: actor ? (actorAt(actor)?.name ?? name) : t("Luck.Table"), sides }),
    columns,
    description: columns.map(({ label }) => label).join(", "),
    counts: t("Luck.Counts", { rolls, successes, expected: expected.toFixed(1) }),
    verdict: t(`Luck.${verdict}`),
  };
}
