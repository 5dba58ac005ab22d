/** What is drawn at the foot of the system's own messages: the GM's button and costs, reminders, and debts. */
import { cards, onCard } from "../bridge/cards.js";
import { connection } from "../bridge/connection.js";
import { controlsToDraw, viewOf } from "../cards/context.js";
import { findLatestRolls, owingUnder, systemsTests } from "../cards/owing.js";
import { listenForPresses } from "../cards/pressing.js";
import { changed, onChange } from "../foundry/changes.js";
import { redraw } from "../foundry/redraw.js";
import { letGo } from "../foundry/still.js";
import { draw, templatesAreLoaded } from "../foundry/templates.js";
import { messageFacts } from "../sheets/facts.js";
import { adopt, showingCosts } from "./adoption.js";
import { chatLog } from "./log.js";

/** How far back the log is looked through on connecting. */
const LATEST = 20;

/** @type {Wire.Spotted["buttons"]} */
const buttons = {};

/** @type {ReturnType<typeof rowsByMessage>} */
let rows = new Map();

export function drawBesideMessages() {
  Hooks.on("renderChatMessageHTML", (_message, html) => {
    drawBeside(html);
    followMessagesInside(html);
  });
  Hooks.on("createChatMessage", (message) => spot([message]));
  Hooks.on("updateChatMessage", (message) => spot([message]));
  connection.on("status", () => spot(game.messages.contents.slice(-LATEST)));
  onCard(({ gm }) => {
    const message = gm.held ? null : game.messages.get(gm.message ?? "");
    if (message && buttons[message.id]) spot([message]);
  });
  Hooks.once("ready", followChanges);
}

function followChanges() {
  changed();
  onChange((isStale) => {
    const [before, atBottom] = [rows, rows.size + systemsTests.size > 0 && chatLog()?.isAtBottom];
    rows = rowsByMessage();
    const stale = [...systemsTests.keys(), ...Object.keys(buttons)].filter(isStale);
    const drawn = [...new Set([...before.keys(), ...rows.keys(), ...stale])].flatMap((id) =>
      [...document.querySelectorAll(`[data-message-id="${id}"]`)].map(drawBeside),
    );
    // Foundry scrolls for a new message, but not for one that has grown.
    if (atBottom && drawn.includes("added")) chatLog()?.scrollBottom();
  });
}

/** @param {HTMLElement} html  A system may draw other messages inside it, at any time. */
function followMessagesInside(html) {
  const drawThem = () => {
    for (const inner of html.querySelectorAll("[data-message-id]")) {
      if (!inner.querySelector(":scope > .rw-beside")) drawBeside(inner);
    }
  };
  drawThem();
  new MutationObserver(drawThem).observe(html, { childList: true, subtree: true });
}

/** @param {ChatMessage[]} messages */
async function spot(messages) {
  const asked = connection.connected ? connection.rules?.handout : null;
  const facts = (asked ? messages : [])
    .map((message) => ({ ...messageFacts(message, asked), flavor: "", content: "" }))
    .filter(({ speaker, is_a_card }) => speaker && !is_a_card);
  const reply = facts.length ? await connection.request({ type: "spot", messages: facts }) : null;
  if (reply?.type !== "spotted") return;
  Object.assign(buttons, reply.buttons);
  for (const { id, speaker } of facts.filter(({ id }) => reply.tests.includes(id))) systemsTests.set(id, speaker ?? "");
  for (const { id } of facts) changed(id);
  findLatestRolls();
}

/** The rows that have controls to stand on some message. Those of a call with no card do so only when asked. */
function rowsByMessage() {
  const calls = cards.size ? [...cards.keys()] : game.messages.map(({ id }) => id);
  const found = calls.flatMap((call) => {
    const view = viewOf(call);
    const shown = view?.held && !showingCosts.has(view.message ?? "") ? [] : (view?.rows ?? []);
    return shown.flatMap(({ index, actions, line }) => {
      const controls = actions.filter(({ beside }) => beside);
      const notes = view?.held ? line?.notes.filter(({ rank }) => rank === 1) : [];
      return controls.length ? { call, row: index, controls, notes, held: view?.held } : [];
    });
  });
  return Map.groupBy(found, ({ controls }) => controls[0]?.beside ?? "");
}

/** @param {Element} html  A whole message. */
function drawBeside(html) {
  const id = html.getAttribute("data-message-id") ?? "";
  const old = /** @type {HTMLElement | null} */ (html.querySelector(":scope > .rw-beside"));
  const due = (rows.get(id) ?? [])
    .map((one) => ({ ...one, ...controlsToDraw(one.controls, 1, "chat", { call: one.call, row: one.row }) }))
    .filter(({ groups }) => groups.length);
  const open = due.some(({ held }) => held);
  const button = buttons[id] ?? (open && { label: { key: "Adopt.Offer" }, quiet: true });
  const parts = { button, open, due, owing: owingUnder(id, systemsTests.get(id)) };
  if (!(templatesAreLoaded() && (button || due.length || parts.owing))) return old?.remove();
  const opens = open && !old?.querySelector("[aria-expanded=true]");
  const holder = old ?? html.appendChild(draw("beside", parts));
  if (old) redraw(old, draw("beside", parts));
  else listenForPresses(holder, { rwAdopt: (_event, pressed) => toggleCosts(id, pressed) });
  if (opens && holder.isConnected) {
    letGo();
    holder.scrollIntoView({ block: "nearest" });
  }
  return old ? "redrawn" : "added";
}

/**
 * @param {string} id
 * @param {HTMLElement} button
 */
async function toggleCosts(id, button) {
  if (button.getAttribute("aria-expanded") !== "true") return adopt({ id });
  showingCosts.delete(id);
  return changed(id);
}
