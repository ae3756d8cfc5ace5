// The transport of the static site, whose backend runs as WebAssembly in a Web Worker.
// The program in site/ puts the worker's script and the engine's address in the page.
// site/engine/main.go describes the messages.

import { byId } from "./dom.js";

/** @import {Answer, Question, TransportListener} from "./protocol.js" */

/** @type {Worker | undefined} */
let worker;
/** @type {Map<number, {resolve: (answer: Answer) => void, reject: (error: Error) => void}>} unanswered requests, by id */
const asked = new Map();
let lastID = 0;

/**
 * Starts the engine, and gives it the snapshot that reload.js has kept, if there is one.
 * @param {TransportListener} listener
 * @param {boolean} [afterCrash]
 */
export async function connect(listener, afterCrash = false) {
  let started = false;
  let drawn = false;
  const cannotStart = () => listener.closed("The engine could not be loaded. Check the connection and reload, or try a newer browser.");
  const script = new Blob([byId("worker", HTMLScriptElement).text], { type: "text/javascript" });
  const own = new Worker(URL.createObjectURL(script));
  worker = own;
  const ended = () => {
    if (worker !== own) return;
    if (!started) return cannotStart();
    // An engine that ends before its first frame would end again on the same snapshot.
    if (!drawn) history.replaceState(null, "");
    restart(listener);
  };
  worker.onerror = (event) => {
    event.preventDefault();
    ended();
  };
  worker.onmessage = async ({ data }) => {
    if (data.frame) {
      drawn = true;
      listener.frame(data.frame);
    } else if (data.id) {
      if (data.error) asked.get(data.id)?.reject(new Error(data.error));
      else asked.get(data.id)?.resolve(data);
      asked.delete(data.id);
    } else if (data.started) {
      started = true;
      const { snapshot } = history.state ?? {};
      // A snapshot from another version of the site may be unreadable. The page then starts afresh.
      if (snapshot) await request("restore", { parameters: { paused: afterCrash ? "yes" : "" }, body: new Blob([snapshot]) }).catch(() => {});
      if (worker === own) listener.opened();
    } else {
      ended();
    }
  };
  try {
    const engine = await (await fetch(byId("engine", HTMLLinkElement).href)).blob();
    worker.postMessage({ engine, memory: memoryCap() });
  } catch {
    cannotStart();
  }
}

/**
 * Replaces an engine that has ended, as when the browser refuses it memory that is within its cap, or a deeper stack.
 * @param {TransportListener} listener
 */
function restart(listener) {
  const message = "That was too much for the browser. The engine was started again, with the pattern as it was a moment before.";
  worker?.terminate();
  for (const { reject } of asked.values()) reject(new Error(message));
  asked.clear();
  listener.crashed(message);
  connect(listener, true);
}

/** Returns an eighth of the device's memory, from 256 MiB to 1 GiB. A browser that does not tell gets 512 MiB. */
function memoryCap() {
  const { deviceMemory: gibibytes = 4 } = /** @type {{deviceMemory?: number}} */ (navigator);
  return Math.min(Math.max(gibibytes, 2), 8) * 2 ** 27;
}

/** @param {string} command */
export function send(command) {
  worker?.postMessage({ command });
}

/**
 * @param {string} name
 * @param {Question} question
 * @returns {Promise<Answer>}
 */
export function request(name, { parameters = {}, body = "", signal }) {
  return new Promise((resolve, reject) => {
    signal?.throwIfAborted();
    const id = ++lastID;
    asked.set(id, { resolve, reject });
    worker?.postMessage({ id, name, parameters, body: new Blob([body]) });
    signal?.addEventListener("abort", () => {
      worker?.postMessage({ cancel: id });
      reject(signal.reason);
    });
  });
}
