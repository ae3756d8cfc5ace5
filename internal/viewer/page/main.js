// Starts the page. The pattern, its history and the camera all live in the backend, which
// is written in Go: this side shows frames and sends commands.
//
// connection.js reaches the backend, and protocol.js describes its messages. scene.js holds what is
// on the board, and board.js draws it. Most other files each handle one control or kind of input.

import { watchControls } from "./actions.js";
import { repaint } from "./board.js";
import { adopt, resize } from "./camera.js";
import { watchCatalog } from "./catalog.js";
import { watchClipboard } from "./clipboard.js";
import { connect, request, send, standalone } from "./connection.js";
import { watchDialogs } from "./dialogs.js";
import { canvas, setText, show } from "./dom.js";
import { choose, lastTool } from "./edit.js";
import { watchFiles } from "./files.js";
import { embedded } from "./fragment.js";
import { watchKeys } from "./keys.js";
import { openLink, watchLinks } from "./links.js";
import { attempt, complain } from "./notice.js";
import { updateObjects } from "./objects.js";
import { updatePanel } from "./panel.js";
import { receive } from "./picture.js";
import { watchPointer } from "./pointer.js";
import { parseRect } from "./projection.js";
import { updateReadout } from "./readout.js";
import { keep, watchReloads } from "./reload.js";
import { scene } from "./scene.js";
import { adoptStates } from "./states.js";
import { watchTheme } from "./theme.js";
import { updateTimeline, watchTimeline } from "./timeline.js";

/** @import {Status} from "./protocol.js" */

// The end-to-end tests and the benchmark reach the page through this, since the site's modules are bundled.
Object.assign(window, { life: { scene, send, request } });

document.body.classList.toggle("embedded", embedded);
watchTheme();
watchControls();
watchKeys();
watchPointer();
watchTimeline();
watchLinks();
choose(embedded ? "pan" : lastTool());
if (!embedded) {
  watchClipboard();
  watchFiles();
  watchDialogs();
  watchCatalog();
  canvas.focus();
}
const keepsSnapshots = standalone && !embedded;
if (keepsSnapshots) watchReloads();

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
  updateObjects(status);
  if (keepsSnapshots) keep(status);
}

/** @type {Promise<void> | undefined} */
let linkOpened;

connect({
  async connection(trouble) {
    show("offline", trouble !== undefined);
    setText("offline", trouble ?? "");
    if (trouble) return show("loading", false);
    // Frames start once the backend knows the window's size, so the first one shows the link.
    linkOpened ??= attempt(openLink);
    await linkOpened;
    addEventListener("resize", resize);
    resize();
  },
  restarted: complain,
  frame(status, picture) {
    show("loading", false);
    if (status.states) adoptStates(status.states);
    if (status.picture) receive(picture, status.view);
    scene.selection = status.selection && parseRect(status.selection);
    scene.grid = status.grid && parseRect(status.grid);
    adopt(status);
    repaint();
    report(status);
  },
});
