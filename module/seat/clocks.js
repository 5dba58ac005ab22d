/** Drawing a clock. A GM's has minus and plus, and opens for the rest. */

import { drawControls } from "./cards.js";
import { button, el } from "./dom.js";
import { state } from "./state.js";
import { toText } from "./words.js";

/** @param {Wire.ClockView} clock */
export function drawClock({ key, name, note, count, pips, actions }) {
  const isOpen = state.openClock === key;
  const lit = pips.map((isLit) => (isLit ? "●" : "○")).join("");
  const words = el(
    "span.who",
    {},
    el("strong", {}, toText(name), " ", el("span", { "aria-hidden": "true" }, lit)),
    el("span.aside", {}, [count, note].map(toText).filter(Boolean).join(" · ")),
  );
  return el(
    "div.clock",
    { "data-key": key, role: "group", "aria-label": toText(name) },
    el(
      "div.face",
      {},
      actions.length ? button("opener", { clock: key }, { "aria-expanded": `${isOpen}` }, words) : words,
      drawControls(actions.filter(({ sign }) => sign)),
    ),
    drawControls(actions.filter(({ sign, rank }) => !sign && (isOpen || rank === 1))),
  );
}
