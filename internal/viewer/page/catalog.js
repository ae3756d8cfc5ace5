// The Open dialog: the built-in patterns, with thumbnails and search.

import { closeDialogs, showDialog } from "./dialogs.js";
import { byId, make, show } from "./dom.js";
import { open } from "./files.js";
import { request, send } from "./link.js";
import { attempt, dismiss } from "./notice.js";

/** @import {Entry} from "./protocol.js" */

const field = byId("search", HTMLInputElement);
const list = byId("catalog", HTMLElement);
let searching = Promise.resolve();

export function watchCatalog() {
  field.addEventListener("input", () => {
    searching = attempt(search);
  });
  // Pasted text is opened as a pattern if it has several lines or looks like a matrix, RLE or an apgcode.
  field.addEventListener("paste", (event) => {
    const text = event.clipboardData?.getData("text/plain").trim() ?? "";
    if (!/[\n[]|!$|^x[spq]\d+_/.test(text)) return;
    event.preventDefault();
    attempt(() => open(text));
  });
  byId("search-form", HTMLFormElement).addEventListener("submit", async (event) => {
    event.preventDefault();
    await searching;
    list.querySelector("button")?.click();
  });
}

export function showCatalog() {
  showDialog("open-dialog");
  // On a touch screen the field would bring up a keyboard over the patterns.
  if (matchMedia("(pointer: coarse)").matches) field.blur();
  else field.select();
  searching = attempt(search);
}

async function search() {
  const word = field.value;
  /** @type {Entry[]} */
  const entries = await (await request(`/catalog?${new URLSearchParams({ word })}`)).json();
  if (word !== field.value) return;
  list.replaceChildren(...entries.map(card));
  show("no-match", entries.length === 0);
}

/** @param {Entry} entry */
function card({ slug, name, kind, description }) {
  const thumbnail = make("img");
  Object.assign(thumbnail, { loading: "lazy", alt: "", src: `/thumbnail?${new URLSearchParams({ name: slug })}` });
  const button = make("button", thumbnail, make("strong", name), make("small", kind));
  Object.assign(button, { type: "button", title: description, value: slug });
  button.addEventListener("click", () => attempt(() => send("load", { text: slug }).then(closeDialogs).then(dismiss)));
  return make("li", button);
}
