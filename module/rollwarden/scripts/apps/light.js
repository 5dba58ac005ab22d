/** The small light over the list of players. It counts what waits for this user, and opens the window that has it. */

import { connection } from "../bridge/connection.js";
import { isPending } from "../bridge/send.js";
import { changed, onChange } from "../foundry/changes.js";
import { redraw } from "../foundry/redraw.js";
import { draw, templatesAreLoaded } from "../foundry/templates.js";
import { ConnectionWindow } from "./connection.js";
import { Desk, promptCount } from "./desk.js";
import { callsForMe, debtsOfMine, MineWindow, openClocks } from "./mine.js";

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

/** @returns {{word: Wire.Words, icon: string, count: number, opens: {open(): unknown}} | null} */
function light() {
  if (game.user.isGM) return gmLight();
  const [waiting, owed] = [callsForMe().length, debtsOfMine().flatMap(({ debts }) => debts).length];
  if (waiting) return { word: { key: "Light.Waiting" }, icon: "dice-d20", count: waiting, opens: MineWindow };
  if (owed) return { word: { key: "Owed.Title" }, icon: "scale-balanced", count: owed, opens: MineWindow };
  return openClocks().length ? { word: { key: "Clock.Clocks" }, icon: "clock", count: 0, opens: MineWindow } : null;
}

function gmLight() {
  const { status, rules, alerts } = connection;
  const [isIn, alert] = [status === "connected", alerts.find(({ light }) => light)];
  const [connected, count] = [isIn && !alert?.stops, isIn ? promptCount() : 0];
  const plain = isIn ? "plug-circle-check" : "plug-circle-xmark";
  const icon = alert?.cause || status === "asking" ? "plug-circle-exclamation" : plain;
  const opens = (connected && rules?.chosen) || count ? Desk : ConnectionWindow;
  const word = alert?.light ?? { key: `Light.${status === "refused" ? "Update" : status}` };
  return { word, icon, count, connected, cause: alert?.cause, debts: isIn && connection.desk?.debts, opens };
}
