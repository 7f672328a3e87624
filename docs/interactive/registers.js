// One of chapter 15's passes. It lists what each element is and searches that list, so it has no index formula to copy.
/* global choice, playable, range, slider */
"use strict";

playable("registers", [
  choice("layout", "N", [["4 4·4", "16, with E = 4"], ["4 2·4·4", "32, with E = 4"], ["8 4·8", "32, with E = 8"], ["8 2·4·8", "64, with E = 8"]], "8 4·8"),
  slider("pass", "Pass", { min: 1, max: 3, value: 1 }),
  slider("thread", "Thread", { min: 0, max: 7, value: 1 }),
], ({ cell, chosen, size, slid, text, width }) => {
  const [elements, ...radices] = chosen("layout").split(/\D/).map(Number);
  const lengthAfter = (passes) => radices.slice(0, passes).reduce((product, radix) => product * radix, 1);
  const pass = slid("pass", radices.length, (number) => `${number}: radix ${radices[number - 1]}`);
  const n = lengthAfter(radices.length), threads = n / elements, thread = slid("thread", threads - 1);
  const old = lengthAfter(pass - 1), signals = n / lengthAfter(pass);
  const listOf = (count, bins) => range(count).flatMap((signal) => range(bins).map((bin) => ({ bin, signal })));
  const butterflies = listOf(signals, old), own = range(butterflies.length).filter((number) => number % threads === thread);

  const isNarrow = width < 560, side = Math.min(36, ((isNarrow ? width : width / 2) - 50) / elements), step = 26, height = 52 + step * threads;
  size(width, isNarrow ? 2 * height : height);
  const owners = [[old, "Its legs"], [lengthAfter(pass), "Its outputs, after the exchange"]].map(([length, title], which) => {
    const left = 44 + (isNarrow ? 0 : which * width / 2), top = isNarrow ? which * height : 0, found = new Set();
    text(left - 44, top + 10, title, "", "start");
    text(left - 8, top + 32, "e =", "quiet", "end");
    for (const e of range(elements)) text(left + side * (e + 0.5), top + 32, e, "quiet");
    for (const t of range(threads)) text(left - 8, top + 44 + step * (t + 0.5), `t = ${t}`, t === thread ? "lit" : "quiet", "end");
    listOf(n / length, length).forEach(({ bin, signal }, element) => {
      const colour = own.findIndex((number) => butterflies[number].bin === bin % old && butterflies[number].signal === signal % signals);
      if (colour >= 0) found.add(element % threads);
      cell(left + side * Math.floor(element / threads), top + 44 + step * (element % threads), side, step, colour < 0 ? null : colour, element);
    });
    return [...found].sort();
  })[1];
  return `Thread ${thread} does ${own.length > 1 ? "butterflies" : "butterfly"} ${own.join(", ")}, with every leg in its own registers. ` +
    (pass === radices.length ? "The outputs are where the legs were, so this pass needs no exchange." : `The outputs go to ${owners.length > 1 ? "threads" : "thread"} ${owners.join(", ")}.`);
});
