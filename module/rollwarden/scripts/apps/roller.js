/** What the button in a sheet's header opens: the actor's numbers, each to roll or to ask about first. */

import { report } from "../bridge/send.js";
import { rollFromSheet, rollOrLeave } from "../cards/clicks.js";
import { templatePath } from "../foundry/templates.js";
import { LiveWindow } from "../foundry/window.js";
import { toText } from "../foundry/words.js";
import { systemsWay } from "../sheets/buttons.js";
import { handout, rollables } from "../sheets/handout.js";
import { MappingWindow } from "./mapping.js";

export class RollerWindow extends LiveWindow {
  static DEFAULT_OPTIONS = {
    id: "rollwarden-roller",
    window: { title: "ROLLWARDEN.Roller.Title", icon: "fa-solid fa-dice-d20" },
    position: { width: 340 },
    actions: { roll: RollerWindow.#roll, map: () => MappingWindow.open() },
  };

  static PARTS = { list: { template: templatePath("roller") } };

  /** @param {Actor} actor */
  static suits = (actor) => actor.isOwner && handout()?.reads_sheets !== false;

  #actor;
  #sheet;

  /**
   * @param {Actor} actor
   * @param {Element | undefined} sheet
   */
  constructor(actor, sheet) {
    super();
    this.#actor = actor;
    this.#sheet = sheet;
  }

  /** @override */
  context() {
    const groups = Map.groupBy(rollables(this.#actor), ({ heading }) => toText(heading));
    return {
      name: this.#actor.token?.name ?? this.#actor.name,
      groups: [...groups].map(([heading, rolls]) => ({ heading, rolls })),
      mayMap: game.user.isGM && handout()?.mappable,
    };
  }

  /**
   * @this {RollerWindow}
   * @param {MouseEvent} _event
   * @param {HTMLElement} button
   */
  static async #roll(_event, { dataset: { group, value: key = "", askFirst } }) {
    const subject = { kind: /** @type {Wire.SheetKey["kind"]} */ (group), key };
    const [how, stock] = [{ askFirst: Boolean(askFirst) }, systemsWay(this.#actor, subject, this.#sheet)];
    if (!stock) report(await rollFromSheet([this.#actor], subject, how));
    else if (!(await rollOrLeave([this.#actor], subject, how))) stock();
  }
}
