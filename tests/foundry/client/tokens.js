// The scene: a row of tokens that can be selected and hovered, and that players cannot see while hidden.

import { quirk } from "./connection.js";
import { escapeHTML, fromHTML, Hooks, only, Strict, strict } from "./core.js";
import { placed, scenes } from "./documents.js";

class Token extends Strict {
  controlled = false;
  html = "";

  constructor(document) {
    super();
    this.document = document;
    this.element = fromHTML(`<button type="button" class="token" data-id="${document.id}"></button>`);
    this.element.onclick = () => (this.controlled ? this.release() : this.control({ releaseOthers: false }));
    this.element.ondblclick = () => this.actor.isOwner && this.actor.sheet.render(true);
  }
  get actor() {
    return this.document.actor;
  }
  get isVisible() {
    return game.user.isGM || !this.document.hidden;
  }
  control(options = {}) {
    if (only("control options", options, ["releaseOthers"]).releaseOthers ?? true) layer.releaseAll();
    this.controlled = this.actor.isOwner;
    this.draw();
  }
  release() {
    this.controlled = false;
    this.draw();
  }
  _onHoverIn() {
    this.element.classList.add("hover");
  }
  _onHoverOut() {
    this.element.classList.remove("hover");
  }
  draw() {
    const { name, texture, hidden } = this.document;
    const html = `<img src="${escapeHTML(texture.src)}" alt=""><span>${escapeHTML(name)}</span>`;
    // Replacing the picture between two clicks would keep them from being a double-click.
    if (html !== this.html) this.element.innerHTML = html;
    this.html = html;
    Object.assign(this.element, { ariaPressed: String(this.controlled), hidden: !this.isVisible });
    this.element.classList.toggle("unseen", hidden);
    this.element.dataset.statuses = [...this.actor.statuses].join(" ");
  }
}

const layer = strict("canvas.tokens", {
  get placeables() {
    return [...placed.values()];
  },
  get controlled() {
    return layer.placeables.filter((token) => token.controlled);
  },
  activate: () => layer,
  releaseAll() {
    for (const token of layer.controlled) token.release();
  },
});

const hasScene = !quirk("no canvas");
/** A browser stays on the scene that it opened with. */
const scene = quirk("views another scene") ? scenes.find(({ active }) => !active) : scenes.active;
export const canvas = strict("canvas", {
  tokens: hasScene ? layer : undefined,
  scene,
});

export function drawTokens() {
  if (!hasScene) return;
  const board = document.getElementById("board");
  board.append(fromHTML("<p>Click a token to select it, and twice for its sheet.</p>"));
  for (const token of scene.tokens) placed.set(token.uuid, new Token(token));
  board.append(...layer.placeables.map(({ element }) => element));
  const drawAll = () => {
    for (const token of layer.placeables) token.draw();
  };
  for (const hook of ["updateToken", "updateActor", "createActiveEffect", "deleteActiveEffect"])
    Hooks.on(hook, drawAll);
  Hooks.on("deleteToken", ({ uuid }) => {
    placed.get(uuid)?.element.remove();
    placed.delete(uuid);
  });
  drawAll();
}
