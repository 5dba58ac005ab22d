// The systems of docs/examples, with the markup of their buttons. Their own rolls only say what fell.

import { escapeHTML } from "./core.js";
import { Item, sheetClasses } from "./documents.js";
import { ActorSheet, stockRoll } from "./sheets.js";

function sheetOf(lines) {
  return class extends ActorSheet {
    drawForm() {
      const form = this.form(`<ul class="attributes">${lines(this.actor).join("")}</ul>`);
      for (const button of form.querySelectorAll(".resource-roll, .rollable")) {
        button.addEventListener("click", () => stockRoll(this.actor, "roll", button.textContent));
      }
      return form;
    }
  };
}

export function playCairn() {
  sheetClasses.Actor = sheetOf(({ system }) =>
    Object.keys(system.abilities).map(
      (key) => `<li><a class="resource-roll" for="system.abilities.${key}.value">${key}</a></li>`,
    ),
  );
}

/** As in the real system, a skill's value is stored nowhere: its data model adds it up. */
class Skill {
  constructor(stored) {
    Object.assign(this, stored);
  }
  get value() {
    return Object.values(this.adjustments).reduce((sum, part) => sum + part, 0);
  }
}

export function playCoC7() {
  Object.defineProperty(Item.prototype, "system", {
    get() {
      return new Skill(this.source.system);
    },
  });
  sheetClasses.Actor = sheetOf(({ system, items }) => [
    ...Object.keys(system.characteristics).map(
      (key) => `<li data-characteristic="${key}"><div class="characteristic-name rollable">${key}</div></li>`,
    ),
    ...items.map(
      ({ uuid, name }) =>
        `<li data-item-uuid="${uuid}"><div class="item-name skill-name rollable">${escapeHTML(name)}</div></li>`,
    ),
  ]);
}
