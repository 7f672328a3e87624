/* global amplitudesOf, draw, follow, hannWindow */
"use strict";

const rate = 64;  // Samples in a second, and so in the record.

follow((controls) => {
  const tone = Number(controls.tone.value), n = Number(controls.n.value), inDecibels = controls.scale.value === "decibels";
  controls.tone_shown.value = `${tone.toFixed(2)} Hz`;
  const samples = Array.from({ length: rate }, (_, j) => Math.cos(2 * Math.PI * tone * j / rate));
  const weights = controls.window.value === "hann" ? hannWindow(rate) : samples.map(() => 1);
  const spectrum = amplitudesOf(samples, weights, n);

  const svg = document.querySelector("svg"), width = svg.parentElement.clientWidth;
  svg.replaceChildren();
  svg.setAttribute("width", width);
  const across = (share) => 48 + (width - 64) * share;
  const trace = (points) => draw(svg, "polyline", { points: points.join(" "), class: "curve" });

  draw(svg, "text", { x: 0, y: 14, class: "quiet" }, `Transformed: ${rate} samples and ${n - rate} zeros`);
  trace(Array.from({ length: n }, (_, j) => [across(j / n), 76 - 46 * (j < rate ? samples[j] * weights[j] : 0)]));

  const up = (amplitude) => 420 - 210 * (inDecibels ? 1 + Math.max(-4, Math.log10(amplitude)) / 4 : Math.min(amplitude, 1.15));
  draw(svg, "text", { x: 0, y: 160, class: "quiet" }, "Amplitude, with a dot for each bin");
  for (let i = 0; i <= 4; ++i) {
    const y = up(inDecibels ? 10 ** -i : i / 4), x = across(i / 4);
    draw(svg, "line", { x1: across(0), x2: across(1), y1: y, y2: y });
    draw(svg, "text", { x: 40, y: y + 4, "text-anchor": "end" }, inDecibels ? `${-20 * i}` : `${i / 4}`);
    draw(svg, "text", { x, y: 442, "text-anchor": "middle" }, `${8 * i}`);
  }
  draw(svg, "text", { x: across(0.5), y: 464, "text-anchor": "middle" }, "hertz");
  draw(svg, "line", { x1: across(tone / 32), x2: across(tone / 32), y1: 176, y2: 420, class: "lit minus" });
  // The two end bins are not doubled, so the curve leaves them out.
  trace(amplitudesOf(samples, weights, 2048).map((amplitude, k) => [across(k / 1024), up(amplitude)]).slice(1, -1)).style.opacity = 0.45;
  spectrum.forEach((amplitude, k) => {
    draw(svg, "circle", { cx: across(2 * k / n), cy: up(amplitude), r: n > 128 ? 2 : 3.5, "data-value": amplitude });
  });

  const highest = spectrum.indexOf(Math.max(...spectrum));
  document.getElementById("reading").textContent = `The bins are ${rate / n} Hz apart. The highest is bin ${highest}, at ` +
    `${highest * rate / n} Hz, and reads ${spectrum[highest].toFixed(3)}. The dashed line is the true frequency.`;
});
window.addEventListener("resize", () => document.querySelector("form").dispatchEvent(new Event("input")));
