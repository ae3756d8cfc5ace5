// The connection to the server. Commands are numbered and kept until the server
// says that it has done them, so a dropped connection loses none and repeats none.

/** @import {Status} from "./protocol.js" */

const page = crypto.getRandomValues(new Uint32Array(4)).join("-");
const maxWaiting = 5000;
/** As in socket.go. */
const maxMessage = 2 ** 18;
const otherSession = 4000;
const silence = "is life serve still running? Trying again…";
/** @type {Record<number, string>} by the status with which a connection is refused */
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
 * @property {(trouble?: string) => void} connection is told why there is none, or else that there is one
 */

/**
 * Connects, and connects again whenever the connection drops.
 * @param {Listener} listener
 * @param {number} [delay] before the next try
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
    // The server waits for this, so a slow or hidden page gets fewer frames.
    requestAnimationFrame(() => {
      if (opening.readyState === WebSocket.OPEN) opening.send('{"do":"ready"}');
    });
  };
  opening.onclose = async ({ code }) => {
    socket = undefined;
    // The commands that wait were meant for another pattern.
    if (code === otherSession) return location.reload();
    listener.connection(opened ? silence : await diagnose());
    const wait = opened ? 200 : Math.min(delay * 2, 3000);
    setTimeout(() => connect(listener, wait), wait);
  };
}

/** A socket does not tell why it was refused, but a plain request does. */
async function diagnose() {
  const response = await fetch("/socket", { signal: AbortSignal.timeout(5000) }).catch(() => undefined);
  return refusals[response?.status ?? 0] ?? silence;
}

/** @param {Status} status */
function settle(status) {
  while (waiting.length > 0 && waiting[0].number <= status.done) {
    const [{ number, resolve, reject }] = waiting.splice(0, 1);
    const refusal = status.refused?.[number];
    if (refusal) reject(new Error(refusal));
    else resolve();
  }
}

/**
 * Sends a command; commands.go lists them. The promise settles with the first frame that shows it.
 * @param {string} name
 * @param {object} [details]
 * @returns {Promise<unknown>}
 */
export function send(name, details) {
  return new Promise((resolve, reject) => {
    if (waiting.length >= maxWaiting) throw new Error("The server is not answering.");
    const text = JSON.stringify({ number: lastNumber + 1, do: name, ...details });
    // The server would hang up, now and each time that it was sent again.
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
