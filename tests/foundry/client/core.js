// Hooks, small helpers, and the rule that whatever the stand-in does not model throws.

const unmodelled = (name, key) => {
  if (typeof key === "symbol" || key === "then" || key === "toJSON") return undefined;
  throw new Error(`The stand-in does not model ${name}.${key}`);
};

export const strict = (name, object) =>
  new Proxy(object, {
    get: (target, key, receiver) => (key in target ? Reflect.get(target, key, receiver) : unmodelled(name, key)),
  });

/** A base class whose instances throw on a property that they lack. */
export class Strict {}
Object.setPrototypeOf(Strict.prototype, strict("this object", {}));

export function only(name, object, keys) {
  for (const key of Object.keys(object)) if (!keys.includes(key)) unmodelled(name, key);
  return object;
}

/** What tests may look at. The module never sees it. */
export const witness = {
  animations: [],
  flights: [],
  sounds: [],
  announced: [],
  notices: [],
  stockRolls: [],
  missingWords: [],
  hooks: [],
  clipboard: "",
};

const listeners = new Map();
let lastHook = 0;
const listening = (name) => [...(listeners.get(name)?.values() ?? [])];

export const Hooks = strict("Hooks", {
  on(name, listener) {
    listeners.set(name, (listeners.get(name) ?? new Map()).set(++lastHook, listener));
    return lastHook;
  },
  once(name, listener) {
    const id = Hooks.on(name, (...args) => {
      Hooks.off(name, id);
      return listener(...args);
    });
  },
  off: (name, id) => listeners.get(name)?.delete(id),
  call: (name, ...args) => listening(name).every((listener) => listener(...args) !== false),
  callAll(name, ...args) {
    if (name.startsWith("rollwarden.")) witness.hooks.push([name, ...args]);
    for (const listener of listening(name)) listener(...args);
  },
});

export const escapeHTML = (text) => String(text).replace(/[&<>"']/g, (mark) => `&#${mark.charCodeAt(0)};`);

export function getProperty(object, path) {
  let found = object;
  for (const key of path.split(".")) {
    if (!found || typeof found !== "object" || !(key in found)) return undefined;
    found = found[key];
  }
  return found;
}

export function setProperty(object, path, value) {
  const keys = path.split(".");
  keys.slice(0, -1).reduce((holder, key) => (holder[key] ??= {}), object)[keys.at(-1)] = value;
}

export function expandObject(object) {
  const expanded = {};
  for (const [path, value] of Object.entries(object)) setProperty(expanded, path, structuredClone(value));
  return expanded;
}

export function randomID(length = 16) {
  const letters = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789";
  return Array.from(crypto.getRandomValues(new Uint32Array(length)), (n) => letters[n % letters.length]).join("");
}

export function fromHTML(html) {
  const template = document.createElement("template");
  template.innerHTML = html.trim();
  return document.adoptNode(template.content.firstElementChild);
}
