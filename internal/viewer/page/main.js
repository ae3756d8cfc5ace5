// Starts the page. The pattern, its history and the camera all live in the
// server: this side shows frames and sends commands, so a reload loses nothing.
//
// link.js is the connection and protocol.js its messages. scene.js holds what is on the
// board, and board.js draws it. Most other files each handle one control or kind of input.

import { watchControls } from "./actions.js";
import { repaint } from "./board.js";
import { adopt, resize } from "./camera.js";
import { watchCatalog } from "./catalog.js";
import { watchClipboard } from "./clipboard.js";
import { watchDialogs } from "./dialogs.js";
import { canvas, setText, show } from "./dom.js";
import { choose } from "./edit.js";
import { watchFiles } from "./files.js";
import { watchKeys } from "./keys.js";
import { connect } from "./link.js";
import { updatePanel } from "./panel.js";
import { receive } from "./picture.js";
import { watchPointer } from "./pointer.js";
import { parseRect } from "./projection.js";
import { updateReadout } from "./readout.js";
import { scene } from "./scene.js";
import { watchTheme } from "./theme.js";
import { updateTimeline, watchTimeline } from "./timeline.js";

/** @import {Status} from "./protocol.js" */
/** @import {Tool} from "./scene.js" */

// The server has set a cookie, so the token can leave the address bar and the browser's history.
history.replaceState(null, "", "/");

watchTheme();
watchControls();
watchKeys();
watchPointer();
watchClipboard();
watchFiles();
watchDialogs();
watchCatalog();
watchTimeline();
addEventListener("resize", resize);
choose(/** @type {Tool} */ (sessionStorage.getItem("tool") ?? "pan"));
canvas.focus();
resize();

/** The least time between two updates of the controls while the pattern plays, in milliseconds. */
const controlsInterval = 50;
/** @type {Status | undefined} the status that the controls show */
let reported;
/** @type {Status | undefined} a later status, which waits for the timer */
let unreported;
let controlsTimer = 0;

/**
 * Updates the controls, but during playback only once in each controlsInterval. Nobody can read
 * sixty numbers a second, and laying them out is much of a frame's work.
 * @param {Status} status
 */
function report(status) {
  status.chart ??= unreported?.chart;
  unreported = status;
  if (controlsTimer && status.playing && status.done === reported?.done) return;
  [reported, unreported] = [status, undefined];
  clearTimeout(controlsTimer);
  controlsTimer = setTimeout(() => {
    controlsTimer = 0;
    if (unreported) report(unreported);
  }, controlsInterval);
  updateReadout(status);
  updateTimeline(status);
  updatePanel(status);
}

connect({
  connection(trouble) {
    show("offline", trouble !== undefined);
    if (trouble) setText("offline", `No connection: ${trouble}`);
    else resize();
  },
  frame(status, picture) {
    if (status.picture) receive(picture, status.view.width, status.view.height);
    scene.selection = status.selection && parseRect(status.selection);
    scene.grid = status.grid && parseRect(status.grid);
    adopt(status);
    repaint();
    report(status);
  },
});
