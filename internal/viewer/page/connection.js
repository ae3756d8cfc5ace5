// The connection to the backend, which is either in life serve (server.js) or in a Web Worker
// of this page (worker.js). Commands are numbered and kept until the backend says that it has
// done them, so a dropped connection loses none and repeats none.

import * as server from "./server.js";
import * as worker from "./worker.js";

/** @import {Answer, Question, Status, Transport} from "./protocol.js" */

/** Whether the page carries its own engine, as it does on the static site. */
export const standalone = document.getElementById("engine") !== null;
/** @type {Transport} */
const transport = standalone ? worker : server;

/** The most commands to keep for the backend: over a minute of dragging, at 60 events a second. */
const maxWaiting = 5000;
/** This repeats web/socket.go. */
const maxMessage = 2 ** 18;

/** @type {{number: number, text: string, resolve: (status: Status) => void, reject: (error: Error) => void}[]} */
const waiting = [];
let lastNumber = 0;
let session = "";
let connected = false;

/**
 * @typedef {object} Listener
 * @property {(status: Status, picture: Uint8Array) => void} frame
 * @property {(trouble?: string) => void} connection is called with the reason when the connection
 *   drops or fails, and without one when it opens
 * @property {(message: string) => void} restarted is called when the backend has crashed and been replaced
 */

/**
 * Connects, and connects again whenever the connection drops.
 * @param {Listener} listener
 */
export function connect(listener) {
  transport.connect({
    session: () => session,
    opened() {
      connected = true;
      for (const { text } of waiting) transport.send(text);
      listener.connection();
    },
    closed(trouble) {
      connected = false;
      listener.connection(trouble);
    },
    crashed(message) {
      connected = false;
      // Sending the commands again might cause the same crash.
      for (const { reject } of waiting.splice(0)) reject(new Error(message));
      listener.restarted(message);
    },
    frame(data) {
      const length = new DataView(data).getUint32(0, true);
      /** @type {Status} */
      const status = JSON.parse(new TextDecoder().decode(new Uint8Array(data, 4, length)));
      session = status.session;
      settle(status);
      listener.frame(status, new Uint8Array(data, 4 + length));
      // The backend sends one frame for each "ready", so a slow or hidden page gets fewer frames.
      requestAnimationFrame(() => connected && transport.send('{"do":"ready"}'));
    },
  });
}

/**
 * Resolves or rejects the promises of the commands that the backend has carried out.
 * @param {Status} status
 */
function settle(status) {
  while (waiting.length > 0 && waiting[0].number <= status.done) {
    const [{ number, resolve, reject }] = waiting.splice(0, 1);
    const refusal = status.refused?.[number];
    if (refusal) reject(new Error(refusal));
    else resolve(status);
  }
}

/**
 * Sends a command; backend/commands.go lists them. The promise settles with the status of the first
 * frame that shows its result.
 * @param {string} name
 * @param {object} [details]
 * @returns {Promise<Status>}
 */
export function send(name, details) {
  return new Promise((resolve, reject) => {
    if (waiting.length >= maxWaiting) throw new Error("The engine is not answering.");
    const text = JSON.stringify({ number: lastNumber + 1, do: name, ...details });
    // The server closes the connection on a longer message, and would again each time that it was resent.
    if (new TextEncoder().encode(text).length > maxMessage) throw new Error("That is too long.");
    const number = ++lastNumber;
    waiting.push({ number, text, resolve, reject });
    if (connected) transport.send(text);
  });
}

/** The number of the last command sent. */
export const sent = () => lastNumber;

/**
 * Makes a request once the commands before it have been carried out; backend/requests.go lists them.
 * @param {string} name
 * @param {Question} [question]
 * @returns {Promise<Answer>}
 */
export async function request(name, question = {}) {
  if (!connected && !standalone) throw new Error(server.noConnection);
  // No command is answered before the first frame, and a link is opened before that.
  if (!connected || (session && waiting.length > 0)) await send("wait");
  return transport.request(name, question);
}

/**
 * Makes a request whose answer is JSON.
 * @param {string} name
 * @param {Question} [question]
 */
export async function requestJSON(name, question) {
  const { body } = await request(name, question);
  return JSON.parse(await body.text());
}
