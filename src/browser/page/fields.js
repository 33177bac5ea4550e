// The parts of a form.

/** @import { Child } from "./dom.js" */
import { html } from "./dom.js";

/**
 * @param {string} label
 * @param {Child[]} controls
 */
export function field(label, ...controls) {
  return html("label", { class: "field" }, html("span", {}, label), ...controls);
}

/**
 * @param {string} name
 * @param {Record<string, string>} labels by value
 */
export function select(name, labels) {
  return html("select", { name }, ...Object.entries(labels).map(([value, text]) => html("option", { value }, text)));
}

/**
 * A row of radio buttons, with the first one chosen.
 * @param {string} name
 * @param {string} legend
 * @param {Record<string, string>} labels by value
 */
export function segments(name, legend, labels) {
  const options = Object.entries(labels).map(([value, text], index) =>
    html("label", {}, html("input", { type: "radio", name, value, checked: index === 0 }), html("span", {}, text)),
  );
  return html("fieldset", {}, html("legend", {}, legend), html("div", { class: "segments" }, ...options));
}

/**
 * A slider over a list of numbers.
 * @param {string} name
 * @param {string} label
 * @param {number[]} values
 * @param {number} first
 * @param {(value: number) => string} describe
 */
export function slider(name, label, values, first, describe = String) {
  const input = html("input", { type: "range", name, "aria-label": label, min: 0, max: values.length - 1 });
  const reading = html("b", { "aria-hidden": "true" });
  const self = {
    element: html("div", { class: "field" }, html("span", {}, label, reading), input),
    value: () => values[input.valueAsNumber] ?? first,
    /** @param {number} wanted */
    set(wanted) {
      input.valueAsNumber = values.findLastIndex((value) => value <= wanted);
    },
    describe() {
      reading.textContent = input.ariaValueText = describe(self.value());
    },
  };
  self.set(first);
  return self;
}

/**
 * @param {number} first
 * @param {number} last
 * @param {number} step
 */
export function range(first, last, step = 1) {
  return Array.from({ length: (last - first) / step + 1 }, (_, index) => first + index * step);
}
