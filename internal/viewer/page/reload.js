// Keeps the static site's backend over a reload, which would otherwise end it with all that it
// knows. A snapshot is stored in the tab's entry of the browser's history. Unlike the other
// kinds of storage, that belongs to one tab or frame, holds megabytes and goes away with the tab.

import { request } from "./connection.js";
import { warn } from "./notice.js";

/** @import {Status} from "./protocol.js" */

/** The least time between two snapshots, in milliseconds. Safari allows 100 in 30 seconds. */
const interval = 400;
/** Storing takes at most one part in so many of the time. */
const restPerWork = 8;

/** @type {Status | undefined} */
let latest;
/** A summary of the status at the last try to store. */
let tried = "";
let storedRevision = 0;
let storing = false;
let failed = false;

export function watchReloads() {
  // Following a link or going back makes another entry of the history the present one.
  addEventListener("popstate", () => {
    tried = "";
    if (latest) keep(latest);
  });
  addEventListener("beforeunload", (event) => {
    if (latest?.canUndo && latest.revision !== storedRevision) event.preventDefault();
  });
}

/**
 * Stores a snapshot, now or soon, if anything in it has changed.
 * @param {Status} status
 */
export function keep(status) {
  latest = status;
  const { revision, generation, view, selection, speed, playing, following, seeking } = status;
  const summary = JSON.stringify([revision, generation, view, selection, speed, playing, following, seeking]);
  document.body.classList.toggle("unstored", storing || summary !== tried);
  if (storing || summary === tried) return;
  tried = summary;
  store(revision);
}

/** @param {number} revision */
async function store(revision) {
  storing = true;
  const start = performance.now();
  try {
    const { body } = await request("snapshot");
    history.replaceState({ snapshot: await body.arrayBuffer() }, "");
    storedRevision = revision;
    failed = false;
  } catch {
    if (!failed) warn("This pattern could not be kept for a reload: it may be too large. Save it before you leave.");
    failed = true;
  }
  await new Promise((resolve) => setTimeout(resolve, Math.max(interval, restPerWork * (performance.now() - start))));
  storing = false;
  if (latest) keep(latest);
}
