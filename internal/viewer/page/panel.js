// The side panel: information about the pattern, or Identify's answer.

import { requestJSON } from "./connection.js";
import { byId, make, setText, show } from "./dom.js";
import { explain } from "./notice.js";
import { listObjects } from "./objects.js";

/** @import {Report, Status} from "./protocol.js" */
/** @typedef {"about" | "identify"} Kind */

/** @type {Kind | undefined} */
let showing;
/** @type {AbortController | undefined} the request under way */
let loading;
/** A summary of the edits and the selection, and the generation, to notice when they change. */
let subject = "";
let generation = "";
/** Whether they have changed since the panel's content was asked for. */
let outdated = false;

/** @param {Kind} kind */
export function togglePanel(kind) {
  if (showing === kind && !(kind === "identify" && outdated)) closePanel();
  else openPanel(kind);
}

/** @param {Kind} kind */
export function openPanel(kind) {
  showing = kind;
  fill({ title: kind === "identify" ? "Identifying…" : "Information", rows: [] });
  show("panel", true);
  load(kind);
}

/** Closes the panel, which cancels Identify, and returns whether it was open. */
export function closePanel() {
  const wasOpen = showing !== undefined;
  showing = undefined;
  loading?.abort();
  listObjects();
  show("panel", false);
  return wasOpen;
}

/**
 * Asks again after an edit, after going back or forward past one, and when the selection changes. Running
 * alone does not make Identify's answer untrue, and Identify can take long, so it then shows a button instead.
 * @param {Status} status
 */
export function updatePanel(status) {
  const now = JSON.stringify([status.session, status.revision, status.origin, status.selection]);
  const edited = now !== subject;
  outdated ||= edited || status.generation !== generation;
  subject = now;
  generation = status.generation;
  if (showing === "identify" && edited) openPanel(showing);
  if (showing === "about" && outdated && !loading) load(showing);
  show("identify-again", showing === "identify" && outdated && !loading);
}

/** @param {Kind} kind */
async function load(kind) {
  loading?.abort();
  const mine = new AbortController();
  loading = mine;
  outdated = false;
  show("identify-again", false);
  show("panel-wait", kind === "identify");
  try {
    const report = await requestJSON(kind, { signal: mine.signal });
    if (!mine.signal.aborted) fill(report);
  } catch (error) {
    if (!mine.signal.aborted) fill({ title: "No answer", summary: explain(error), rows: [] });
  }
  if (loading !== mine) return;
  show("panel-wait", false);
  // The pause keeps a playing pattern to at most four requests a second.
  setTimeout(() => {
    if (loading !== mine) return;
    loading = undefined;
    if (showing === "about" && outdated) load(showing);
    show("identify-again", showing === "identify" && outdated);
  }, 250);
}

/** @param {Report} report */
function fill({ title, summary = "", rows, notes = "", objects }) {
  setText("panel-title", title);
  setText("panel-summary", summary);
  setText("panel-notes", notes);
  listObjects(objects);
  byId("panel-rows", HTMLElement).replaceChildren(...rows.flatMap(([name, value]) => [make("dt", name), make("dd", value)]));
}
