/** The small light over the list of players. It counts what waits for this user, and opens the window that has it. */

import { connection } from "../bridge/connection.js";
import { isPending } from "../bridge/send.js";
import { changed, onChange } from "../foundry/changes.js";
import { redraw } from "../foundry/redraw.js";
import { draw, templatesAreLoaded } from "../foundry/templates.js";
import { ConnectionWindow } from "./connection.js";
import { Desk, promptCount } from "./desk.js";
import { callsForMe, debtsOfMine, MineWindow } from "./mine.js";

/** @type {Partial<Record<import("../bridge/connection.js").Status, string>>} */
const WORDS = {
  connecting: "Connecting",
  asking: "Asking",
  connected: "Connected",
  update_daemon: "Update",
  update_module: "Update",
};
const UNPAIRED = ["unpaired", "not_paired", "revoked", "wrong_origin", "world_known"];

export function showLight() {
  const holder = document.createElement("div");
  holder.addEventListener("click", () => light()?.opens.open());
  // Beside the list and not in it, since Foundry dims the list.
  Hooks.on("renderPlayers", (_players, element) => {
    if (!holder.isConnected) element.before(holder);
    changed("");
  });
  onChange(
    () =>
      holder.isConnected && templatesAreLoaded() && redraw(holder, draw("light", { ...light(), pending: isPending() })),
  );
}

/** @returns {{word: string, icon: string, count: number, opens: {open(): unknown}} | null} */
function light() {
  if (game.user.isGM) return gmLight();
  const [waiting, owed] = [callsForMe().length, debtsOfMine().flatMap(({ debts }) => debts).length];
  if (waiting) return { word: "Light.Waiting", icon: "dice-d20", count: waiting, opens: MineWindow };
  return owed ? { word: "Owed.Title", icon: "scale-balanced", count: owed, opens: MineWindow } : null;
}

function gmLight() {
  const { status, rules, trouble, whyKeptOut } = connection;
  const isIn = status === "connected";
  const stopped = isIn
    ? (trouble?.stops === "play" && trouble.cause) || rules?.problem
    : status === "storage" && whyKeptOut;
  const [connected, count] = [isIn && !stopped, isIn ? promptCount() : 0];
  const cause = stopped || (isIn && trouble?.cause);
  const word = stopped ? "Stopped" : cause ? "NoBackups" : isIn && rules?.outdated ? "Update" : WORDS[status];
  const icon =
    cause || status === "asking" ? "plug-circle-exclamation" : isIn ? "plug-circle-check" : "plug-circle-xmark";
  const opens = (connected && rules?.chosen) || count ? Desk : ConnectionWindow;
  return {
    word: `Light.${word ?? (UNPAIRED.includes(status) ? "Unpaired" : "Offline")}`,
    icon,
    count,
    connected,
    cause,
    opens,
  };
}
