/** Pairing, what to do when it fails, and the choice of rulebook that follows it. */

import { connection, worldsStamp } from "../bridge/connection.js";
import { likelyCauses } from "../bridge/diagnosis.js";
import { mayWriteSettings } from "../foundry/settings.js";
import { templatePath } from "../foundry/templates.js";
import { LiveWindow, shown } from "../foundry/window.js";
import { copy, notify, t, toText } from "../foundry/words.js";
import { MappingWindow } from "./mapping.js";
import { runSelfTest } from "./self-test/run.js";

const USUAL_ADDRESS = "ws://localhost:30020";

export class ConnectionWindow extends LiveWindow {
  static DEFAULT_OPTIONS = {
    id: "rollwarden-connection",
    tag: "form",
    window: { title: "ROLLWARDEN.Connection.Title", icon: "fa-solid fa-plug" },
    position: { width: 560 },
    form: { handler: ConnectionWindow.#pair },
    /** @type {Record<string, (event: MouseEvent, button: HTMLButtonElement) => unknown>} */
    actions: {
      choose: (_event, { value }) => connection.ask({ type: "choose", rulebook: value }),
      realDice: () => connection.ask({ type: "choose", real_dice: !connection.rules?.real_dice }),
      claim: (_event, { value }) => connection.emit({ type: "claim", record: value || null, ...worldsStamp() }),
      copy: (_event, { value }) => copy(value),
      map: () => MappingWindow.open(),
      selfTest: ConnectionWindow.#selfTest,
    },
  };

  static PARTS = { form: { template: templatePath("connection") } };

  /** @type {{found: Wire.Words, address: string} | null} How pairing last failed: a status, or a refusal. */
  #attempt = null;
  #report = "";
  #testing = false;

  static {
    connection.on("welcome", () => {
      const window = shown(ConnectionWindow);
      if (window) window.#attempt = null;
    });
  }

  /** @override */
  context() {
    const { pairing, rules } = connection;
    const { found, address = pairing?.address ?? "" } = this.#attempt ?? {};
    const [connected, alerts] = [connection.status === "connected", connection.alerts.map(({ words }) => words)];
    // An attempt to pair again that has failed takes nothing away from a connection that works.
    const hasFailed = connected && found && found !== "connecting";
    if (hasFailed) alerts.push(found === "unreachable" ? { key: "Connection.NotThere", args: { address } } : found);
    const status = (hasFailed ? null : found) ?? (connection.status === "refused" ? alerts.shift() : connection.status);
    const world = /^[\w.-]+$/.test(game.world.id) ? game.world.id : JSON.stringify(game.world.id);
    return {
      lit: status === "connected",
      status: typeof status === "string" ? t(`Status.${status}`) : toText(status),
      causes: status === "unreachable" && likelyCauses(location.href, address).map((cause) => t(`Cause.${cause}`)),
      alerts,
      asking: connection.status === "asking",
      campaign: connection.campaigns[0],
      changeable: connected || (connection.status === "asking" && connection.campaigns.length > 1),
      others: connection.campaigns.slice(1),
      mayAnswer: mayWriteSettings(),
      chosen: rules?.chosen,
      realDice: Boolean(rules?.real_dice),
      rulebooks: connected && rules?.shelf,
      // A daemon that is merely down must not look like a reason to pair again.
      stillPaired: pairing && ["connected", "asking", "unreachable"].includes(connection.status),
      command: connection.welcome?.pair_command ?? `rollwarden pair --world ${world}`,
      guessed: !connection.welcome,
      address: pairing?.address ?? USUAL_ADDRESS,
      mappable: connected && rules?.handout?.mappable,
      report: this.#report,
    };
  }

  /**
   * @this {ConnectionWindow}
   * @param {Event} _event
   * @param {HTMLFormElement} form
   */
  static async #pair(_event, form) {
    const [address = "", code = ""] = ["address", "code"].map((name) => String(new FormData(form).get(name)).trim());
    if (this.#attempt?.found === "connecting") return;
    this.#attempt = { found: "connecting", address };
    this.render();
    const found = /^wss?:\/\//i.test(address) ? await connection.pair(address, code) : "unreachable";
    this.#attempt = found ? { found, address } : null;
    this.render();
  }

  /** @this {ConnectionWindow} */
  static async #selfTest() {
    if (this.#testing) return;
    this.#testing = true;
    notify("info", t("SelfTest.Running"));
    this.#report = await runSelfTest();
    this.#testing = false;
    this.render();
  }
}
