/** Writing the evening's recap to the journal. The daemon has already left out whatever is secret. */

import { connection } from "../bridge/connection.js";
import { draw } from "../foundry/templates.js";
import { inertHTML, notify, t, when } from "../foundry/words.js";

export async function writeRecap() {
  const reply = await connection.ask({ type: "recap" });
  if (reply?.type !== "recapped") return;
  const [first] = reply.lines;
  if (!first) return notify("info", t("Recap.Empty"));
  const name = t("Recap.Title", { when: when(first.at) });
  const entry = await JournalEntry.create({
    name,
    pages: [{ name, type: "text", text: { content: inertHTML(draw("recap", reply)) } }],
    ownership: { default: CONST.DOCUMENT_OWNERSHIP_LEVELS.OBSERVER },
  });
  entry?.sheet?.render(true);
}
