// Keeps the controls and labels in step with the backend.

import { largeCell } from "./board.js";
import { byId, setAttribute, setText, show } from "./dom.js";
import { fitted, short } from "./figures.js";
import { complain } from "./notice.js";
import { isBlank } from "./picture.js";
import { scene } from "./scene.js";

/** @import {Status} from "./protocol.js" */

const element = (/** @type {string} */ id) => byId(id, HTMLElement);
/** @type {string | undefined} */
let stopped;
let cellSeen = false;

/** @param {Status} status */
export function updateReadout(status) {
  const name = status.name || "Untitled";
  setText("name", name);
  if (document.title !== `${name} · Boundless Life`) document.title = `${name} · Boundless Life`;
  setText("rule", status.rule);
  setText("population", fitted(status.labels.population));
  setText("zoom", zoomLabel(scene.projection.zoom));

  setAttribute(element("play"), "aria-label", status.playing ? "Pause" : status.work ? "Cancel" : "Play");
  setAttribute(element("follow"), "aria-pressed", status.following);
  setAttribute(element("envelope"), "aria-pressed", status.envelope);
  setAttribute(element("undo"), "aria-disabled", !status.canUndo);
  setAttribute(element("redo"), "aria-disabled", !status.canRedo);
  setAttribute(element("back"), "aria-disabled", status.generation === status.first);

  show("selection", status.selection !== undefined);
  if (scene.selection) setText("selection-size", `${short(scene.selection.width)} × ${short(scene.selection.height)}`);

  show("lost", isBlank() && status.labels.population !== "0");

  show("work", status.work !== undefined);
  if (status.work) {
    setText("work-label", `Going to ${status.work.target}`);
    byId("work-progress", HTMLProgressElement).value = status.work.progress;
    setText("work-percent", `${(100 * status.work.progress).toFixed(1)}%`);
  }

  show("cell", status.cell !== undefined);
  cellSeen ||= status.cell !== undefined;
  show("hint", !cellSeen && !isBlank() && scene.projection.cellSize >= largeCell);
  if (status.cell) {
    setText("cell-place", status.cell.place);
    setText("cell-state", status.cell.state);
    setText("cell-fate", status.cell.fate);
  }

  if (status.stopped && status.stopped !== stopped) complain(status.stopped);
  stopped = status.stopped;
}

/**
 * Returns the ratio of pixels to cells, as in 16:1 and 1:2¹⁰⁰.
 * @param {number} zoom
 */
function zoomLabel(zoom) {
  const ratio = 2 ** Math.abs(zoom);
  if (ratio > 999) return `1:2${superscript(Math.round(-zoom))}`;
  const rounded = Number(ratio.toFixed(ratio < 10 ? 1 : 0));
  return zoom >= 0 ? `${rounded}:1` : `1:${rounded}`;
}

/** @param {number} whole */
const superscript = (whole) => String(whole).replace(/\d/g, (digit) => "⁰¹²³⁴⁵⁶⁷⁸⁹"[Number(digit)]);
