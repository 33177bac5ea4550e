// Making elements. Strings become text nodes, so nothing from a game is ever read as markup.

/** @typedef {Node | string | null | undefined | false} Child */
/** @typedef {Record<string, string | number | boolean | null | undefined>} Attributes */

/**
 * Replaces an element's children, passing over those that are absent.
 * @param {Element} element
 * @param {Child[]} children
 */
export function fill(element, ...children) {
  element.replaceChildren(...children.flatMap((child) => (child ? [child] : [])));
}

/**
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
function build(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== false && value != null) element.setAttribute(name, value === true ? "" : String(value));
  }
  fill(element, ...children);
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function html(tag, attributes = {}, ...children) {
  return build(document.createElement(tag), attributes, children);
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  return build(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** @param {string} name of a symbol in icons.svg */
export function icon(name) {
  return svg("svg", { class: "icon", "aria-hidden": "true" }, svg("use", { href: `#icon-${name}` }));
}

/** @param {string} name such as `wK` */
export function figure(name) {
  return svg("svg", { class: "figure", "aria-hidden": "true" }, svg("use", { href: `#${name}` }));
}

/**
 * @param {Attributes} attributes
 * @param {() => void} action
 * @param {Child[]} children
 */
export function button(attributes, action, ...children) {
  const element = html("button", { type: "button", ...attributes }, ...children);
  element.addEventListener("click", () => element.ariaDisabled === "true" || action());
  return element;
}

/** @param {Child[]} children */
export function buttonRow(...children) {
  return html("div", { class: "buttons" }, ...children);
}

/**
 * @param {string} name
 * @param {string} label
 * @param {() => void} action
 */
export function iconButton(name, label, action) {
  return button({ class: "quiet", "aria-label": label, title: label }, action, icon(name));
}

/**
 * Unlike `disabled`, this leaves the keyboard's focus where it is.
 * @param {HTMLButtonElement} element
 * @param {boolean} isEnabled
 */
export function enable(element, isEnabled) {
  element.ariaDisabled = String(!isEnabled);
}

/**
 * @param {string} label
 * @param {(isOn: boolean) => void} onChange
 */
export function toggle(label, onChange) {
  const input = html("input", { type: "checkbox", role: "switch" });
  input.addEventListener("change", () => onChange(input.checked));
  return { input, element: html("label", { class: "switch" }, input, label) };
}

/**
 * @param {string} name
 * @param {string} text
 */
export function download(name, text) {
  const address = URL.createObjectURL(new Blob([text], { type: "application/x-chess-pgn" }));
  html("a", { href: address, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(address), 60_000);
}

export const announcer = html("div", { class: "unseen", role: "log", "aria-live": "polite" });
const MOST_ANNOUNCEMENTS = 6;

/**
 * Has a screen reader say this.
 * @param {string} text
 */
export function announce(text) {
  announcer.append(html("p", {}, text));
  if (announcer.children.length > MOST_ANNOUNCEMENTS) announcer.firstElementChild?.remove();
}

/**
 * Whether the key is an Escape that no open dialog takes for itself.
 * @param {KeyboardEvent} event
 */
export function isFreeEscape(event) {
  return event.key === "Escape" && !document.querySelector("dialog[open]");
}
