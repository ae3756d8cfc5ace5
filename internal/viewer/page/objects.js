// Identify's list of objects, in which a click shows an object on the board.

import { repaint } from "./board.js";
import { send } from "./connection.js";
import { byId, make, setText, show } from "./dom.js";
import { attempt } from "./notice.js";
import { parseRect } from "./projection.js";
import { scene } from "./scene.js";

/** @import {ObjectKind, ObjectList, Status} from "./protocol.js" */

/** The generation in which the marked object lies. */
let markedAt = "";

/** @param {ObjectList} [list] */
export function listObjects(list) {
  unmark();
  show("objects", list !== undefined);
  setText("objects-title", list?.title ?? "");
  byId("object-kinds", HTMLElement).replaceChildren(...(list?.kinds.map((kind) => button(kind, list.generation)) ?? []));
}

/**
 * Returns a button that shows the next object of its kind at each click.
 * @param {ObjectKind} kind
 * @param {string} generation
 */
function button({ name, count, places }, generation) {
  const total = count.toLocaleString("en");
  const element = make("button", name, make("small", total));
  Object.assign(element, { type: "button", className: "outlined", title: count > 1 ? "Show the next one" : "Show it" });
  let next = 0;
  element.addEventListener("click", () =>
    attempt(async () => {
      const place = places[next];
      const position = `${name} ${next + 1} of ${total}`;
      next = (next + 1) % places.length;
      await send("show", { ...place, text: generation });
      const { x, y, width, height } = parseRect(place);
      scene.marked = { x: x - 1n, y: y - 1n, width: width + 2n, height: height + 2n };
      markedAt = generation;
      setText("objects-position", position);
      repaint();
    }),
  );
  return element;
}

/**
 * Takes the mark away once the pattern has moved on.
 * @param {Status} status
 */
export function updateObjects(status) {
  if (scene.marked && !status.seeking && status.generation !== markedAt) unmark();
}

function unmark() {
  scene.marked = undefined;
  setText("objects-position", "");
  repaint();
}
