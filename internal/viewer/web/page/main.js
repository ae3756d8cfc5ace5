// Starts the page. The pattern, its history and the camera all live in the
// server: this side shows frames and sends commands, so a reload loses nothing.

import { watchControls } from "./actions.js";
import { repaint } from "./board.js";
import { adopt, resize } from "./camera.js";
import { watchCatalog } from "./catalog.js";
import { watchClipboard } from "./clipboard.js";
import { watchDialogs } from "./dialogs.js";
import { canvas, show } from "./dom.js";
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

/** @import {Tool} from "./scene.js" */

// The cookie has taken over from the token, which is better kept out of sight.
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

connect({
  connection(connected) {
    show("offline", !connected);
    if (connected) resize();
  },
  frame(status, picture) {
    if (status.picture) receive(picture, status.view.width, status.view.height);
    scene.selection = status.selection && parseRect(status.selection);
    scene.grid = status.grid && parseRect(status.grid);
    adopt(status);
    repaint();
    updateReadout(status);
    updateTimeline(status);
    updatePanel(status);
  },
});
