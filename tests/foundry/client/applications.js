// Windows: ApplicationV2, DialogV2, and the frame that they share with the older sheets.

import { escapeHTML, fromHTML, only, Strict } from "./core.js";

let top = 100;
let opened = 0;

export function frame({ id = "", classes, title, width = 400, height }) {
  const element =
    fromHTML(`<section class="application ${classes.join(" ")}" id="${id}" aria-label="${escapeHTML(title)}">
    <header class="window-header"><h1 class="window-title">${escapeHTML(title)}</h1>
      <button type="button" class="header-control" data-action="close" aria-label="Close window">×</button></header>
    <div class="window-content"></div></section>`);
  const offset = (opened++ % 4) * 24;
  const size = { width: `${width}px`, height: height ? `${height}px` : "" };
  Object.assign(element.style, {
    ...size,
    left: `${(classes.includes("sheet") ? 220 : 520) + offset}px`,
    top: `${48 + offset}px`,
  });
  element.onpointerdown = () => raise(element);
  element.querySelector(".window-title").onpointermove = ({ buttons, movementX, movementY, target, pointerId }) => {
    if (!buttons) return;
    target.setPointerCapture(pointerId);
    Object.assign(element.style, {
      left: `${element.offsetLeft + movementX}px`,
      top: `${element.offsetTop + movementY}px`,
    });
  };
  return element;
}

export function raise(element) {
  element.style.zIndex = ++top;
}

export class ApplicationV2 extends Strict {
  static DEFAULT_OPTIONS = { id: "", classes: [], window: { title: "" }, position: {} };

  #element = null;
  #turn = Promise.resolve();

  constructor(options = {}) {
    super();
    const layers = [options];
    for (let type = this.constructor; type !== Strict; type = Object.getPrototypeOf(type)) {
      if (Object.hasOwn(type, "DEFAULT_OPTIONS")) layers.unshift(type.DEFAULT_OPTIONS);
    }
    for (const layer of layers) only("application options", layer, ["id", "classes", "window", "position"]);
    const merged = (key) => Object.assign({}, ...layers.map((layer) => layer[key]));
    this.options = {
      id: layers.findLast((layer) => "id" in layer).id,
      classes: layers.flatMap((layer) => layer.classes ?? []),
      window: only("window options", merged("window"), ["title", "icon", "resizable"]),
      position: only("position", merged("position"), ["width", "height"]),
    };
  }

  get id() {
    return this.options.id;
  }
  get element() {
    return this.#element;
  }
  get rendered() {
    return this.#element !== null;
  }

  /** Renders and closes take turns. Without `force`, a closed window stays closed. */
  render(options = {}) {
    const force = options === true || only("render options", options, ["force"]).force;
    return this.#inTurn(async () => {
      if (!this.#element && !force) return;
      if (!this.#element) await this._preFirstRender({}, {});
      const result = await this._renderHTML({}, {});
      const first = !this.#element;
      const { id, classes, window, position } = this.options;
      this.#element ??= frame({ id, classes, title: game.i18n.localize(window.title), ...position });
      this._replaceHTML(result, this.#element.querySelector(".window-content"), {});
      if (first) {
        this.#element.querySelector('[data-action="close"]').onclick = () => this.close();
        document.getElementById(id)?.remove();
        document.body.append(this.#element);
        this.#element.querySelector("[autofocus]")?.focus();
      }
      if (force) raise(this.#element);
    });
  }

  close(options = {}) {
    only("close options", options, ["animate"]);
    return this.#inTurn(() => {
      if (!this.#element) return;
      this.#element.remove();
      this.#element = null;
      this._onClose({});
    });
  }

  async _preFirstRender() {}
  _onClose() {}

  #inTurn(step) {
    this.#turn = this.#turn.then(step, step);
    return this.#turn.then(() => this);
  }
}

export class DialogV2 extends ApplicationV2 {
  static wait({ content, buttons, ...options }) {
    if (content.tagName !== "DIV" || content.attributes.length) throw new Error("content must be a bare div");
    return new Promise((resolve) => {
      Object.assign(new DialogV2({ ...options, classes: ["dialog"] }), { content, buttons, resolve }).render(true);
    });
  }

  async _renderHTML() {
    const buttons = this.buttons.map(({ label }) => `<button type="submit">${escapeHTML(label)}</button>`);
    const form = fromHTML(
      `<form class="standard-form">${this.content.innerHTML}<footer>${buttons.join("")}</footer></form>`,
    );
    form.onsubmit = async (event) => {
      event.preventDefault();
      const { action, callback } = this.buttons[[...form.querySelectorAll("footer button")].indexOf(event.submitter)];
      this.resolve((await callback?.(event, event.submitter, this)) ?? action);
      this.close();
    };
    return form;
  }

  _replaceHTML(form, content) {
    content.replaceChildren(form);
  }

  _onClose() {
    this.resolve(null);
  }
}
