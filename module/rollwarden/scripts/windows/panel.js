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
   * Two windows with one id would fight over one element.
   * @override
   */
  async _preFirstRender() {
    await [...showing].find((panel) => panel.id === this.id)?.close({ animate: false });
  }
}
