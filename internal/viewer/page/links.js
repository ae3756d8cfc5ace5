// Links, which hold a pattern and a view in the fragment of the address. This file only turns
// a fragment into fields and back: backend/link.go says what they mean.

import { writeClipboard } from "./clipboard.js";
import { requestJSON, standalone } from "./connection.js";
import { embedded } from "./dom.js";
import { reportOpened } from "./files.js";
import { attempt, tell, warn } from "./notice.js";

const known = ["pattern", "data", "rule", "generation", "x", "y", "zoom", "follow", "play", "embed"];
const address = () => location.href.split("#")[0];

export function watchLinks() {
  addEventListener("hashchange", () => {
    if (new URLSearchParams(location.hash.slice(1)).has("embed") !== embedded) location.reload();
    else attempt(openLink);
  });
}

/** Opens the link in the address bar, if there is one. */
export async function openLink() {
  const { hash } = location;
  // In a fragment + stands for a space, but in a rule it can only be itself.
  const fragment = hash.slice(1).replace(/(^|&)rule=[^&]*/g, (rule) => rule.replaceAll("+", "%2B"));
  const fields = Object.fromEntries(new URLSearchParams(fragment));
  if (fields.pattern || fields.data || fields.rule) {
    reportOpened(await requestJSON("open-link", { body: JSON.stringify(fields) }));
    // The address would soon be out of date, and a reload must not open the link over the user's edits.
    // Another link may have taken its place meanwhile, and is still to be read.
    if (!embedded && location.hash === hash) history.replaceState(history.state, "", address());
  } else if (Object.keys(fields).some((name) => name !== "embed")) {
    return warn("The link names no pattern. A link looks like #pattern=acorn&generation=100.");
  }
  const unknown = Object.keys(fields).find((name) => !known.includes(name));
  if (unknown) warn(`The link's “${unknown.slice(0, 40)}” means nothing here.`);
}

/** Copies a link to what is shown. */
export async function share() {
  const link = requestJSON("share").then((fields) => {
    const parts = Object.entries(fields).map(([name, value]) => (value ? `${name}=${encodeURIComponent(value)}` : name));
    return `${address()}#${parts.join("&")}`;
  });
  await writeClipboard(link);
  if (!standalone || location.protocol === "file:") {
    warn("Link copied. Its address is on this computer: for others, put the part from # on after the address of a published site.");
    return;
  }
  const frame = `<iframe src="${(await link).replaceAll("&", "&amp;")}&amp;embed" width="640" height="400" title="Game of Life"></iframe>`;
  const copyFrame = () => writeClipboard(Promise.resolve(frame)).then(() => tell("Copied as HTML for a web page."));
  tell("Link copied.", { label: "Copy for a web page", run: copyFrame });
}
