// Chapter 04's FFT, a stage at a time.
/* global choice, playable, sampleOrder, slider, stagesOf */
"use strict";

/** @type {Object<string, function(number, number): number>} */
const signals = {
  count: (j) => j + 1,
  impulse: (j) => Number(j === 1),
  constant: () => 1,
  tone: (j, n) => Math.cos(2 * Math.PI * 3 * j / n),
};

/** @param {{re: number, im: number}} value */
function shown({ re, im }) {
  const digits = (x) => Math.abs(x).toFixed(2), isNegative = (x) => x <= -0.005;
  return `${isNegative(re) ? "−" : ""}${digits(re)}${isNegative(im) ? "−" : "+"}${digits(im)}i`;
}

/**
 * The sum that gives the first lit value after `stage` stages.
 * @param {{re: number, im: number}[][]} stages
 * @param {number} stage
 * @param {number} bin
 */
function working(stages, stage, bin) {
  if (stage === 0) return "The samples are in bit-reversed order. Each is its own transform of length 1.";
  const half = 2 ** (stage - 1), row = bin % (2 * half), k = row % half, before = stages[stage - 1];
  return `Stage ${stage} makes transforms of length ${2 * half}. Its first lit value is ${shown(before[k])} ${row < half ? "plus" : "minus"} ` +
    `${shown(before[k + half])} turned clockwise by ${k}/${2 * half} of a turn, which is ${shown(stages[stage][row])}.`;
}

playable("butterflies", [
  choice("n", "Points", [8, 16, 32]),
  choice("signal", "Signal", [["count", "1, 2, 3, …"], ["impulse", "an impulse at sample 1"], ["constant", "all ones"], ["tone", "a cosine of 3 cycles"]]),
  slider("stage", "Stages done", { min: 0, max: 5, value: 1 }),
  slider("bin", "Bin", { min: 0, max: 31, value: 3 }),
], ({ chosen, draw, form, size, slid }) => {
  const n = Number(chosen("n")), last = Math.log2(n);
  const done = slid("stage", last, (stage) => `${stage} of ${last}`), bin = slid("bin", n - 1);
  const stages = stagesOf(Array.from({ length: n }, (_, j) => signals[chosen("signal")](j, n)));

  const cell = 104, gap = n === 8 ? 110 : n === 16 ? 70 : 44, rowHeight = n === 8 ? 36 : 24;
  const left = (stage) => 48 + stage * (cell + gap), middle = (row) => 44 + row * rowHeight;
  const isLit = (stage, row) => (row - bin) % 2 ** stage === 0;
  size(left(last) + cell + 50, middle(n) - 8);
  stages.forEach((values, stage) => {
    const centre = { x: left(stage) + cell / 2, "text-anchor": "middle" }, half = 2 ** stage / 2;
    draw("text", { ...centre, y: 14, class: "quiet" }, stage === 0 ? "permuted" : `stage ${stage}`);
    values.forEach((value, row) => {
      const lit = isLit(stage, row) ? "lit" : "";
      for (const from of stage === 0 ? [] : [row & ~half, row | half]) {
        const minus = (row & from & half) !== 0 ? " minus" : "";
        draw("line", { x1: left(stage) - gap, y1: middle(from), x2: left(stage), y2: middle(row), class: lit + minus });
      }
      const exact = stage <= done ? { "data-value": `${value.re} ${value.im}` } : {};
      draw("text", { ...centre, ...exact, y: middle(row) + 4, class: lit }, stage <= done ? shown(value) : "?");
    });
  });
  for (let row = 0; row < n; ++row) {
    draw("text", { x: 0, y: middle(row) + 4, class: "quiet" }, `x[${sampleOrder(n)[row]}]`);
    const name = draw("text", { x: left(last) + cell + 6, y: middle(row) + 4, class: row === bin ? "choice lit" : "choice" }, `X[${row}]`);
    name.addEventListener("click", () => {
      form.elements.bin.value = row;
      form.dispatchEvent(new Event("input"));
    });
  }
  return working(stages, done, bin);
});
