/** Bargaining over the game system's own rolls: two entries in a message's menu. */
import { tableOf } from "../bridge/message.js";
import { press } from "../bridge/send.js";
import { AskWindow } from "../cards/ask.js";
import { changed } from "../foundry/changes.js";
import { menuEntry } from "../foundry/generation.js";
import { isOnlyWords } from "../sheets/facts.js";

/** The key of the control that asks for a cost, on any message. */
const ASK = "ask";

/** @type {Set<string>} The messages on which this GM has the costs open. */
export const showingCosts = new Set();

/** @type {Element | null} A system may draw one message inside another, and Foundry's menu knows only the outer. */
let rightClicked = null;

/** @param {{id?: string | null} | undefined} message */
export async function adopt(message) {
  const { call = null } = await press({ type: "adopt", message: message?.id });
  if (call && message?.id) {
    showingCosts.add(message.id);
    changed(message.id);
  }
  return call;
}

export function offerAdoption() {
  Hooks.on("getChatMessageContextOptions", (_log, entries) => {
    entries.push(entry("Ask", askForACost), entry("Offer", adopt));
  });
  Hooks.on("renderChatMessageHTML", (_message, html) => {
    html.addEventListener("contextmenu", ({ target }) => {
      rightClicked = /** @type {Element} */ (target).closest("[data-message-id]");
    });
  });
}

/** @param {ChatMessage} message */
function askForACost({ id, speaker }) {
  const at = { message: id };
  return AskWindow.show({
    at,
    key: ASK,
    about: speaker.alias,
    control: () => ({}),
    submit: async ({ values }) => !(await press({ type: "press", at, control: ASK, values })).code,
  });
}

/**
 * @param {"Ask" | "Offer"} verb
 * @param {(message: ChatMessage) => unknown} act
 */
function entry(verb, act) {
  /** @param {HTMLElement} html */
  const messageIn = (html) => {
    const holders = [html.contains(rightClicked) ? rightClicked : null, html];
    return holders.map((one) => game.messages.get(one?.getAttribute("data-message-id") ?? "")).find(Boolean);
  };
  /** @param {HTMLElement} html */
  const condition = (html) => {
    const message = messageIn(html);
    const isARoll = message?.isContentVisible && !tableOf(message) && !isOnlyWords(message);
    return Boolean(isARoll && message.speakerActor?.isOwner) && game.user.isGM === (verb === "Offer");
  };
  /** @param {HTMLElement} html */
  const callback = (html) => {
    const message = messageIn(html);
    return message && act(message);
  };
  return menuEntry(`ROLLWARDEN.Adopt.${verb}`, '<i class="fa-solid fa-handshake"></i>', condition, callback);
}
