// Chapter 08's bank conflicts, for the first 16 threads of a warp.
/* global choice, playable, range, sampleOrder */
"use strict";

playable("banks", [
  choice("n", "N", [256, 1024, 4096], 1024),
  choice("access", "Places", [["reversed", "bit-reversed"], [1, "neighbours"], [2, "2 apart"], [3, "3 apart"], [16, "16 apart"]]),
  choice("period", "A gap after each", [[Infinity, "no gaps"], 16, 32, 64, 128, 256], 16),
], ({ cell, chosen, size, text, width }) => {
  const banks = 16, side = width / banks, step = 19, access = chosen("access");
  const places = access === "reversed" ? sampleOrder(Number(chosen("n"))).slice(0, banks) : range(banks).map((thread) => thread * access);
  const columns = places.map((place) => (place + Math.floor(place / chosen("period"))) % banks);
  const queues = range(banks).map((column) => range(banks).filter((thread) => columns[thread] === column));
  const turns = Math.max(...queues.map((queue) => queue.length));

  size(width, 50 + step * Math.max(4, turns));
  text(0, 10, "Each column, and the threads that want it", "quiet", "start");
  queues.forEach((queue, column) => {
    cell(column * side, 24, side, 22, null, column);
    queue.forEach((thread, turn) => cell(column * side, 50 + step * turn, side, step, turn === 0 ? 0 : 1, thread));
  });
  return `Threads 0, 1, 2, 3, … want the places ${places.slice(0, 4).join(", ")}, …. ` +
    (turns === 1 ? "They are all served in one turn." : `The longest queue has ${turns}, so they take ${turns} turns.`);
});
