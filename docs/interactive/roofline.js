// Chapter 15's roofline, and three of the limits that `profile` shows. The cards' rates are round figures.
/* global choice, playable, range, slider */
"use strict";

playable("roofline", [
  choice("card", "Card", ["H100", "T4", "RTX 4060"]),
  choice("type", "Type", ["float", "double"]),
  slider("bits", "N", { min: 4, max: 14, value: 12 }),
  slider("transforms", "Transforms in the kernel", { min: 1, max: 8, value: 1 }),
  slider("trips", "Trips through shared memory for each", { min: 0, max: 15, value: 13 }),
], ({ cell, chosen, draw, line, size, slid, text, trace, width }) => {
  // Operations a second in float, how many times slower double is, and bytes a second in global and in shared memory.
  const [operations, slowness, global, shared] =
    { H100: [67e12, 2, 3e12, 33e12], T4: [8.1e12, 32, 0.27e12, 4.1e12], "RTX 4060": [15e12, 64, 0.23e12, 7.6e12] }[chosen("card")];
  const isDouble = chosen("type") === "double", roof = operations / (isDouble ? slowness : 1), bytes = isDouble ? 32 : 16;
  const transforms = slid("transforms"), work = 5 * slid("bits", 14, (bits) => 2 ** bits) * transforms;
  const limits = [["memory", bytes / global], ["load-store", slid("trips") * transforms * bytes / shared], [isDouble ? "double" : "instructions", work / roof]];
  const [binding, seconds] = limits.reduce((longest, limit) => (limit[1] > longest[1] ? limit : longest));

  size(width, 368);
  const across = (intensity) => 40 + (width - 56) * (1 + Math.log2(intensity)) / 7, up = (rate) => 220 - 62 * Math.log10(rate / 1e11);
  text(0, 10, "10¹² operations a second", "quiet", "start");
  for (const power of range(4)) {
    line(across(0.5), up(10 ** (11 + power)), across(64), up(10 ** (11 + power)));
    text(32, up(10 ** (11 + power)), 10 ** power / 10, "", "end");
  }
  for (const power of range(8)) text(across(2 ** (power - 1)), 234, 2 ** (power - 1));
  text(across(Math.sqrt(32)), 253, "intensity: operations for each byte", "quiet");
  trace([0.5, Math.min(64, Math.max(0.5, roof / global)), 64].map((intensity) => [across(intensity), up(Math.min(roof, global * intensity))]));
  draw("circle", { cx: across(work / bytes), cy: up(work / seconds), r: 6, class: "lit" });

  const copies = (time) => (time / limits[0][1]).toFixed(2);
  text(0, 280, "Each limit alone, in copies", "quiet", "start");
  limits.forEach(([name, time], row) => {
    const length = 3 + (width - 140) * time / seconds;
    text(84, 305 + 24 * row, name, "", "end");
    cell(90, 294 + 24 * row, length, 22, name === binding ? 1 : 0);
    text(96 + length, 305 + 24 * row, copies(time), "", "start");
  });
  return `The limit is ${binding}, so the kernel takes at least ${copies(seconds)} times as long as a copy. ` +
    (binding === "load-store" ? "The roofline knows nothing of shared memory, so the dot is under it." : "A real kernel also has addresses to work out.");
});
