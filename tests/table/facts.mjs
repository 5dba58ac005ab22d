// The module's own reading of sheets, for tests with no browser. Each line in is a world; each line out is its facts.

import { createInterface } from "node:readline";

// The stand-in's documents expect a page, whose socket brings a world.
globalThis.location = new URL("http://localhost/");
globalThis.HTMLElement = class {};
globalThis.customElements = { define() {} };
globalThis.WebSocket = class {
  set onmessage(listener) {
    listener({ data: JSON.stringify({ kind: "world", documents: {}, active: [], quirks: [] }) });
  }
};
const { getProperty } = await import("../foundry/client/core.js");
const standIn = await import("../foundry/client/documents.js");
const { Actor, Item, TokenDocument, CONST, collection, documents, fromUuidSync, keep, scenes } = standIn;
const { factsAbout, gearOf } = await import("../../module/rollwarden/scripts/sheets/facts.js");
Object.assign(globalThis, { Actor, Item, TokenDocument, CONST, foundry: { utils: { fromUuidSync, getProperty } } });
Object.assign(globalThis, { game: { users: collection("User"), scenes }, canvas: undefined });

for await (const line of createInterface(process.stdin)) {
  const { sheets, handout, uuids, item } = JSON.parse(line);
  documents.clear();
  for (const [uuid, source] of Object.entries(sheets)) keep(uuid, source);
  console.log(JSON.stringify({ ...factsAbout(handout, uuids, { item }), gear: gearOf(handout, uuids) }));
}
