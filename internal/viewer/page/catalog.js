// The Open dialog: the built-in patterns, with thumbnails and search.

import { reportAdded } from "./clipboard.js";
import { request, requestJSON, send } from "./connection.js";
import { closeDialogs, showDialog } from "./dialogs.js";
import { byId, make, show } from "./dom.js";
import { open } from "./files.js";
import { attempt, dismiss } from "./notice.js";

/** @import {Entry} from "./protocol.js" */

const field = byId("search", HTMLInputElement);
const list = byId("catalog", HTMLElement);
let searching = Promise.resolve();
/** @type {Map<string, string>} the addresses of the thumbnails drawn so far, by slug */
const thumbnails = new Map();
/** A thumbnail is drawn only when its card comes into view. */
const inView = new IntersectionObserver((changes) => {
  for (const { target, isIntersecting } of changes) {
    if (isIntersecting && target instanceof HTMLImageElement) attempt(() => drawThumbnail(target));
  }
});

export function watchCatalog() {
  field.addEventListener("input", () => {
    searching = attempt(search);
  });
  field.addEventListener("paste", (event) => {
    const text = event.clipboardData?.getData("text/plain").trim() ?? "";
    if (!looksLikeCells(text)) return;
    event.preventDefault();
    attempt(() => open(text));
  });
  byId("search-form", HTMLFormElement).addEventListener("submit", async (event) => {
    event.preventDefault();
    const text = field.value.trim();
    await searching;
    const firstMatch = list.querySelector("button");
    // Cells can also be typed, and a phone's keyboard may paste them without a paste event.
    if (!firstMatch && looksLikeCells(text)) attempt(() => open(text));
    else firstMatch?.click();
  });
}

/**
 * Whether text has several lines, or looks like a matrix, coordinates, RLE or an apgcode.
 * @param {string} text
 */
const looksLikeCells = (text) => /[\n[{(]|!$|^x[spq]\d+_/.test(text);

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
  const entries = await requestJSON("catalog", { parameters: { word } });
  if (word !== field.value) return;
  inView.disconnect();
  list.replaceChildren(...entries.map(card));
  show("no-match", entries.length === 0);
}

/** @param {Entry} entry */
function card({ slug, name, kind, description }) {
  const thumbnail = make("img");
  thumbnail.alt = "";
  thumbnail.dataset.slug = slug;
  inView.observe(thumbnail);
  const load = () => send("load", { text: slug }).then(closeDialogs).then(dismiss);
  const button = make("button", thumbnail, make("strong", name), make("small", kind));
  Object.assign(button, { type: "button", className: "entry", title: description, value: slug });
  button.addEventListener("click", () => attempt(load));

  const add = make("button", make("span", "+"));
  const purpose = `Add ${name} to the present pattern`;
  Object.assign(add, { type: "button", className: "add", title: purpose, ariaLabel: purpose });
  add.addEventListener("click", () =>
    attempt(async () => {
      const answer = await requestJSON("add", { parameters: { name: slug }, body: "" });
      closeDialogs();
      reportAdded("Added", answer, { label: "Open it alone", run: load });
    }),
  );
  return make("li", button, add);
}

/** @param {HTMLImageElement} image */
async function drawThumbnail(image) {
  inView.unobserve(image);
  const name = image.dataset.slug ?? "";
  const address = thumbnails.get(name) ?? URL.createObjectURL((await request("thumbnail", { parameters: { name } })).body);
  thumbnails.set(name, address);
  image.src = address;
}
