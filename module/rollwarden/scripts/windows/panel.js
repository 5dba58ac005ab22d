/** A window that redraws itself in place whenever anything changes. It never takes the focus by doing so. */

import { onChange } from "../changes.js";
import { redraw } from "../dom.js";

/** @type {Set<Panel>} */
const showing = new Set();
onChange(() => {
  for (const panel of showing) panel.render();
});

export class Panel extends foundry.applications.api.ApplicationV2 {
  /** @type {foundry.applications.api.ApplicationV2.DefaultOptions} */
  static DEFAULT_OPTIONS = { classes: ["rollwarden", "rw-window"], window: { resizable: true } };

  /** @returns {Rollwarden.Child} */
  draw() {
    return null;
  }

  /** @override */
  async _renderHTML() {
    return this.draw();
  }

  /**
   * @override
   * @param {Rollwarden.Child} drawing
   * @param {HTMLElement} content
   */
  _replaceHTML(drawing, content) {
    showing.add(this);
    redraw(content, drawing);
  }

  /** @override */
  _onClose() {
    showing.delete(this);
  }

  /**
   * Show this window, in place of any other with its id.
   * @returns {Promise<this>}
   */
  async show() {
    await [...showing].find((panel) => panel.id === this.id && panel !== this)?.close({ animate: false });
    return this.render({ force: true });
  }
}
