/** Making something new hard to miss, in a pocket or face down on the table. */

import { wanting } from "./state.js";

/** @type {Set<string>} */
const known = new Set();
/** @type {AudioContext | undefined} */
let audio;

/** A browser lets a page make a sound only once it has been touched. */
export function listenForATouch() {
  addEventListener("click", () => {
    audio ??= new AudioContext();
    audio.resume();
  });
}

/** @returns {string | undefined} The latest call on which something has come to wait since this was last called. */
export function stirForWhatIsNew() {
  const wants = wanting().flatMap(([call, { waiting }]) =>
    waiting.flatMap(({ stirs, key }) => (stirs ? `${call} ${key}` : [])),
  );
  const [fresh] =
    wants
      .filter((want) => !known.has(want))
      .pop()
      ?.split(" ") ?? [];
  known.clear();
  for (const want of wants) known.add(want);
  document.title = wants.length ? `(${wanting().length}) Rollwarden` : "Rollwarden";
  if (fresh && audio) {
    audio.resume(); // locking an iPhone interrupts it
    navigator.vibrate?.([120, 60, 120]);
    chime(audio);
  }
  return fresh;
}

/** @param {AudioContext} context */
function chime(context) {
  const [tone, volume, start] = [context.createOscillator(), context.createGain(), context.currentTime];
  tone.frequency.setValueAtTime(660, start).setValueAtTime(880, start + 0.12);
  volume.gain.setValueAtTime(0.15, start).exponentialRampToValueAtTime(0.001, start + 0.45);
  tone.connect(volume).connect(context.destination);
  tone.start();
  tone.stop(start + 0.45);
}
