/** Running the self-test. Its report is made to be pasted in public: it holds no token, name or address. */

import { connection } from "../../bridge/connection.js";
import { t } from "../../foundry/words.js";
import { CHECKS } from "./checks.js";
import { askPeers } from "./peer.js";

export async function runSelfTest() {
  const flags = { rollwarden: { selfTest: game.user.id } };
  const text = t("SelfTest.Message");
  /** @type {import("./checks.js").Bench} If another module cancels a document, the check that wanted it fails. */
  const bench = {
    player: await playerWhoAnswers(),
    post: (data) => ChatMessage.create({ content: text, whisper: [game.user.id], flags, ...data }, { keepId: true }),
    actor: (type, data) => Actor.create({ name: text, type: /** @type {any} */ (type), flags, ...data }),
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
  await clearUpSelfTest();
  const setting = t("SelfTest.Setting", {
    module: game.modules.get("rollwarden").version ?? "",
    daemon: connection.welcome?.version ?? connection.status,
    foundry: game.version,
    system: `${game.system.id} ${game.system.version}`,
    page: location.protocol,
    scheme: connection.pairing?.address.replace(/:.*/s, ":") ?? connection.status,
    browser: navigator.userAgent,
  });
  return [setting, ...lines].join("\n");
}

/** Also run at each start, since a reload may have cut a test short. */
export async function clearUpSelfTest() {
  for (const document of [...game.messages, ...game.actors]) {
    if (foundry.utils.getProperty(document, "flags.rollwarden.selfTest") === game.user.id) await document.delete();
  }
}

async function playerWhoAnswers() {
  const players = game.users.filter((user) => user.active && !user.isGM);
  const replies = players.map(async ({ id }) => ({ id, reply: await askPeers({ type: "echo" }, [id]) }));
  const { id, reply } = await Promise.race(players.length ? replies : [{ id: "", reply: null }]);
  return reply && { id, sender: reply.sender };
}
