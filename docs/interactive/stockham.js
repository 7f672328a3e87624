// One of chapter 10's stages. It lists what each index holds and searches that list, so it has no index formula to copy.
/* global choice, playable, range, slider */
"use strict";

playable("stockham", [
  choice("radices", "Radices", ["2·2·2", "2·3·2", "3·4", "4·4"], "2·3·2"),
  slider("stage", "Stage", { min: 1, max: 3, value: 2 }),
  slider("butterfly", "Butterfly", { min: 0, max: 7, value: 3 }),
], ({ cell, chosen, line, size, slid, text, width }) => {
  const radices = chosen("radices").split("·").map(Number), stage = slid("stage", radices.length);
  const lengthAfter = (stages) => radices.slice(0, stages).reduce((product, radix) => product * radix, 1);
  const n = lengthAfter(radices.length), old = lengthAfter(stage - 1), signals = n / lengthAfter(stage);
  const listOf = (bins, count) => range(bins).flatMap((bin) => range(count).map((signal) => ({ bin, signal })));
  const butterflies = listOf(old, signals), butterfly = butterflies[slid("butterfly", butterflies.length - 1)];
  const isItsOwn = ({ bin, signal }) => bin % old === butterfly.bin && signal % signals === butterfly.signal;

  const box = Math.min(150, (width - 84) / 2), step = 23, middle = (index) => 24 + step * (index + 0.5);
  size(width, 26 + step * n);
  const [reads, writes] = [[old, 22, "before"], [lengthAfter(stage), width - 22 - box, "after"]].map(([length, x, when]) => {
    text(x + box / 2, 10, `${when}: length ${length}`, "quiet");
    const held = listOf(length, n / length);
    held.forEach((each, index) => cell(x, middle(index) - step / 2, box, step, isItsOwn(each) ? 1 : null, `bin ${each.bin} of signal ${each.signal}`));
    return range(n).filter((index) => isItsOwn(held[index]));
  });
  for (const index of range(n)) [9, width - 9].forEach((x) => text(x, middle(index), index, "quiet"));
  for (const from of reads) writes.forEach((to) => line(22 + box, middle(from), width - 22 - box, middle(to), "lit"));
  return `This butterfly has k = ${butterfly.bin}, in new signal ${butterfly.signal}. It reads the indices ${reads.join(", ")}, and writes ${writes.join(", ")}.`;
});
