// The tools: drawing strokes, and making and moving a selection.

import { repaint } from "./board.js";
import { send } from "./connection.js";
import { canvas, setAttribute } from "./dom.js";
import { attempt, tell } from "./notice.js";
import { stateAt } from "./picture.js";
import { contains, span, toWire } from "./projection.js";
import { scene } from "./scene.js";
import { preference } from "./stored.js";

/** @import {Cell, Rect} from "./projection.js" */
/** @import {Stroke, Tool} from "./scene.js" */

/**
 * A drag with a tool, from the press to the release.
 * @typedef {object} Drag
 * @property {(cell: Cell) => void} move
 * @property {() => void} end
 * @property {() => void} cancel
 */

/** A stroke is sent in parts of about so many cells, so that each is within maxMessage in connection.js. */
const maxStroke = 10000;

const chosenTool = preference("sessionStorage", "tool");
export const lastTool = () => /** @type {Tool} */ (chosenTool.get() || "pan");

/** @param {Tool} tool */
export function choose(tool) {
  scene.tool = tool;
  canvas.dataset.tool = tool;
  chosenTool.set(tool);
  for (const button of document.querySelectorAll("#tools [aria-pressed]")) {
    setAttribute(button, "aria-pressed", button.getAttribute("data-action") === tool);
  }
}

/**
 * Begins a stroke. As in Golly, one that starts on a cell in the state that it would draw erases.
 * @param {Cell} start
 * @returns {Drag | undefined}
 */
export function beginStroke(start) {
  const { x, y, scale } = scene.projection;
  if (scale > 0) {
    tell("Zoom in to draw.");
    return undefined;
  }
  attempt(() => send("pause"));
  const erases = scene.tool === "erase" || stateAt(Number(start.x - x), Number(start.y - y)) === scene.pen;
  const state = erases ? 0 : scene.pen;
  /** @type {Stroke} */
  let stroke = { state, cells: [start] };
  let last = start;
  scene.strokes.add(stroke);
  repaint();
  return {
    move(cell) {
      stroke.cells.push(...line(last, cell));
      last = cell;
      if (stroke.cells.length > maxStroke) {
        commit(stroke);
        stroke = { state, cells: [cell] };
        scene.strokes.add(stroke);
      }
      repaint();
    },
    end: () => commit(stroke),
    cancel: () => forget(stroke),
  };
}

/** @param {Stroke} stroke */
function commit(stroke) {
  const { state, cells } = stroke;
  const [start] = cells;
  const offsets = cells.map(({ x, y }) => [Number(x - start.x), Number(y - start.y)]);
  attempt(() => send(state > 0 ? "draw" : "erase", { ...toWire(start), offsets, state }).finally(() => forget(stroke)));
}

/** @param {Stroke} stroke */
function forget(stroke) {
  scene.strokes.delete(stroke);
  repaint();
}

/**
 * Returns the cells on the line between two cells, without the first. It returns none if they are
 * very far apart, as after zooming out in the middle of a stroke.
 * @param {Cell} from
 * @param {Cell} to
 */
function line(from, to) {
  const [dx, dy] = [Number(to.x - from.x), Number(to.y - from.y)];
  const length = Math.max(Math.abs(dx), Math.abs(dy));
  return Array.from({ length: length > maxStroke / 2 ? 0 : length }, (_, i) => ({
    x: from.x + BigInt(Math.round((dx * (i + 1)) / length)),
    y: from.y + BigInt(Math.round((dy * (i + 1)) / length)),
  }));
}

/**
 * Begins to drag out a selection, or to move the selection if the cell is inside it.
 * A click without a drag deselects.
 * @param {Cell} start
 * @returns {Drag}
 */
export function beginSelection(start) {
  const held = scene.selection && contains(scene.selection, start) ? scene.selection : undefined;
  return {
    move({ x, y }) {
      if (!scene.draft && x === start.x && y === start.y) return;
      scene.draft = held ? { ...held, x: held.x + x - start.x, y: held.y + y - start.y } : span(start, { x, y });
      repaint();
    },
    end() {
      const { draft } = scene;
      if (!draft) attempt(() => send("deselect"));
      else if (held) propose(draft, "move", toWire({ x: draft.x - held.x, y: draft.y - held.y }));
      else select(draft);
    },
    cancel() {
      scene.draft = undefined;
      repaint();
    },
  };
}

/** @param {Rect} rect */
export function select(rect) {
  propose(rect, "select", toWire(rect));
}

/**
 * Shows a selection until the backend has answered the command that makes it.
 * @param {Rect} draft
 * @param {string} command
 * @param {object} details
 */
function propose(draft, command, details) {
  scene.draft = draft;
  repaint();
  attempt(() =>
    send(command, details).finally(() => {
      if (scene.draft === draft) scene.draft = undefined;
      repaint();
    }),
  );
}
