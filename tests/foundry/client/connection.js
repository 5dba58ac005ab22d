// The socket to the stand-in's server.

import { only, strict } from "./core.js";

export const userId = new URLSearchParams(location.search).get("user") ?? "gm";

const socket = new WebSocket(`${location.origin.replace("http", "ws")}/socket?user=${userId}`);
const handlers = new Map();
const early = [];
const tickets = new Map();
let lastTicket = 0;
let listening = false;

export const world = await new Promise((resolve) => {
  socket.onmessage = ({ data }) => {
    const frame = JSON.parse(data);
    if (frame.kind === "world") resolve(frame);
    else if (listening) dispatch(frame);
    else early.push(frame);
  };
});

export const quirk = (name) => world.quirks.includes(name);
export const onFrame = (kind, handler) => handlers.set(kind, [...(handlers.get(kind) ?? []), handler]);

export function startListening() {
  listening = true;
  early.forEach(dispatch);
}

function dispatch(frame) {
  if (frame.kind === "reply") tickets.get(frame.ticket)(frame);
  for (const handler of handlers.get(frame.kind) ?? []) handler(frame);
}

export async function request(frame) {
  const ticket = ++lastTicket;
  socket.send(JSON.stringify({ ...frame, ticket }));
  const reply = await new Promise((resolve) => tickets.set(ticket, resolve));
  if (reply.error) throw new Error(reply.error);
  return reply.uuid;
}

export const moduleSocket = strict("game.socket", {
  emit(event, payload, options = {}) {
    socket.send(JSON.stringify({ kind: "emit", event, payload, ...only("emit options", options, ["recipients"]) }));
  },
  on(event, listener) {
    onFrame("emit", (frame) => frame.event === event && listener(frame.payload, frame.sender ?? undefined));
  },
});
