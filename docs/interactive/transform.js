// The numbers that the figures show. A test holds them to the solutions of chapters 03 to 05. Students get this file, so
// it works each one out in a slow way of its own, with no bit operation, butterfly or padding to copy.
/* exported sampleOrder, stagesOf, amplitudesOf, hannWindow */
"use strict";

/** @typedef {{re: number, im: number}} Complex */

/**
 * Chapter 02's tree, cut at one depth: the even places and then the odd ones, again and again.
 * @param {number[]} items
 * @param {number} length of each part
 * @returns {number[][]}
 */
function partsOf(items, length) {
  if (items.length === length) return [items];
  return [0, 1].flatMap((parity) => partsOf(items.filter((_, i) => i % 2 === parity), length));
}

/**
 * How much of a cosine and of a sine with that period the values hold.
 * @param {number[]} values
 * @param {number} period in samples
 * @returns {Complex}
 */
function probe(values, period) {
  const along = (wave) => values.reduce((sum, value, time) => sum + value * wave(2 * Math.PI * time / period), 0);
  return { re: along(Math.cos), im: -along(Math.sin) };
}

/** @param {number} n a power of two */
function sampleOrder(n) {
  return partsOf([...Array(n).keys()], 1).flat();
}

/**
 * What the array holds after the permutation, and after each stage.
 * @param {number[]} samples a power of two of them
 * @returns {Complex[][]}
 */
function stagesOf(samples) {
  return Array.from({ length: Math.log2(samples.length) + 1 }, (_, depth) =>
    partsOf(samples, 2 ** depth).flatMap((part) => part.map((_value, cycles) => probe(part, part.length / cycles))));
}

/** @param {number} length */
function hannWindow(length) {
  return Array.from({ length }, (_, time) => 1 - Math.cos(Math.PI * time / length) ** 2);
}

/**
 * For each frequency of a spectrum of length `n`, the reading beside that of a steady level of 1.
 * @param {number[]} samples
 * @param {number[]} weights
 * @param {number} n
 */
function amplitudesOf(samples, weights, n) {
  const weighted = samples.map((sample, time) => sample * weights[time]), level = probe(weights, Infinity).re;
  return Array.from({ length: n / 2 + 1 }, (_, cycles) => [...new Set([cycles, (n - cycles) % n])]
    .map((each) => probe(weighted, n / each))
    .reduce((sum, reading) => sum + Math.hypot(reading.re, reading.im) / level, 0));
}
