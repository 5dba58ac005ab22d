// libWrapper's order of calling: wrappers, then mixed ones, and last an override in place of the original.
import { strict } from "./core.js";

export function playLibWrapper() {
  const chains = new Map();
  const register = (_package, target, wrapper, type) => {
    const [path, name] = [target.slice(0, target.lastIndexOf(".")), target.split(".").at(-1)];
    const holder = path.split(".").reduce((owner, name) => owner[name], globalThis);
    if (!chains.has(target)) {
      const chain = { WRAPPER: [], MIXED: [], OVERRIDE: [holder[name]] };
      chains.set(target, chain);
      holder[name] = function (...given) {
        const wrappers = [...chain.WRAPPER, ...chain.MIXED];
        const from =
          (place) =>
          (...passed) =>
            wrappers[place]
              ? wrappers[place].call(this, from(place + 1), ...passed)
              : chain.OVERRIDE.at(-1).apply(this, passed);
        return from(0)(...given);
      };
    }
    chains.get(target)[type].push(wrapper);
  };
  globalThis.libWrapper = strict("libWrapper", { register });
}
