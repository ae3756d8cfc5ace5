// The speed slider, the population chart, the slider over it, and the field that goes to a generation.

import { send, sent } from "./connection.js";
import { byId, canvas, setAttribute, setText } from "./dom.js";
import { fitted } from "./figures.js";
import { attempt, dismiss } from "./notice.js";

/** @import {Chart, Status} from "./protocol.js" */

const slider = byId("timeline", HTMLInputElement);
const speedSlider = byId("speed", HTMLInputElement);
export const generationField = byId("generation", HTMLInputElement);
/** The slider has a stop for each generation, up to this many, which is more than it has pixels. */
const maxStops = 1000n;

let first = 0n;
let length = 0n;
let generation = 0n;
let label = "";
let typed = false;
/** Frames do not move the slider while the user holds it. */
let held = false;
/** The number of the last command from a slider. A frame from before that command would move the slider back. */
let lastSlide = 0;

export function watchTimeline() {
  slider.addEventListener("pointerdown", () => {
    held = true;
    attempt(() => send("pause"));
  });
  for (const type of ["pointerup", "pointercancel"]) {
    addEventListener(type, () => {
      held = false;
    });
  }
  slider.addEventListener("input", () => {
    const stop = scaled(BigInt(slider.value), length, BigInt(slider.max));
    slide("go", { text: String(first + stop) });
  });
  speedSlider.addEventListener("input", () => slide("speed", { speed: speedSlider.valueAsNumber }));
  generationField.addEventListener("focus", () => {
    generationField.value = generation.toLocaleString("en");
    generationField.select();
  });
  generationField.addEventListener("input", () => {
    typed = true;
  });
  generationField.addEventListener("blur", () => {
    typed = false;
    generationField.value = label;
  });
  generationField.addEventListener("keydown", ({ key }) => key === "Escape" && canvas.focus());
  byId("go-form", HTMLFormElement).addEventListener("submit", (event) => {
    event.preventDefault();
    attempt(goToTyped);
  });
}

/** Leaves the field at once, so that the next keys reach the board, and returns to it if the text is refused. */
async function goToTyped() {
  // Only typed text is sent, because a playing pattern has moved on since the field was filled.
  const text = typed ? generationField.value.trim() : undefined;
  dismiss();
  canvas.focus();
  try {
    if (text !== undefined) await send("go", { text });
  } catch (error) {
    generationField.focus();
    generationField.value = text ?? "";
    typed = true;
    throw error;
  }
}

/**
 * @param {string} name
 * @param {object} details
 */
function slide(name, details) {
  attempt(() => send(name, details));
  lastSlide = sent();
}

/**
 * Returns value × to ÷ from. It rounds to the nearest, so that a stop of the slider gives a
 * generation that gives the same stop again.
 * @param {bigint} value
 * @param {bigint} to
 * @param {bigint} from
 */
const scaled = (value, to, from) => (from === 0n ? 0n : (value * to + from / 2n) / from);

/** @param {Status} status */
export function updateTimeline(status) {
  generation = BigInt(status.generation);
  label = fitted(status.labels.generation);
  if (document.activeElement !== generationField && generationField.value !== label) generationField.value = label;
  if (status.chart) drawChart(status.chart);
  setText("speed-label", status.labels.speed);
  setAttribute(speedSlider, "max", String(status.topSpeed));
  setAttribute(speedSlider, "aria-valuetext", status.labels.speed);
  first = BigInt(status.first);
  length = BigInt(status.furthest) - first;
  if (status.done < lastSlide) return;
  speedSlider.value = String(status.speed);
  if (held || status.seeking) return;
  const stops = length === 0n ? 1n : length < maxStops ? length : maxStops;
  setAttribute(slider, "max", String(stops));
  slider.value = String(scaled(generation - first, stops, length));
  setAttribute(slider, "aria-valuetext", `generation ${label}`);
}

/** @param {Chart} chart */
function drawChart({ lines, highest }) {
  setAttribute(byId("chart-line", SVGPathElement), "d", lines.map((line) => `M${line.join(" ")}`).join(""));
  setAttribute(byId("chart-area", SVGPathElement), "d", lines.map((line) => `M${line[0]} 0 ${line.join(" ")}V0Z`).join(""));
  // A line with no width is drawn as a dot.
  const dots = lines.filter((line) => line[0] === line.at(-2));
  setAttribute(byId("chart-dots", SVGPathElement), "d", dots.map((line) => `M${line.at(-2)} ${line.at(-1)}h0`).join(""));
  setText("peak", `highest seen ${fitted(highest)}`);
}
