import assert from "node:assert/strict";
import test from "node:test";
import { likelyCauses } from "../../module/rollwarden/scripts/bridge/diagnosis.js";

test("the likely causes depend on the page and the address", () => {
  for (const [page, address, causes] of [
    ["http://localhost:30000", "ws://localhost:30020", "NotRunning OtherMachine"],
    ["https://game.example", "ws://localhost:30020", "NotRunning OtherMachine LocalNetwork Brave Safari"],
    ["https://game.example", "ws://pi.local:30020", "MixedContent"],
    ["https://game.example", "wss://game.example/rollwarden", "NotRunning Proxy Certificate"],
    ["http://game.example", "ws://127.0.0.1:30020", "NotRunning OtherMachine InsecurePage Brave"],
    ["http://game.example", "ws://game.example:30020", "NotRunning Host"],
    ["http://localhost:30000", "wss://localhost:30020", "NoTLS NotRunning"],
  ]) {
    assert.equal(likelyCauses(page, address).join(" "), causes);
  }
});
