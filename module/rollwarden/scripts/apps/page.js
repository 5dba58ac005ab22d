/** A tab of the desk that shows the daemon's answer to a question, and asks again whenever that may have changed. */

import { changed } from "../foundry/changes.js";

export class Page {
  #loading = false;
  #stale = false;

  async refresh() {
    this.#stale = true;
    if (this.#loading) return;
    this.#loading = true;
    while (this.#stale) {
      this.#stale = false;
      await this.load();
      changed("");
    }
    this.#loading = false;
  }

  async load() {}
}
