/** The GM's call dialog: what is rolled, by whom, and who may see. The daemon supplies each row's odds. */

import { link } from "../bridge/link.js";
import { draftOf, faultOf, kindOf, lastCall, makeCall, openingOf } from "../calls/draft.js";
import { format } from "../calls/notation.js";
import { button, h } from "../dom.js";
import { copy, notify, plainly, t, term } from "../words.js";
import { drawRows } from "./call-rows.js";
import { drawSubjects, drawTerms } from "./call-terms.js";
import { Panel } from "./panel.js";

/** @typedef {(changes: Partial<Rollwarden.Draft>, how?: {thenType: boolean}) => void} Edit */

export class CallWindow extends Panel {
  static DEFAULT_OPTIONS = {
    id: "rollwarden-call",
    window: { title: "ROLLWARDEN.Call.Title", icon: "fa-solid fa-bullhorn" },
    position: { width: 620 },
  };

  /** @param {Rollwarden.Draft} [draft] */
  static async open(draft) {
    const book = link.connected && link.rules?.book;
    if (!book) return notify("warn", (link.connected && link.rules?.problem) || t("Notice.Offline"));
    const dialog = new CallWindow(draft ?? draftOf({ test: book.checks || !book.percentile ? "check" : "percentile" }));
    await dialog.render({ force: true });
    await dialog.#preview({ thenType: false });
  }

  static async repeat() {
    const draft = lastCall();
    return draft ? CallWindow.open(draft) : notify("info", t("Call.NoLast"));
  }

  #draft;
  /** @type {Map<string, Wire.RowView>} */
  #previewed = new Map();
  #fault = "";
  #previews = 0;
  #calling = false;

  /** @param {Rollwarden.Draft} draft */
  constructor(draft) {
    super();
    this.#draft = draft;
  }

  /** @override */
  draw() {
    const book = link.rules?.book;
    if (!book) return h("p.rw-problem", {}, link.rules?.problem);
    /** @type {Edit} */
    const edit = (changes, how = { thenType: false }) => {
      Object.assign(this.#draft, changes);
      this.#preview(how);
    };
    const ready = !faultOf(this.#draft, book);
    return [
      h(
        "div.rw-page",
        { onkeydown: (event) => this.#callOnEnter(event) },
        drawSubjects(this.#draft, book, edit),
        drawTerms(this.#draft, book, edit),
        drawRows(this.#draft, book, this.#previewed, edit),
      ),
      h("p.rw-fault", { role: "status" }, this.#fault),
      this.#drawWays(book, ready),
    ];
  }

  /**
   * One button for each way of calling, and for a percentile save each difficulty, so that the choice is the click.
   * @param {Wire.Rulebook} book
   * @param {boolean} ready
   */
  #drawWays(book, ready) {
    const percentile = kindOf(this.#draft, book) === "percentile" && book.percentile;
    const difficulties = percentile ? Object.keys(percentile.difficulties) : [undefined];
    const ways = /** @type {const} */ (["Call", "RollNow", "RollBlind", "CopyLink"]).map((way) =>
      difficulties.map((difficulty) => {
        const name = t(`Call.${way}`);
        const label = difficulty ? t("Card.Pair", { name, text: term(difficulty) }) : name;
        const go = () =>
          way === "CopyLink" ? copy(format({ ...this.#draft, difficulty })) : this.#call(way, difficulty);
        const suggested = way === "Call" && difficulty === this.#draft.difficulty;
        return button(label, go, { disabled: !ready, "data-suggested": suggested });
      }),
    );
    const lines = percentile ? ways : [ways];
    return lines.map((line) => h("div.rw-buttons.rw-ways", {}, line));
  }

  /** @param {KeyboardEvent} event */
  #callOnEnter({ key, target }) {
    if (key !== "Enter" || /** @type {Element} */ (target).tagName !== "INPUT") return;
    /** @type {HTMLElement | null} */ (this.element.querySelector("[data-suggested]"))?.click();
  }

  /** @param {{thenType: boolean}} how  Whether to put the cursor in the first field that now wants filling. */
  async #preview({ thenType }) {
    const book = link.rules?.book;
    if (!book) return;
    const ticket = ++this.#previews;
    const draft = structuredClone({ ...this.#draft, difficulty: undefined });
    const fault = faultOf(draft, book);
    this.render();
    const open = { id: "preview", by: { user: game.user.id, gm: true } };
    const reply = fault ? null : await link.request({ type: "preview", open: { ...openingOf(draft, book), ...open } });
    if (ticket !== this.#previews) return;
    this.#fault = fault ?? (reply?.type === "refused" ? plainly(reply.message) : "");
    // A slip in one field does not take away the rows' own fields.
    if (fault) this.#previewed = new Map();
    if (reply?.type === "previewed") this.#previewed = new Map(reply.gm.rows.map((row) => [row.actor.uuid, row]));
    await this.render();
    if (!thenType || !this.rendered) return;
    const wanted = this.element.querySelector("input[data-needed]") ?? this.element.querySelector("input[name=damage]");
    /** @type {HTMLElement | null} */ (wanted)?.focus();
  }

  /**
   * @param {"Call" | "RollNow" | "RollBlind"} way
   * @param {string | undefined} difficulty
   */
  async #call(way, difficulty) {
    if (this.#calling) return;
    this.#calling = true;
    const visibility = way === "RollBlind" ? "blind" : this.#draft.visibility;
    const call = await makeCall({ ...this.#draft, difficulty, visibility }, { roll: way !== "Call" });
    // A refused call leaves the dialog as it was, to be mended.
    if (call) await this.close();
    this.#calling = false;
  }
}
