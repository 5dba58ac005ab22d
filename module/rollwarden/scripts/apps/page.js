/** Pages for a window to show: of a long list, or of what the daemon is asked whenever that may have changed. */

import { connection } from "../bridge/connection.js";

const A_PAGE = 20;

/**
 * @template T
 * @param {T[]} all
 * @param {string} name
 * @param {Record<string, number>} starts  Where the GM has turned each list to.
 */
export function leaf(all, name, starts) {
  const total = all.length;
  const start = Math.min(starts[name] ?? 0, Math.floor(Math.max(0, total - 1) / A_PAGE) * A_PAGE);
  const last = Math.min(total, start + A_PAGE);
  const turns = { previous: start > 0 && `${start - A_PAGE}`, next: last < total && `${last}` };
  return {
    shown: all.slice(start, last),
    total,
    pager: total > A_PAGE && { name, first: start + 1, last, total, ...turns },
  };
}

/** @template {Rollwarden.Reply} Shown */
export class Page {
  /** @type {Shown | null} While the daemon is down it stays, unless the GM has since asked for something else. */
  shown = null;
  /** @type {Record<string, any>} All that the GM has chosen. */
  asked = {};
  /** Whether what is shown is the answer to the last request. */
  isCurrent = false;
  /** @type {Record<string, any> | null} What has changed since the last request, if another is due. */
  #change = null;
  #loading = Promise.resolve();
  #request;

  /** @param {(page: Page<Shown>, change: Record<string, any>) => Rollwarden.Without<Rollwarden.Request, "id">} request */
  constructor(request) {
    this.#request = request;
  }

  /** One request is under way at a time, and one more takes in whatever has changed meanwhile. */
  refresh(change = {}) {
    if (!this.#change) this.#loading = this.#loading.then(() => this.#load());
    [this.asked, this.#change] = [
      { ...this.asked, ...change },
      { ...this.#change, ...change },
    ];
    return this.#loading;
  }

  async #load() {
    const change = this.#change ?? {};
    const isPressed = Object.keys(change).length > 0;
    this.#change = null;
    const reply = await connection[isPressed ? "ask" : "request"](this.#request(this, change));
    this.isCurrent = reply !== null && reply.type !== "refused";
    if (reply?.type !== "refused" && (reply || isPressed)) this.shown = /** @type {Shown | null} */ (reply);
  }
}
