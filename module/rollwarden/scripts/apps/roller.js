/** What the button in a sheet's header opens: the actor's numbers, each to roll or to ask about first. */

import { report } from "../bridge/send.js";
import { templatePath } from "../foundry/templates.js";
import { LiveWindow } from "../foundry/window.js";
import { notify, t, toText } from "../foundry/words.js";
import { leaveToTheSystem, sheetButton } from "../sheets/buttons.js";
import { handout, rollables } from "../sheets/handout.js";
import { rollFromSheet } from "./clicks.js";
import { MappingWindow } from "./mapping.js";

export class RollerWindow extends LiveWindow {
  static DEFAULT_OPTIONS = {
    id: "rollwarden-roller",
    window: { title: "ROLLWARDEN.Roller.Title", icon: "fa-solid fa-dice-d20" },
    position: { width: 340 },
    actions: { roll: RollerWindow.#roll, map: () => MappingWindow.open() },
  };

  static PARTS = { list: { template: templatePath("roller") } };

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
    const outcome = await rollFromSheet([this.#actor], subject, { askFirst: Boolean(askFirst) });
    const ownButton = outcome.code === "offline" && sheetButton(this.#sheet, subject);
    if (!ownButton) return void report(outcome);
    notify("info", t("Notice.StockRoll", { why: toText(outcome.words) }));
    leaveToTheSystem(ownButton);
  }
}
