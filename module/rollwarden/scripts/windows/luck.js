/** The desk's "Are my dice cursed?" page. The daemon counts and judges; this draws. */

import { link } from "../bridge/link.js";
import { changed } from "../changes.js";
import { button, h } from "../dom.js";
import { inertHTML, notify, t } from "../words.js";

export class LuckPage {
  /** @type {Wire.Luck[] | null} */
  #report = null;

  async load() {
    const reply = await link.ask({ type: "stats", public: false });
    if (reply?.type === "counted") this.#report = reply.luck;
    changed("luck");
  }

  draw() {
    return [
      h("h4.rw-section", {}, t("Luck.Title")),
      h("p.rw-aside", {}, t(this.#report?.length === 0 ? "Luck.too_few" : "Luck.Hint")),
      this.#report?.map((luck) =>
        h(
          "article.rw-card",
          {},
          drawLuck(luck),
          h(
            "div.rw-buttons",
            {},
            button(t("Luck.Post"), () => post(luck)),
          ),
        ),
      ),
    ];
  }
}

/**
 * The GM's own figures count secret rolls, so the table is shown a count of its own.
 * @param {Wire.Luck} shown
 */
async function post({ actor, sides }) {
  const reply = await link.ask({ type: "stats", public: true });
  if (reply?.type !== "counted") return;
  const luck = reply.luck.find((candidate) => candidate.actor === actor && candidate.sides === sides);
  if (!luck) return notify("info", t("Luck.NothingPublic"));
  const content = inertHTML(h("div.rollwarden", {}, h("p.rw-aside", {}, t("Luck.Title")), drawLuck(luck)));
  await ChatMessage.create({ content, speaker: { alias: t("Card.Referee") } });
}

/** @param {Wire.Luck} luck */
function drawLuck({ actor, name, sides, rolls, bars, successes, expected, verdict }) {
  const width = sides / bars.length;
  const tallest = Math.max(1, ...bars);
  const labels = bars.map((count, index) => {
    const faces = width === 1 ? index + 1 : `${index * width + 1}–${(index + 1) * width}`;
    return t("Luck.Bar", { faces, count });
  });
  const columns = bars.map((count, index) =>
    h(
      "div.rw-column",
      { title: labels[index] },
      h("div.rw-bar", { style: `height: ${Math.round((48 * count) / tallest)}px` }),
      h("span", {}, (index + 1) * width),
    ),
  );
  return h(
    "div.rw-luck",
    {},
    h("strong", {}, t("Luck.Whose", { name: actor ? name : t("Luck.Table"), sides })),
    h("div.rw-histogram", { role: "img", "aria-label": labels.join(", ") }, columns),
    h("p", {}, t("Luck.Counts", { rolls, successes, expected: expected.toFixed(1) })),
    h("p.rw-verdict", {}, t(`Luck.${verdict}`)),
  );
}
