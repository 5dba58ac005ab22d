/** The small light over the list of players. It counts what waits for this user, and opens the window that has it. */

import { connection } from "../bridge/connection.js";
import { isPending } from "../bridge/send.js";
import { changed, onChange } from "../foundry/changes.js";
import { redraw } from "../foundry/redraw.js";
import { draw, templatesAreLoaded } from "../foundry/templates.js";
import { ConnectionWindow, versionAdvice } from "./connection.js";
import { Desk, promptCount } from "./desk.js";
import { callsForMe, debtsOfMine, MineWindow } from "./mine.js";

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

/** @returns {{word: string, icon: string, count: number, connected?: boolean, opens: {open(): unknown}} | null} */
function light() {
  if (game.user.isGM) {
    const { status, rules } = connection;
    const connected = status === "connected";
    const [count, icon] = connected ? [promptCount(), "plug-circle-check"] : [0, "plug-circle-xmark"];
    const ready = connected && rules?.chosen && !rules.problem;
    return { word: `Light.${gmWord()}`, icon, count, connected, opens: ready || count ? Desk : ConnectionWindow };
  }
  const [waiting, owed] = [callsForMe().length, debtsOfMine().flatMap(({ debts }) => debts).length];
  if (waiting) return { word: "Light.Waiting", icon: "dice-d20", count: waiting, opens: MineWindow };
  return owed ? { word: "Owed.Title", icon: "scale-balanced", count: owed, opens: MineWindow } : null;
}

function gmWord() {
  if (connection.status === "connecting") return "Connecting";
  if (connection.status === "connected") {
    if (connection.rules?.problem) return "Broken";
    return versionAdvice() ? "Update" : "Connected";
  }
  if (connection.status === "update_daemon" || connection.status === "update_module") return "Update";
  return ["unpaired", "not_paired", "revoked", "wrong_origin"].includes(connection.status) ? "Unpaired" : "Offline";
}
