// The arithmetic of both pages. It follows the solutions of chapters 03 to 05, and a test holds it to them.
/* exported reverseBits, stagesOf, amplitudesOf, hannWindow */
"use strict";

/** @typedef {{re: number, im: number}} Complex */

/** @param {number} index @param {number} n a power of two */
function reverseBits(index, n) {
  let reversed = 0;
  for (let bit = 1; bit < n; bit *= 2) reversed = 2 * reversed + Number((index & bit) !== 0);
  return reversed;
}

/**
 * The array after the permutation, and after each stage.
 * @param {number[]} samples a power of two of them
 * @returns {Complex[][]}
 */
function stagesOf(samples) {
  const n = samples.length;
  const stages = [samples.map((_, i) => ({ re: samples[reverseBits(i, n)], im: 0 }))];
  for (let half = 1; half < n; half *= 2) {
    const before = stages[stages.length - 1];
    stages.push(before.map((_, i) => {
      const angle = -Math.PI * (i % half) / half, sign = (i & half) === 0 ? 1 : -1;
      const even = before[i & ~half], odd = before[i | half], cos = Math.cos(angle), sin = Math.sin(angle);
      return { re: even.re + sign * (odd.re * cos - odd.im * sin), im: even.im + sign * (odd.re * sin + odd.im * cos) };
    }));
  }
  return stages;
}

/** @param {number} length */
function hannWindow(length) {
  return Array.from({ length }, (_, j) => 0.5 - 0.5 * Math.cos(2 * Math.PI * j / length));
}

/**
 * The one-sided spectrum of the samples, multiplied by the weights and padded with zeros to `n`.
 * @param {number[]} samples
 * @param {number[]} weights
 * @param {number} n
 */
function amplitudesOf(samples, weights, n) {
  const bins = stagesOf(Array.from({ length: n }, (_, j) => (j < samples.length ? samples[j] * weights[j] : 0))).pop();
  const sum = weights.reduce((a, b) => a + b);
  return bins.slice(0, n / 2 + 1).map((bin, k) => (k === 0 || k === n / 2 ? 1 : 2) * Math.hypot(bin.re, bin.im) / sum);
}
