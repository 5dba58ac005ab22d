/** The GM's desk. It opens only when asked, and nothing that arrives on it blocks or takes the focus. */

import { cards, onCard } from "../bridge/cards.js";
import { connection } from "../bridge/connection.js";
import { press } from "../bridge/send.js";
import { cardToDraw, clockToDraw, controlsToDraw, pressOf, waitingForMe } from "../cards/context.js";
import { CARD_ACTIONS, listenToCards } from "../cards/pressing.js";
import { inTheAir } from "../cards/throws.js";
import { inOrderOfArrival, letGo } from "../foundry/still.js";
import { templatePath } from "../foundry/templates.js";
import { LiveWindow, shown } from "../foundry/window.js";
import { copy } from "../foundry/words.js";
import { CallWindow } from "./call.js";
import { ConnectionWindow } from "./connection.js";
import { deskPages, historyToDraw, postChart } from "./desk-pages.js";
import { byDebtor, clearStrayDebt, debts } from "./owed.js";
import { leaf } from "./page.js";
import { RecapWindow } from "./recap.js";

const TABS = ["now", "owed", "bonuses", "history", "dice", "seats"];

export function promptCount() {
  return (
    [...cards.values()].flatMap(prompts).length + (connection.desk?.clocks.filter(({ waits }) => waits).length ?? 0)
  );
}

/** @param {Wire.Card} card */
function prompts(card) {
  return landed(card, waitingForMe(card.gm));
}

/**
 * A row that came to the desk before its die had landed would give the result away.
 * @param {Wire.Card} card
 * @param {Wire.Waiting[]} waiting
 */
function landed({ call }, waiting) {
  return waiting.filter(({ row }) => !inTheAir(call).has(row));
}

function unfinished() {
  const live = [...cards.values()].filter((card) => landed(card, card.gm.waiting).length);
  return live.sort((a, b) => a.gm.opened - b.gm.opened);
}

/** @param {Wire.Card} card */
function isOlder({ gm }) {
  return (gm.touched ?? 0) <= connection.olderUntil;
}

function dismissals() {
  return unfinished()
    .filter((card) => !isOlder(card))
    .flatMap(({ call, gm }) =>
      gm.rows.flatMap(({ index, actions }) =>
        actions.filter(({ dismisses }) => dismisses).map((control) => pressOf({ call, row: index }, control)),
      ),
    );
}

export class Desk extends LiveWindow {
  static DEFAULT_OPTIONS = {
    id: "rollwarden-desk",
    window: { title: "ROLLWARDEN.Desk.Title", icon: "fa-solid fa-scale-balanced", resizable: true },
    position: { width: 480, height: 600 },
    actions: {
      ...CARD_ACTIONS,
      call: () => CallWindow.prepare(),
      repeat: () => CallWindow.repeat(),
      recap: () => RecapWindow.open(),
      clear: clearStrayDebt,
      connection: () => ConnectionWindow.open(),
      dismiss: () => Promise.all(dismissals().map(press)),
      copy: (/** @type {Event} */ _event, /** @type {HTMLButtonElement} */ { value }) => copy(value),
      page: Desk.#changePage,
      turn: Desk.#turn,
      post: Desk.#postChart,
    },
  };

  static TABS = {
    primary: {
      tabs: TABS.map((id) => ({ id })),
      initial: "now",
      labelPrefix: "ROLLWARDEN.Tab",
    },
  };

  static PARTS = Object.fromEntries(["tabs", ...TABS].map((id) => [id, { template: templatePath(`desk-${id}`) }]));

  static {
    const reload = () => shown(Desk)?.load();
    onCard((card, earlier) => JSON.stringify(card.gm) !== JSON.stringify(earlier?.gm) && reload());
    connection.on("status", reload);
    connection.on("heartbeat", () => shown(Desk)?.tabGroups.primary === "seats" && reload());
  }

  #pages = deskPages();
  #inOrder = inOrderOfArrival();
  /** @type {Record<string, number>} Where the page of each long list begins. */
  #starts = {};

  /** @param {object} [change]  To the tab in view, if it is one that asks the daemon for what it shows. */
  async load(change) {
    await Object.entries(this.#pages)
      .find(([id]) => id === this.tabGroups.primary)?.[1]
      .refresh(change);
    await this.render();
  }

  /** @override */
  context() {
    const {
      asking = [],
      underWay = [],
      older = [],
    } = Object.groupBy(unfinished(), (card) =>
      isOlder(card) ? "older" : prompts(card).length ? "asking" : "underWay",
    );
    const owed = debts();
    const [owing, folded] = [leaf(owed, "owed", this.#starts), leaf(older, "older", this.#starts)];
    const { controls: byPlace = {}, clocks = [], makes_rolls: makesRolls = true } = connection.desk ?? {};
    const controls = Object.entries(byPlace);
    return {
      trouble: connection.status === "connected" ? connection.alerts[0]?.words : { key: "Notice.Offline" },
      makesRolls,
      needless: { dice: !makesRolls, bonuses: !(makesRolls || byPlace.bonuses?.length) },
      counts: { now: promptCount(), owed: owed.filter((debt) => !("until" in debt)).length },
      asking: this.#inOrder(asking.map(({ call }) => call))
        .flatMap((call) => cards.get(call) ?? [])
        .map(({ call, gm }) => cardToDraw(call, gm, "desk")),
      underWay: underWay.map(({ call, gm }) => cardToDraw(call, gm, "desk", { brief: true })),
      dismissible: dismissals().length > 1,
      older: { ...folded, cards: folded.shown.map(({ call, gm }) => cardToDraw(call, gm, "desk", { brief: true })) },
      owed: { ...owing, debtors: byDebtor(owing.shown) },
      controls: Object.fromEntries(controls.map(([tab, actions]) => [tab, controlsToDraw(actions, 1, "desk").groups])),
      clocks: clocks.map(clockToDraw),
      tools: controlsToDraw([...(byPlace.rolls ?? []), ...(byPlace.clocks ?? [])], 1, "desk").groups,
      history: historyToDraw(this.#pages.history),
      seats: this.#pages.seats.shown?.page,
      luck: this.#pages.dice.shown,
    };
  }

  /** @override */
  async _onFirstRender() {
    listenToCards(this.element);
    this.parts.history?.addEventListener("input", ({ target }) => {
      const { name, value } = /** @type {HTMLInputElement} */ (target);
      if (!(/** @type {Element} */ (target).closest(".rw-card"))) this.load({ [name]: value, trail: [] });
    });
  }

  /**
   * @override
   * @param {string} tab
   * @param {string} group
   * @param {any} [options]
   */
  changeTab(tab, group, options) {
    super.changeTab(tab, group, options);
    this.render();
    this.load();
  }

  /** @type {(this: Desk, event: Event, button: HTMLButtonElement) => Promise<void>} Its value is the change, as JSON. */
  static async #changePage(_event, { value }) {
    letGo();
    await this.load(JSON.parse(value));
    if (JSON.parse(value).invite)
      this.parts.seats?.querySelector(".rw-qr")?.parentElement?.scrollIntoView({ block: "nearest" });
    if (this.tabGroups.primary === "history") this.parts.history?.scrollTo(0, 0);
  }

  /** @type {(this: Desk, event: Event, button: HTMLButtonElement) => unknown} */
  static #turn(_event, { name, value }) {
    this.#starts[name] = Number(value);
    return this.render();
  }

  /** @type {(this: Desk, event: Event, button: HTMLButtonElement) => unknown} */
  static #postChart(_event, { value }) {
    return postChart(this.#pages.dice.shown, value);
  }
}
