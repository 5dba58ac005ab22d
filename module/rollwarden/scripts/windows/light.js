/** The small light under the list of players. For a GM it opens the desk; a player sees it only while owing a cost. */

import { link } from "../bridge/link.js";
import { changed, onChange } from "../changes.js";
import { h, redraw } from "../dom.js";
import { t } from "../words.js";
import { ConnectionWindow, versionAdvice } from "./connection.js";
import { DebtsWindow, debtsOfMine } from "./debts.js";
import { openDesk, promptCount } from "./desk.js";

export function showLight() {
  const holder = h("div.rollwarden.rw-light", { "aria-live": "polite" });
  Hooks.on("renderPlayers", (_players, element) => {
    if (holder.parentElement !== element) element.append(holder);
    changed("light");
  });
  onChange(() => redraw(holder, game.user.isGM ? gmLight() : playerLight()));
}

function gmLight() {
  const connected = link.status === "connected";
  const wanting = !connected || !link.rules?.chosen || link.rules.problem;
  const count = connected ? promptCount() : 0;
  const onclick = () => (wanting && !count ? new ConnectionWindow().render({ force: true }) : openDesk());
  return h(
    "button",
    { type: "button", onclick, "data-connected": connected, title: t(connected ? "Desk.Title" : "Connection.Title") },
    h("span.rw-lamp", { "aria-hidden": "true" }, connected ? "●" : "○"),
    t(`Light.${lightWord()}`),
    count > 0 && h("span.rw-count", { "aria-label": t("Light.Count", { count }) }, count),
  );
}

function lightWord() {
  if (link.status === "connecting") return "Connecting";
  if (link.status === "connected") {
    if (link.rules?.problem) return "Broken";
    return versionAdvice() ? "Update" : "Connected";
  }
  if (link.status === "update_daemon" || link.status === "update_module") return "Update";
  return ["unpaired", "not_paired", "revoked", "wrong_origin"].includes(link.status) ? "Unpaired" : "Offline";
}

function playerLight() {
  const count = debtsOfMine().flatMap(({ debts }) => debts).length;
  const onclick = () => new DebtsWindow().render({ force: true });
  return count > 0 && h("button", { type: "button", onclick }, t("Owed.Title"), h("span.rw-count", {}, count));
}
