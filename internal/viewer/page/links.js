// Opens and shares links, which hold a pattern and a view in the fragment of the address.

import { writeClipboard } from "./clipboard.js";
import { requestJSON, standalone } from "./connection.js";
import { reportOpened } from "./files.js";
import { embedded, knownFields, readFragment, writeFragment } from "./fragment.js";
import { attempt, tell, warn } from "./notice.js";

const address = () => location.href.split("#")[0];

export function watchLinks() {
  addEventListener("hashchange", () => {
    const embeds = "embed" in readFragment();
    if (embeds === embedded) attempt(openLink);
    else location.reload();
  });
}

/** Opens the link in the address bar, if there is one. */
export async function openLink() {
  const { hash } = location;
  const fields = readFragment();
  if (fields.pattern || fields.data || fields.rule) {
    reportOpened(await requestJSON("open-link", { body: JSON.stringify(fields) }));
    // The address would soon be out of date, and a reload must not open the link over the user's edits.
    // Another link may have taken its place meanwhile, and is still to be read.
    if (!embedded && location.hash === hash) history.replaceState(history.state, "", address());
  } else if (Object.keys(fields).some((name) => name !== "embed")) {
    return warn("The link names no pattern. A link looks like #pattern=acorn&generation=100.");
  }
  const unknown = Object.keys(fields).find((name) => !knownFields.includes(name));
  if (unknown) warn(`The link's “${unknown.slice(0, 40)}” means nothing here.`);
}

/** Copies a link to what is shown. */
export async function share() {
  const link = requestJSON("share").then((fields) => `${address()}#${writeFragment(fields)}`);
  await writeClipboard(link);
  if (!standalone || location.protocol === "file:") {
    warn("Link copied. Its address is on this computer: for others, put the part from # on after the address of a published site.");
    return;
  }
  const frame = `<iframe src="${(await link).replaceAll("&", "&amp;")}&amp;embed" width="640" height="400" title="Game of Life"></iframe>`;
  const copyFrame = () => writeClipboard(Promise.resolve(frame)).then(() => tell("Copied as HTML for a web page."));
  tell("Link copied.", { label: "Copy for a web page", run: copyFrame });
}
