/** Pairing, what to do when it fails, and the choice of rulebook that follows it. */

import { likelyCauses, mismatch } from "../bridge/diagnosis.js";
import { link } from "../bridge/link.js";
import { button, choice, entry, h, labelled, typed } from "../dom.js";
import { runSelfTest } from "../self-test/run.js";
import { system } from "../systems/system.js";
import { copy, notify, t, term } from "../words.js";
import { MappingWindow } from "./mapping.js";
import { Panel } from "./panel.js";

const USUAL_ADDRESS = "ws://localhost:30020";

/** @returns {string | null} Which to update, if the module and the daemon are of different releases. */
export function versionAdvice() {
  const versions = { module: game.modules.get("rollwarden").version ?? "", daemon: link.welcome?.version ?? "" };
  const behind = link.welcome && mismatch(versions.module, versions.daemon);
  return behind && `${t("Connection.Versions", versions)} ${t(`Refusal.${behind}`)}`;
}

export class ConnectionWindow extends Panel {
  static DEFAULT_OPTIONS = {
    id: "rollwarden-connection",
    window: { title: "ROLLWARDEN.Connection.Title", icon: "fa-solid fa-plug" },
    position: { width: 560 },
  };

  /** @type {{status: import("../bridge/link.js").Status, address: string} | null} How pairing last failed. */
  #attempt = null;
  #report = "";

  /** @override */
  draw() {
    const { status, address } = this.#attempt ?? { status: link.status, address: link.pairing?.address ?? "" };
    const connected = link.status === "connected";
    const advice = connected && versionAdvice();
    const causes = status === "unreachable" ? likelyCauses(location.href, address) : [];
    const known = ["unpaired", "connecting", "connected", "unreachable"].includes(status);
    // A daemon that is merely down must not look like a reason to pair again.
    const stillPaired = link.pairing && ["connected", "unreachable"].includes(link.status);
    const pairing = this.#drawPairing();
    return [
      h(
        "p.rw-status",
        { role: "status", "data-connected": status === "connected" },
        h("span.rw-lamp", { "aria-hidden": "true" }, status === "connected" ? "●" : "○"),
        t(known ? `Status.${status}` : `Refusal.${status}`),
      ),
      causes.length > 0 &&
        h(
          "ul.rw-causes",
          {},
          causes.map((cause) => h("li", {}, t(`Cause.${cause}`))),
        ),
      advice && h("p.rw-problem", {}, advice),
      connected && this.#drawRulebooks(),
      stillPaired ? h("details", {}, h("summary", {}, t("Connection.Again")), pairing) : pairing,
      h(
        "div.rw-buttons",
        {},
        system().needsMapping && button(t("Mapping.Name"), () => new MappingWindow().render({ force: true })),
        button(t("SelfTest.Run"), () => this.#selfTest()),
        this.#report && copyButton(this.#report),
      ),
      this.#report && h("pre.rw-report", { role: "log" }, this.#report),
    ];
  }

  #drawPairing() {
    const world = /^[\w.-]+$/.test(game.world.id) ? game.world.id : JSON.stringify(game.world.id);
    const command = `rollwarden pair --world ${world}`;
    const service = `sudo -u rollwarden /opt/rollwarden/bin/${command} --data-dir /var/lib/rollwarden`;
    const address = h("input", { type: "text", name: "address", value: link.pairing?.address ?? USUAL_ADDRESS });
    const code = h("input", { type: "text", name: "code", autocomplete: "off", maxlength: 40 });
    return h(
      "div.rw-stack",
      { key: "pairing" },
      h("p", {}, t("Connection.GetCode")),
      h("div.rw-line", {}, h("code.rw-name", {}, command), copyButton(command)),
      h("p.rw-aside", {}, t("Connection.Service"), " ", h("code", {}, service)),
      entry(
        "pair",
        labelled(t("Connection.Address"), address),
        labelled(t("Connection.Code"), code),
        button(t("Connection.Pair"), (at) => this.#pair(typed(at, "address"), typed(at, "code"))),
      ),
    );
  }

  #drawRulebooks() {
    const { chosen = null, shelf = [], problem: broken } = link.rules ?? {};
    const books = shelf.map(({ name, title, summary, problem }) =>
      h(
        "li",
        { key: name },
        choice(term(title), name === chosen, () => link.ask({ type: "choose", rulebook: name })),
        problem ? h("span.rw-problem", {}, problem) : h("span", {}, summary),
      ),
    );
    const missing = broken && !shelf.some(({ problem }) => problem === broken);
    return [
      h("h4.rw-section", {}, t(chosen ? "Connection.Rulebook" : "Connection.Choose")),
      missing && h("p.rw-problem", {}, broken),
      h("ul.rw-shelf", {}, books),
    ];
  }

  /**
   * @param {string} address
   * @param {string} code
   */
  async #pair(address, code) {
    this.#attempt = { status: "connecting", address };
    this.render();
    const status = /^wss?:\/\//i.test(address) ? await link.pair(address, code) : "unreachable";
    this.#attempt = status && { status, address };
    this.render();
  }

  async #selfTest() {
    notify("info", t("SelfTest.Running"));
    this.#report = await runSelfTest();
    this.render();
  }
}

/** @param {string} text */
function copyButton(text) {
  return button(t("Do.Copy"), () => copy(text));
}
