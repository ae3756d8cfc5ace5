// The connection to the server. Commands are numbered and kept until the server
// says that it has done them, so a dropped connection loses none and repeats none.

/** @import {Status} from "./protocol.js" */

const page = crypto.getRandomValues(new Uint32Array(4)).join("-");
/** The most commands to keep for the server: over a minute of dragging, at 60 events a second. */
const maxWaiting = 5000;
/** These two repeat web/socket.go. */
const maxMessage = 2 ** 18;
const otherSession = 4000;
const noAnswer = "is life serve still running? Trying again…";
/** @type {Record<number, string>} what to tell the user, by the HTTP status that refused the connection */
const refusals = {
  403: "life serve has been started again. Open the new address that it printed.",
  503: "too many tabs show this pattern. Close one, and this one will connect.",
};

/** @type {{number: number, text: string, resolve: (value?: unknown) => void, reject: (error: Error) => void}[]} */
const waiting = [];
let lastNumber = 0;
let session = "";
/** @type {WebSocket | undefined} */
let socket;

/**
 * @typedef {object} Listener
 * @property {(status: Status, picture: Uint8Array) => void} frame
 * @property {(trouble?: string) => void} connection is called with the reason when the connection
 *   drops or fails, and without one when it opens
 */

/**
 * Connects, and connects again whenever the connection drops.
 * @param {Listener} listener
 * @param {number} [delay] the milliseconds waited before this try, which double up to 3 seconds
 */
export function connect(listener, delay = 200) {
  const opening = new WebSocket(`${location.origin.replace(/^http/, "ws")}/socket?page=${page}&session=${session}`);
  let opened = false;
  opening.binaryType = "arraybuffer";
  opening.onopen = () => {
    opened = true;
    socket = opening;
    for (const { text } of waiting) opening.send(text);
    listener.connection();
  };
  opening.onmessage = ({ data }) => {
    const length = new DataView(data).getUint32(0, true);
    /** @type {Status} */
    const status = JSON.parse(new TextDecoder().decode(new Uint8Array(data, 4, length)));
    session = status.session;
    settle(status);
    listener.frame(status, new Uint8Array(data, 4 + length));
    // The server sends one frame for each "ready", so a slow or hidden page gets fewer frames.
    requestAnimationFrame(() => {
      if (opening.readyState === WebSocket.OPEN) opening.send('{"do":"ready"}');
    });
  };
  opening.onclose = async ({ code }) => {
    socket = undefined;
    // The server has been started again, and the waiting commands were meant for its old pattern.
    if (code === otherSession) return location.reload();
    listener.connection(opened ? noAnswer : await diagnose());
    const wait = opened ? 200 : Math.min(delay * 2, 3000);
    setTimeout(() => connect(listener, wait), wait);
  };
}

/** Finds out why a connection was refused. A WebSocket hides the HTTP status, but a plain request shows it. */
async function diagnose() {
  const response = await fetch("/socket", { signal: AbortSignal.timeout(5000) }).catch(() => undefined);
  return refusals[response?.status ?? 0] ?? noAnswer;
}

/**
 * Resolves or rejects the promises of the commands that the server has carried out.
 * @param {Status} status
 */
function settle(status) {
  while (waiting.length > 0 && waiting[0].number <= status.done) {
    const [{ number, resolve, reject }] = waiting.splice(0, 1);
    const refusal = status.refused?.[number];
    if (refusal) reject(new Error(refusal));
    else resolve();
  }
}

/**
 * Sends a command; backend/commands.go lists them. The promise settles with the first frame that
 * shows its result.
 * @param {string} name
 * @param {object} [details]
 * @returns {Promise<unknown>}
 */
export function send(name, details) {
  return new Promise((resolve, reject) => {
    if (waiting.length >= maxWaiting) throw new Error("The server is not answering.");
    const text = JSON.stringify({ number: lastNumber + 1, do: name, ...details });
    // The server closes the connection on a longer message, and would again each time that it was resent.
    if (new TextEncoder().encode(text).length > maxMessage) throw new Error("That is too long.");
    const number = ++lastNumber;
    waiting.push({ number, text, resolve, reject });
    socket?.send(text);
  });
}

/** The number of the last command sent. */
export const sent = () => lastNumber;

/**
 * Makes a request once the commands before it have been carried out.
 * @param {string} path
 * @param {RequestInit} [options]
 */
export async function request(path, options) {
  if (!socket) throw new Error("There is no connection to life serve.");
  if (waiting.length > 0) await send("wait");
  const response = await fetch(path, options);
  if (!response.ok) throw new Error((await response.text()).trim());
  return response;
}
