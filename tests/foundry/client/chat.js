// The chat log. Only a new message is announced or scrolled to; a changed one is replaced in silence.

import { world } from "./connection.js";
import { fromHTML, Hooks, strict, witness } from "./core.js";

const log = document.getElementById("chat");
const sidebar = document.getElementById("sidebar");

const messageIn = (element) => game.messages.get(element.dataset.messageId);

/** Each is `{name, icon, condition(element), callback(element)}`. Systems and modules add their own in a hook. */
const contextEntries = [
  {
    name: "Make Private",
    condition: (element) => game.user.isGM && !messageIn(element).source.whisper.length,
    callback: (element) =>
      messageIn(element).update({ whisper: game.users.filter((user) => user.isGM).map(({ id }) => id) }),
  },
  {
    name: "Reveal To Everyone",
    condition: (element) => game.user.isGM && messageIn(element).source.whisper.length > 0,
    callback: (element) => messageIn(element).update({ whisper: [], blind: false }),
  },
  { name: "Delete", condition: () => game.user.isGM, callback: (element) => messageIn(element).delete() },
];

let atBottom = true;
let turn = Promise.resolve();

export const chat = strict("ui.chat", {
  /** As it was at the last scroll, whatever has grown since. */
  get isAtBottom() {
    return atBottom;
  },
  scrollBottom() {
    log.scrollTop = log.scrollHeight;
  },
  async notify(message, { newMessage }) {
    witness.announced.push(message.id);
    if (!newMessage || !sidebar.classList.contains("collapsed")) return;
    const element = document.getElementById("chat-notifications").appendChild(await message.renderHTML());
    setTimeout(() => element.remove(), 5000);
  },
});

/** A create always adds an element, even under an id that is already there. */
function show(message, { isNew }) {
  turn = turn
    .then(async () => {
      const html = game.messages.has(message.id) && message.visible && (await message.renderHTML());
      const old = isNew ? [] : [...log.querySelectorAll(`.message[data-message-id="${message.id}"]`)];
      if (html && old.length) old[0].before(html);
      else if (html) log.append(html);
      for (const element of old) element.remove();
      if (html && isNew && (atBottom || message.author === game.user)) chat.scrollBottom();
    })
    .catch(reportError);
  return turn;
}

/** For a system, which may have a message drawn again without changing it. */
export const drawAgain = (message) => show(message, { isNew: false });

function openMenu(event) {
  const element = event.target.closest(".message[data-message-id]");
  if (!element) return;
  event.preventDefault();
  const menu = fromHTML(`<menu id="context-menu" popover style="top: ${event.clientY}px; right: 16px"></menu>`);
  for (const { name, callback } of contextEntries.map(inOneForm).filter(({ condition }) => condition(element))) {
    const onclick = () => Promise.resolve(callback(element)).finally(() => menu.remove());
    menu.append(
      Object.assign(
        fromHTML(`<button type="button">${game.i18n.has(name) ? game.i18n.localize(name) : name}</button>`),
        { onclick },
      ),
    );
  }
  document.getElementById(menu.id)?.remove();
  // After the button is let go, which would otherwise dismiss it.
  addEventListener("pointerup", () => setTimeout(() => document.body.appendChild(menu).showPopover()), { once: true });
}

export async function drawChat() {
  // In v13 chat is light whatever the theme.
  log.classList.toggle("theme-light", game.release.generation < 14);
  log.onscroll = () => {
    atBottom = log.scrollHeight - log.scrollTop - log.clientHeight < 8;
  };
  Hooks.callAll("getChatMessageContextOptions", chat, contextEntries);
  log.oncontextmenu = openMenu;
  document.getElementById("collapse").onclick = () => sidebar.classList.toggle("collapsed");
  Hooks.on("createChatMessage", (message) => {
    show(message, { isNew: true });
    if (message.visible) chat.notify(message, { newMessage: true });
  });
  Hooks.on("updateChatMessage", (message) => show(message, { isNew: false }));
  Hooks.on("deleteChatMessage", (message) => show(message, { isNew: false }));
  for (const message of game.messages) await show(message, { isNew: true });
}

/** v14 has new names for an entry's fields, and still takes the old. */
function inOneForm(entry) {
  if (world.generation < 14 || !entry.label) return entry;
  return {
    name: entry.label,
    condition: entry.visible,
    callback: (element) => entry.onClick(new Event("click"), element),
  };
}
