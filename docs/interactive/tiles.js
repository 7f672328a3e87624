// One request of a block in chapter 16's first pass, with a radix of 8 and two threads for each column.
/* global choice, playable, range, slider */
"use strict";

playable("tiles", [
  choice("width", "Width", [1, 2, 4, 8], 4),
  choice("request", "Request", [["load", "a load"], ["direct", "a direct store"], ["exchanged", "a store after an exchange"]]),
  slider("tile", "Tile", { min: 0, max: 15, value: 1 }),
], ({ cell, chosen, draw, size, slid, text, width }) => {
  const rows = 8, columns = 16, sector = 4, wide = Number(chosen("width")), request = chosen("request");
  const tile = slid("tile", columns / wide - 1), isInTile = (column) => Math.floor(column / wide) === tile;
  // What each element of the array is: in the input a leg, and in the output that leg's output.
  const held = request === "load" ? range(rows).flatMap((leg) => range(columns).map((column) => ({ leg, column })))
    : range(columns).flatMap((column) => range(rows).map((leg) => ({ leg, column })));
  const own = range(held.length).filter((index) => isInTile(held[index].column));
  const touched = request === "exchanged" ? own.slice(0, 2 * wide) : own.filter((index) => held[index].leg < 2);
  const sectors = new Set(touched.map((index) => Math.floor(index / sector)));

  const side = (width - 2) / columns, step = 25, corner = (index) => [1 + side * (index % columns), 24 + step * Math.floor(index / columns)];
  size(width, 26 + step * rows);
  text(0, 10, `The ${request === "load" ? "input" : "output"}, with each element's column`, "quiet", "start");
  held.forEach(({ column }, index) => cell(...corner(index), side, step, touched.includes(index) ? 1 : own.includes(index) ? 0 : null, column));
  for (const [x, y] of [...sectors].map((number) => corner(number * sector))) draw("rect", { x, y, width: sector * side, height: step, class: "ring" });
  return `The tile is in colour, and its ${2 * wide} threads' first request is orange. That touches ${sectors.size} ` +
    `${sectors.size > 1 ? "sectors" : "sector"}, and uses ${Math.round(100 * touched.length / sector / sectors.size)}% of the bytes there.`;
});
