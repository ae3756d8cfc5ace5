// The transport to life serve: a WebSocket for commands and frames, and HTTP for requests.

/** @import {Answer, Question, TransportListener} from "./protocol.js" */

/** This repeats web/socket.go. */
const otherSession = 4000;
const page = crypto.getRandomValues(new Uint32Array(4)).join("-");
export const noConnection = "There is no connection to life serve.";
const noAnswer = "is life serve still running? Trying again…";
/** @type {Record<number, string>} what to tell the user, by the HTTP status that refused the connection */
const refusals = {
  403: "life serve has been started again. Open the new address that it printed.",
  503: "too many tabs show this pattern. Close one, and this one will connect.",
};

/** @type {WebSocket | undefined} */
let socket;

/**
 * @param {TransportListener} listener
 * @param {number} [delay] the milliseconds waited before this try, which double up to 3 seconds
 */
export function connect(listener, delay = 200) {
  // The server has set a cookie, so the token can leave the address bar and the browser's history.
  history.replaceState(null, "", `/${location.hash}`);
  socket = new WebSocket(`${location.origin.replace(/^http/, "ws")}/socket?page=${page}&session=${listener.session()}`);
  let opened = false;
  socket.binaryType = "arraybuffer";
  socket.onopen = () => {
    opened = true;
    listener.opened();
  };
  socket.onmessage = ({ data }) => listener.frame(data);
  socket.onclose = async ({ code }) => {
    // The server has been started again, and the waiting commands were meant for its old pattern.
    if (code === otherSession) return location.reload();
    listener.closed(`No connection: ${opened ? noAnswer : await diagnose()}`);
    const wait = opened ? 200 : Math.min(delay * 2, 3000);
    setTimeout(() => connect(listener, wait), wait);
  };
}

/** Finds out why a connection was refused. A WebSocket hides the HTTP status, but a plain request shows it. */
async function diagnose() {
  const response = await fetch("/socket", { signal: AbortSignal.timeout(5000) }).catch(() => undefined);
  return refusals[response?.status ?? 0] ?? noAnswer;
}

/** @param {string} text */
export function send(text) {
  if (socket?.readyState === WebSocket.OPEN) socket.send(text);
}

/**
 * @param {string} name
 * @param {Question} question
 * @returns {Promise<Answer>}
 */
export async function request(name, { parameters, body, signal }) {
  /** @returns {never} */
  const fail = () => {
    throw new Error("The connection to life serve broke before it had answered.");
  };
  const method = body === undefined ? "GET" : "POST";
  const response = await fetch(`/${name}?${new URLSearchParams(parameters)}`, { method, body, signal }).catch(fail);
  const answer = await response.blob().catch(fail);
  if (!response.ok) throw new Error((await answer.text()).trim());
  // A header arrives as one character for each byte of its UTF-8.
  const warning = Uint8Array.from(response.headers.get("Life-Warning") ?? "", (byte) => byte.charCodeAt(0));
  return {
    body: answer,
    fileName: response.headers.get("Content-Disposition")?.match(/filename="(.*)"/)?.[1] ?? "",
    warning: new TextDecoder().decode(warning),
  };
}
