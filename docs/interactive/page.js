// The frame of every figure to play with: its controls, its picture, and the sentence under it.
/* exported choice, playable, range, slider */
"use strict";

/** @param {number} count */
function range(count) {
  return [...Array(count).keys()];
}

/**
 * @param {Element} parent
 * @param {string} tag
 * @param {Object<string, (string|number)>} [properties]
 */
function add(parent, tag, properties = {}) {
  return parent.appendChild(Object.assign(document.createElement(tag), properties));
}

/**
 * A control that offers a list.
 * @param {string} name
 * @param {string} title
 * @param {(string|number|[(string|number), string])[]} options each a value, or a value and its words
 * @param {string|number} [value]
 * @returns {function(HTMLFormElement): void}
 */
function choice(name, title, options, value = [options[0]].flat()[0]) {
  return (form) => {
    const select = add(add(form, "label", { textContent: title }), "select", { name });
    for (const option of options.map((each) => [each].flat())) add(select, "option", { value: option[0], textContent: option[option.length - 1] });
    select.value = value;
  };
}

/**
 * A control that slides. Its `output` is for the figure to fill in.
 * @param {string} name
 * @param {string} title
 * @param {{min: number, max: number, value: number, step: (number|undefined)}} limits
 * @returns {function(HTMLFormElement): void}
 */
function slider(name, title, { min, max, step = 1, value }) {
  return (form) => {
    const label = add(form, "label", { textContent: title });
    add(label, "input", { name, type: "range", min, max, step, value });
    add(label, "output");
  };
}

/**
 * What a figure draws with, and reads its controls by.
 * @param {HTMLFormElement} form
 * @param {SVGElement} svg
 */
function viewOf(form, svg) {
  const draw = (tag, attributes, words = "") => {
    const shape = svg.appendChild(document.createElementNS(svg.namespaceURI, tag));
    for (const [name, value] of Object.entries(attributes)) shape.setAttribute(name, typeof value === "number" ? Number(value.toPrecision(14)) : value);
    shape.textContent = words;
    return shape;
  };
  const text = (x, y, words, style = "", anchor = "middle") => draw("text", { x, y: y + 5, class: style, "text-anchor": anchor }, words);
  return {
    form, draw, text,
    width: Math.min(svg.parentElement.clientWidth, 720),
    chosen: (name) => form.elements[name].value,
    /** A slider's value, once its top is `max`. It is shown as `words` makes it. */
    slid: (name, max, words = String) => {
      const input = form.elements[name];
      if (max !== undefined) input.max = max;
      input.setAttribute("aria-valuetext", input.nextElementSibling.value = words(Number(input.value)));
      return Number(input.value);
    },
    size: (width, height) => Object.entries({ width, height }).forEach((side) => svg.setAttribute(...side)),
    line: (x1, y1, x2, y2, style = "") => draw("line", { x1, y1, x2, y2, class: style }),
    trace: (points) => draw("polyline", { points: points.map((point) => point.map((place) => place.toFixed(1))).join(" "), class: "curve" }),
    /** A box with words in it. `colour` is a whole number, or null for none. */
    cell: (x, y, width, height, colour, words = "") => {
      const box = draw("rect", { x: x + 1, y: y + 1, width: width - 2, height: height - 2, class: colour === null ? "" : `colour${colour % 4}` });
      text(x + width / 2, y + height / 2, words, colour === null ? "" : "dark");
      return box;
    },
  };
}

/**
 * Fills the `figure` whose id is `name`, and draws it again whenever a control or its width changes. An address such as
 * `?n=16` sets the controls at first, so that a lecturer can link to an example.
 * @param {string} name
 * @param {(function(HTMLFormElement): void)[]} controls
 * @param {function(ReturnType<viewOf>): string} redraw returns the sentence
 */
function playable(name, controls, redraw) {
  const figure = document.getElementById(name), form = add(figure, "form");
  for (const control of controls) control(form);
  const svg = add(figure, "div", { className: "picture" }).appendChild(document.createElementNS("http://www.w3.org/2000/svg", "svg"));
  svg.setAttribute("role", "img");
  svg.setAttribute("aria-label", figure.getAttribute("aria-label"));
  const caption = add(figure, "figcaption");
  caption.setAttribute("aria-live", "polite");

  for (const [key, value] of new URLSearchParams(window.location.search)) {
    const control = form.elements.namedItem(key);
    if (control === null) continue;
    const usual = control.value;
    control.value = value;
    if (control.value === "") control.value = usual;
  }
  const update = () => {
    svg.replaceChildren();
    caption.textContent = redraw(viewOf(form, svg));
  };
  form.addEventListener("input", update);
  form.addEventListener("submit", (event) => event.preventDefault());
  window.addEventListener("resize", update);
  update();
}
