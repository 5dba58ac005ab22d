/** The Referee's desk. It opens only when asked, and nothing that arrives on it blocks or takes the focus. */

import { cards } from "../bridge/cards.js";
import { link } from "../bridge/link.js";
import { drawCard } from "../card/draw.js";
import { rule } from "../card/gm-controls.js";
import { needsGM } from "../card/phrases.js";
import { button, choice, h } from "../dom.js";
import { t, when } from "../words.js";
import { CallWindow } from "./call.js";
import { ConnectionWindow, versionAdvice } from "./connection.js";
import { drawDebts } from "./debts.js";
import { HistoryPage } from "./history.js";
import { LuckPage } from "./luck.js";
import { Panel } from "./panel.js";
import { writeRecap } from "./recap.js";

/** @type {Desk | undefined} */
let desk;

/** @param {string} [call]  One to lay on top, and to start typing in. */
export async function openDesk(call) {
  desk ??= new Desk();
  desk.turnTo("Now", call);
  await desk.render({ force: true });
  const card = call && desk.element.querySelector(`[data-rw-key="${call}"]`);
  if (!card) return;
  const fields = [...card.querySelectorAll("input:not([type=checkbox])")].map(
    (field) => /** @type {HTMLElement} */ (field),
  );
  fields.find((field) => field.checkVisibility())?.focus();
}

export function promptCount() {
  return unfinished().flatMap(({ gm }) => gm.rows.filter(wantsGM)).length;
}

/** @param {Wire.RowView} row */
function wantsGM(row) {
  return row.prompt || needsGM(row);
}

function unfinished() {
  const live = [...cards.values()].filter(({ gm }) => (gm.desk_until ?? 0) > link.now);
  return live.sort((a, b) => a.gm.opened - b.gm.opened);
}

/** @param {Wire.Card} card */
export function deskCard({ call, gm }) {
  return h(
    "article.rw-card",
    { key: call },
    drawCard(call, gm, { typing: true }),
    h("time.rw-aside", {}, when(gm.opened)),
  );
}

class Desk extends Panel {
  static DEFAULT_OPTIONS = {
    id: "rollwarden-desk",
    window: { title: "ROLLWARDEN.Desk.Title", icon: "fa-solid fa-scale-balanced" },
    position: { width: 460, height: 620 },
  };

  #pages = { History: new HistoryPage(), Dice: new LuckPage() };
  /** @type {"Now" | "History" | "Dice"} */
  #page = "Now";
  /** @type {string | undefined} */
  #onTop;

  /**
   * @param {"Now" | "History" | "Dice"} page
   * @param {string} [call]
   */
  turnTo(page, call) {
    [this.#page, this.#onTop] = [page, call];
    if (page !== "Now") this.#pages[page].load();
    this.render();
  }

  /** @override */
  draw() {
    const trouble = link.status === "connected" ? (link.rules?.problem ?? versionAdvice()) : t("Notice.Offline");
    const tabs = /** @type {const} */ (["Now", "History", "Dice"]);
    return [
      h(
        "nav.rw-buttons.rw-tabs",
        {},
        tabs.map((page) => choice(t(`Desk.${page}`), page === this.#page, () => this.turnTo(page))),
        button(t("Connection.Name"), () => new ConnectionWindow().render({ force: true })),
      ),
      trouble && h("p.rw-problem", { role: "alert" }, trouble),
      h("div.rw-page", { key: this.#page }, this.#page === "Now" ? this.#drawNow() : this.#pages[this.#page].draw()),
    ];
  }

  #drawNow() {
    const onTop = cards.get(this.#onTop ?? "");
    const rest = unfinished().filter((card) => card !== onTop);
    const asking = rest.filter(({ gm }) => gm.rows.some(wantsGM));
    const underWay = rest.filter((card) => !asking.includes(card));
    const prompts = unfinished()
      .flatMap(({ call, gm }) => gm.rows.map((row, index) => ({ call, row, index })))
      .filter(({ row }) => row.prompt);
    // The cards are siblings, so one that moves to another heading keeps what was typed in it.
    return [
      h(
        "div.rw-buttons",
        {},
        button(t("Desk.Call"), () => CallWindow.open()),
        button(t("Desk.Repeat"), () => CallWindow.repeat()),
        button(t("Desk.Recap"), writeRecap),
        button(t("Desk.AllStand"), () => Promise.all(prompts.map((prompt) => rule(prompt, "stand"))), {
          disabled: !prompts.length,
        }),
      ),
      onTop && deskCard(onTop),
      heading("Desk.Prompts"),
      asking.length ? asking.map(deskCard) : h("p.rw-aside", { key: "no prompts" }, t("Desk.NoPrompts")),
      heading("Owed.Title"),
      drawDebts(),
      underWay.length > 0 && [heading("Desk.UnderWay"), underWay.map(deskCard)],
    ];
  }
}

/** @param {string} key */
function heading(key) {
  return h("h4.rw-section", { key }, t(key));
}
