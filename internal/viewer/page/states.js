// Rules with more than two states: the picker of the state to draw, and the switch for the envelope.

import { restyle } from "./board.js";
import { send } from "./connection.js";
import { byId, make, setText, show } from "./dom.js";
import { choose } from "./edit.js";
import { dismiss, tell } from "./notice.js";
import { scene } from "./scene.js";

/** @import {StateStyle} from "./protocol.js" */

const swatches = byId("swatches", HTMLElement);

/**
 * Takes on the states of another rule.
 * @param {StateStyle[]} states
 */
export function adoptStates(states) {
  scene.states = states;
  restyle();
  swatches.replaceChildren(...states.map(swatch).slice(1));
  show("pens", states.length > 2);
  setPen(scene.pen < states.length ? scene.pen : 1);
}

/**
 * Returns the radio button of a state. A group of those is one stop for Tab, even with 255 states.
 * @param {StateStyle} style
 * @param {number} state
 */
function swatch({ name, light, dark }, state) {
  const button = Object.assign(make("input"), { type: "radio", name: "pen", value: String(state), title: name, ariaLabel: name });
  button.style.setProperty("--swatch", light ? `light-dark(${light}, ${dark})` : "var(--cell)");
  button.addEventListener("change", () => setPen(state));
  return button;
}

/** @param {number} state */
function setPen(state) {
  scene.pen = state;
  setText("pen-name", scene.states[state].name);
  const button = swatches.querySelectorAll("input")[state - 1];
  button.checked = true;
  button.scrollIntoView({ block: "nearest", inline: "nearest" });
}

/**
 * Starts drawing in the next or the previous state, of all but 0.
 * @param {1 | -1} step
 */
export function nextPen(step) {
  const pens = scene.states.length - 1;
  choose("draw");
  setPen(1 + ((scene.pen - 1 + step + pens) % pens));
}

export async function toggleEnvelope() {
  const { envelope, generation, first } = await send("envelope");
  if (!envelope) tell("The envelope and all other marks are removed.");
  else if (generation === first) dismiss();
  else tell("The envelope is recorded from this generation on.", { label: "Reset", run: () => send("reset") });
}
