// What both pages do with their controls and their picture.
/* exported draw, follow */
"use strict";

/**
 * Adds a shape to an SVG element.
 * @param {Element} parent
 * @param {string} tag
 * @param {Object<string, string|number>} attributes
 * @param {string} [text]
 */
function draw(parent, tag, attributes, text = "") {
  const shape = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) shape.setAttribute(name, value);
  shape.textContent = text;
  return parent.appendChild(shape);
}

/**
 * Calls `redraw` now, and whenever a control changes. An address such as `?n=16` sets the controls at first, so that a
 * lecturer can link to an example.
 * @param {function(HTMLFormControlsCollection): void} redraw
 */
function follow(redraw) {
  const form = document.querySelector("form");
  for (const [name, value] of new URLSearchParams(window.location.search)) {
    const control = form.elements.namedItem(name);
    if (control === null) continue;
    const usual = control.value;
    control.value = value;
    if (control.value === "") control.value = usual;
  }
  form.addEventListener("input", () => redraw(form.elements));
  form.addEventListener("submit", (event) => event.preventDefault());
  redraw(form.elements);
}
