// Small helpers for the document. Text goes in only as text, never as markup.

/**
 * @template {Element} T
 * @param {string} id
 * @param {new () => T} type
 * @returns {T}
 */
export function byId(id, type) {
  const element = document.getElementById(id);
  if (!(element instanceof type)) throw new Error(`#${id} is missing`);
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {...(Node | string)} children
 */
export function make(tag, ...children) {
  const element = document.createElement(tag);
  element.append(...children);
  return element;
}

/**
 * Sets an element's text, unless it has that text already. A needless change would cost a layout,
 * and a screen reader might announce it.
 * @param {string} id
 * @param {string} text
 */
export function setText(id, text) {
  const element = byId(id, HTMLElement);
  if (element.textContent !== text) element.textContent = text;
}

/**
 * @param {Element} element
 * @param {string} name
 * @param {string | boolean} value
 */
export function setAttribute(element, name, value) {
  if (element.getAttribute(name) !== String(value)) element.setAttribute(name, String(value));
}

/**
 * @param {string} id
 * @param {boolean} visible
 */
export function show(id, visible) {
  byId(id, HTMLElement).toggleAttribute("hidden", !visible);
}

/**
 * Whether keys and the clipboard belong to a text field or a dialog just now.
 * @param {Event} event
 */
export function isTyping(event) {
  return (
    document.querySelector("dialog[open]") !== null ||
    (event.target instanceof HTMLInputElement && event.target.type === "text")
  );
}

export const canvas = byId("board", HTMLCanvasElement);
