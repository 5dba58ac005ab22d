/** Writing the evening's recap to the journal. The daemon has already left out whatever is secret. */

import { link } from "../bridge/link.js";
import { testName } from "../card/phrases.js";
import { h } from "../dom.js";
import { costText, inertHTML, notify, t, term, when } from "../words.js";

export async function writeRecap() {
  const reply = await link.ask({ type: "recap" });
  if (reply?.type !== "recapped") return;
  const [first] = reply.lines;
  if (!first) return notify("info", t("Recap.Empty"));
  const name = t("Recap.Title", { when: when(first.at) });
  const entry = await JournalEntry.create({
    name,
    pages: [{ name, type: "text", text: { content: inertHTML(drawRecap(reply.lines)) } }],
    ownership: { default: CONST.DOCUMENT_OWNERSHIP_LEVELS.OBSERVER },
  });
  entry?.sheet?.render(true);
}

/** @param {Wire.RecapLine[]} lines */
function drawRecap(lines) {
  const costs = lines.flatMap(({ name, cost, owed }) =>
    cost ? t(owed ? "Recap.Owed" : "Card.Pair", { name, text: costText(cost) }) : [],
  );
  const ticks = lines.filter(({ tick }) => tick).map(({ name, title }) => t("Card.Pair", { name, text: term(title) }));
  const rolls = lines.map((line) => {
    const result = [t(`Result.${line.result}`), line.won && t("Card.Winner")].filter(Boolean).join(", ");
    return h(
      "tr",
      {},
      [line.name, testName(line), line.die ?? "", result].map((cell) => h("td", {}, cell)),
    );
  });
  const headings = ["Who", "Test", "Die", "Result"].map((key) => h("th", {}, t(`Recap.${key}`)));
  return h(
    "div",
    {},
    section("Recap.Costs", costs),
    section("Recap.Ticks", ticks),
    h("h2", {}, t("Recap.Rolls")),
    h("table", {}, h("thead", {}, h("tr", {}, headings)), h("tbody", {}, rolls)),
  );
}

/**
 * @param {string} key
 * @param {string[]} items
 */
function section(key, items) {
  return (
    items.length > 0 && [
      h("h2", {}, t(key)),
      h(
        "ul",
        {},
        items.map((item) => h("li", {}, item)),
      ),
    ]
  );
}
