/** What is drawn at the foot of the system's own messages: the GM's button, reminders of penalties, and debts. */

import { cards, onCard } from "../bridge/cards.js";
import { connection } from "../bridge/connection.js";
import { controlsToDraw, viewOf } from "../cards/context.js";
import { findLatestRolls, owingUnder, systemsTests } from "../cards/owing.js";
import { answerPresses } from "../cards/pressing.js";
import { changed, onChange } from "../foundry/changes.js";
import { redraw } from "../foundry/redraw.js";
import { draw, templatesAreLoaded } from "../foundry/templates.js";
import { messageFacts } from "../sheets/facts.js";
import { adopt } from "./adoption.js";

/** How far back the log is looked through on connecting. */
const LATEST = 20;
/** @type {Record<string, Wire.Words | null>} What each message's button says, by its id. */
const labels = {};
/** @type {ReturnType<typeof remindersByMessage>} */
let reminders = new Map();

export function drawBesideMessages() {
  Hooks.on("renderChatMessageHTML", (_message, html) => drawBeside(html));
  Hooks.on("createChatMessage", (message) => spot([message]));
  Hooks.on("updateChatMessage", (message) => spot([message]));
  connection.on("status", () => spot(game.messages.contents.slice(-LATEST)));
  onCard(({ gm }) => {
    const message = game.messages.get(gm.message ?? "");
    if (message && labels[message.id]) spot([message]);
  });
  onChange((isStale) => {
    const before = reminders;
    reminders = remindersByMessage();
    for (const id of new Set([...before.keys(), ...reminders.keys(), ...[...systemsTests.keys()].filter(isStale)]))
      for (const html of document.querySelectorAll(`[data-message-id="${id}"]`)) drawBeside(html);
  });
}

/** @param {ChatMessage[]} messages */
async function spot(messages) {
  const asked = connection.connected ? connection.rules?.handout : null;
  const facts = (asked ? messages : [])
    .map((message) => ({ ...messageFacts(message, asked), flavor: "", content: "" }))
    .filter(({ speaker, is_a_card }) => speaker && !is_a_card);
  const reply = facts.length ? await connection.request({ type: "spot", messages: facts }) : null;
  if (reply?.type !== "spotted") return;
  Object.assign(labels, reply.labels);
  for (const { id, speaker } of facts.filter(({ id }) => reply.tests.includes(id))) systemsTests.set(id, speaker ?? "");
  for (const { id } of facts) changed(id);
  findLatestRolls();
}

/** Each is a control of the card whose cost it was. */
function remindersByMessage() {
  const calls = game.messages ? (cards.size ? [...cards.keys()] : game.messages.map(({ id }) => id)) : [];
  const found = calls.flatMap((call) =>
    (viewOf(call)?.rows ?? []).flatMap(({ index, actions }) =>
      actions.filter(({ beside }) => beside).map((control) => ({ call, row: index, control })),
    ),
  );
  return Map.groupBy(found, ({ control }) => control.beside ?? "");
}

/** @param {Element} html  A whole message. */
function drawBeside(html) {
  const [id, old] = [
    html.getAttribute("data-message-id") ?? "",
    /** @type {HTMLElement | null} */ (html.querySelector(":scope > .rw-beside")),
  ];
  const due = (reminders.get(id) ?? [])
    .map(({ call, row, control }) => ({ call, row, ...controlsToDraw([control], 1, "chat", { call, row }) }))
    .filter(({ groups }) => groups.length);
  const parts = { label: labels[id], due, owing: owingUnder(id, systemsTests.get(id)) };
  if (!(templatesAreLoaded() && (parts.label || due.length || parts.owing))) return old?.remove();
  if (old) return void redraw(old, draw("beside", parts));
  const holder = html.appendChild(draw("beside", parts));
  answerPresses(holder, { rwAdopt: () => adopt({ id }) });
}
