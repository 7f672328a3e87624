// Chapter 05's spectrum of one second of a cosine.
/* global amplitudesOf, choice, hannWindow, playable, range, slider */
"use strict";

playable("leakage", [
  slider("tone", "Tone", { min: 0, max: 32, step: 0.05, value: 10.5 }),
  choice("window", "Window", ["none", ["hann", "Hann"]]),
  choice("n", "Pad to", [64, 128, 256, 512]),
  choice("scale", "Scale", ["linear", "decibels"]),
], ({ chosen, draw, line, size, slid, text, trace, width }) => {
  const rate = 64;  // Samples in a second, and so in the record.
  const tone = slid("tone", 32, (hertz) => `${hertz.toFixed(2)} Hz`), n = Number(chosen("n")), inDecibels = chosen("scale") === "decibels";
  const samples = range(rate).map((j) => Math.cos(2 * Math.PI * tone * j / rate));
  const weights = chosen("window") === "hann" ? hannWindow(rate) : samples.map(() => 1);
  const spectrum = amplitudesOf(samples, weights, n);

  size(width, 390);
  const across = (share) => 44 + (width - 60) * share;
  text(0, 10, `Transformed: ${rate} samples and ${n - rate} zeros`, "quiet", "start");
  trace(range(n).map((j) => [across(j / n), 62 - 34 * (j < rate ? samples[j] * weights[j] : 0)]));

  const up = (amplitude) => 340 - 170 * (inDecibels ? 1 + Math.max(-4, Math.log10(amplitude)) / 4 : Math.min(amplitude, 1.15));
  text(0, 126, "Amplitude, with a dot for each bin", "quiet", "start");
  for (const i of range(5)) {
    const y = up(inDecibels ? 10 ** -i : i / 4);
    line(across(0), y, across(1), y);
    text(36, y, inDecibels ? -20 * i : i / 4, "", "end");
    text(across(i / 4), 357, 8 * i);
  }
  text(across(0.5), 378, "hertz");
  line(across(tone / 32), 144, across(tone / 32), 340, "lit minus");
  // The two end bins are not doubled, so the curve leaves them out.
  trace(amplitudesOf(samples, weights, 2048).map((amplitude, k) => [across(k / 1024), up(amplitude)]).slice(1, -1)).style.opacity = 0.45;
  spectrum.forEach((amplitude, k) => draw("circle", { cx: across(2 * k / n), cy: up(amplitude), r: n > 128 ? 2 : 3.5, "data-value": amplitude }));

  const highest = spectrum.indexOf(Math.max(...spectrum));
  return `The bins are ${rate / n} Hz apart. The highest is bin ${highest}, at ${highest * rate / n} Hz, and reads ` +
    `${spectrum[highest].toFixed(3)}. The dashed line is the true frequency.`;
});
