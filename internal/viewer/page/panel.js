// The side panel: information about the pattern, or Identify's answer.

import { byId, make, setText, show } from "./dom.js";
import { request } from "./link.js";

/** @import {Report, Status} from "./protocol.js" */
/** @typedef {"about" | "identify"} Kind */

/** @type {Kind | undefined} */
let showing;
/** @type {AbortController | undefined} the request under way */
let loading;
/** A summary of the pattern and the selection, to notice when they change. */
let subject = "";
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
  show("panel", false);
  return wasOpen;
}

/**
 * Reloads Information when the pattern changes. Identify can take long, so it shows a button instead.
 * @param {Status} status
 */
export function updatePanel(status) {
  const now = JSON.stringify([status.name, status.rule, status.generation, status.labels.population, status.selection]);
  outdated ||= now !== subject;
  subject = now;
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
    fill(await (await request(`/${kind}`, { signal: mine.signal })).json());
  } catch (error) {
    if (!mine.signal.aborted) fill({ title: "No answer", summary: /** @type {Error} */ (error).message, rows: [] });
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
function fill({ title, summary = "", rows, notes = "" }) {
  setText("panel-title", title);
  setText("panel-summary", summary);
  setText("panel-notes", notes);
  byId("panel-rows", HTMLElement).replaceChildren(...rows.flatMap(([name, value]) => [make("dt", name), make("dd", value)]));
}
