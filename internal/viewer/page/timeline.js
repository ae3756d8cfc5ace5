// The population chart, the slider over it, and the field that goes to a generation.

import { byId, canvas, setAttribute, setText } from "./dom.js";
import { fitted } from "./figures.js";
import { send } from "./link.js";
import { attempt, dismiss } from "./notice.js";

/** @import {Chart, Status} from "./protocol.js" */

const slider = byId("timeline", HTMLInputElement);
export const generationField = byId("generation", HTMLInputElement);
/** The slider has a stop for each generation, up to this many, which is more than it has pixels. */
const maxStops = 1000n;

let first = 0n;
let length = 0n;
let label = "";
let typed = false;
/** Frames do not move the slider while the user holds it, or while one of its commands is unanswered. */
let held = false;
let seeks = 0;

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
  slider.addEventListener("input", async () => {
    seeks++;
    await attempt(() => send("go", { text: String(first + (length * BigInt(slider.value)) / BigInt(slider.max)) }));
    seeks--;
  });
  generationField.addEventListener("focus", () => generationField.select());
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
    attempt(async () => {
      // Only typed text is sent, because the label of a huge generation is rounded.
      if (typed) await send("go", { text: generationField.value.trim() });
      dismiss();
      canvas.focus();
    });
  });
}

/** @param {Status} status */
export function updateTimeline(status) {
  label = fitted(status.labels.generation);
  if (document.activeElement !== generationField && generationField.value !== label) generationField.value = label;
  if (status.chart) drawChart(status.chart);
  first = BigInt(status.first);
  length = BigInt(status.furthest) - first;
  if (held || seeks > 0 || status.seeking) return;
  const stops = length === 0n ? 1n : length < maxStops ? length : maxStops;
  setAttribute(slider, "max", String(stops));
  slider.value = length === 0n ? "0" : String(((BigInt(status.generation) - first) * stops + length / 2n) / length);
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
