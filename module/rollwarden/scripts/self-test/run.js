/** Running the self-test. Its report is made to be pasted in public: it holds no token, name or address. */

import { link } from "../bridge/link.js";
import { t } from "../words.js";
import { CHECKS } from "./checks.js";

export async function runSelfTest() {
  /** @type {Set<string>} */
  const posted = new Set();
  /** @type {import("./checks.js").Bench} */
  const bench = {
    player: game.users.find((user) => user.active && !user.isGM),
    async post(data = {}) {
      const quietly = { content: t("SelfTest.Message"), whisper: [game.user.id], ...data };
      const message = await ChatMessage.create(quietly, { keepId: true });
      if (!message) throw new Error("Another module cancelled the chat message.");
      posted.add(message.id);
      return message;
    },
  };
  const lines = [];
  for (const [name, check] of Object.entries(CHECKS)) {
    const found = await check(bench).catch((error) => {
      console.error(`Rollwarden's self-test, ${name}:`, error);
      return false;
    });
    const verdict = typeof found === "string" ? found : (found && "Passed") || "Failed";
    lines.push(t(`SelfTest.${verdict}`, { check: t(`Check.${name}`) }));
  }
  for (const id of posted) await game.messages.get(id)?.delete();
  const setting = t("SelfTest.Setting", {
    module: game.modules.get("rollwarden").version ?? "",
    daemon: link.welcome?.version ?? link.status,
    foundry: game.version,
    system: `${game.system.id} ${game.system.version}`,
    page: location.protocol,
    link: link.pairing?.address.replace(/:.*/s, ":") ?? link.status,
    browser: navigator.userAgent,
  });
  return [setting, ...lines].join("\n");
}
