/** What the button in a sheet's header opens: the actor's numbers, each to roll or to ask about first. */

import { askFirst } from "../card/dialogs.js";
import { rollFromSheet } from "../click.js";
import { button, h } from "../dom.js";
import { system } from "../systems/system.js";
import { t, term } from "../words.js";
import { MappingWindow } from "./mapping.js";
import { Panel } from "./panel.js";

export class RollerWindow extends Panel {
  static DEFAULT_OPTIONS = {
    id: "rollwarden-roller",
    window: { title: "ROLLWARDEN.Roller.Title" },
    position: { width: 340 },
  };

  #actor;

  /** @param {Actor} actor */
  constructor(actor) {
    super();
    this.#actor = actor;
  }

  /** @override */
  draw() {
    const attributes = system().attributes();
    const skills = system()
      .skills()
      .filter(({ key }) => system().skill(this.#actor, key) !== null);
    if (!attributes.length && !skills.length) {
      const map = game.user.isGM && button(t("Mapping.Name"), () => new MappingWindow().render({ force: true }));
      return [h("p", {}, t("Roller.Unmapped")), map];
    }
    return [
      h("strong", {}, this.#actor.name),
      attributes.map((named) => this.#line("score", named)),
      skills.length > 0 && h("h4.rw-section", {}, t("Roller.Skills")),
      skills.map((named) => this.#line("skill", named)),
    ];
  }

  /**
   * @param {"score" | "skill"} kind
   * @param {Rollwarden.Named} named
   */
  #line(kind, { key, name }) {
    return h(
      "div.rw-line",
      { key: `${kind} ${key}`, role: "group", "aria-label": term(name) },
      h("span.rw-name", {}, term(name)),
      h("span", {}, system()[kind](this.#actor, key) ?? t("Roller.Blank")),
      button(t("Do.Roll"), () => rollFromSheet(this.#actor, { kind, key })),
      button(t("Roller.AskFirst"), () => askFirst(this.#actor, { kind, key })),
    );
  }
}
