// Chapter 22's trade of time against frequency, for a sound that can be heard.
/* global choice, hannWindow, playable, range, slider */
"use strict";

(() => {
  const rate = 8000, seconds = 1.5, top = 1600, turn = 2 * Math.PI;
  const burst = (t, start, length) => (t < start || t > start + length ? 0 : Math.sin(Math.PI * (t - start) / length) ** 2);
  /** @type {Object<string, function(number): number>} */
  const sounds = {
    both: (t) => 0.1 * (Math.sin(turn * 440 * t) + Math.sin(turn * 494 * t)) +
      0.7 * Math.sin(turn * 1100 * t) * (burst(t, 0.7, 0.006) + burst(t, 0.76, 0.006)),
    siren: (t) => 0.2 * Math.sin(turn * 800 * t + 160 * Math.sin(turn * 3 * t)),
  };
  const samplesOf = (name) => range(rate * seconds).map((j) => sounds[name](j / rate));

  /**
   * A button that plays the chosen sound, under `weights` that start at a sample of it.
   * @param {string} title
   * @param {function(HTMLFormControlsCollection): [number, number[]]} part
   */
  const player = (title, part) => (form) => {
    const button = form.appendChild(Object.assign(document.createElement("button"), { type: "button", textContent: title }));
    button.addEventListener("click", () => {
      const [start, weights] = part(form.elements), samples = samplesOf(form.elements.sound.value), context = new AudioContext();
      const buffer = context.createBuffer(1, weights.length + rate / 4, rate);
      buffer.getChannelData(0).set(weights.map((weight, j) => weight * (samples[start + j] || 0)));
      const source = Object.assign(context.createBufferSource(), { buffer, onended: () => context.close() });
      source.connect(context.destination);
      source.start();
    });
  };

  /**
   * The strength of each frequency at each time, from 0 to 1 over 50 dB, as a picture.
   * @param {number[]} samples
   * @param {number} n
   */
  function spectrogramOf(samples, n) {
    const canvas = Object.assign(document.createElement("canvas"), { width: 200, height: 128 }), pen = canvas.getContext("2d");
    const weights = hannWindow(n), padded = Float64Array.from([...Array(n / 2).fill(0), ...samples, ...Array(n / 2).fill(0)]);
    for (const row of range(canvas.height)) {
      const [cosine, sine] = [Math.cos, Math.sin].map((wave) =>
        Float64Array.from(weights, (weight, j) => weight * wave(turn * top * (1 - (row + 0.5) / canvas.height) * j / rate)));
      for (const column of range(canvas.width)) {
        const start = Math.floor((column + 0.5) * samples.length / canvas.width);
        let re = 0, im = 0;
        for (let j = 0; j < n; ++j) {
          re += padded[start + j] * cosine[j];
          im += padded[start + j] * sine[j];
        }
        const strength = Math.min(1, Math.max(0, 1 + 20 * Math.log10(Math.hypot(re, im) * 20 / n) / 50));
        pen.fillStyle = `rgb(${20 + 235 * strength ** 1.5}, ${24 + 200 * strength ** 2}, ${40 + 90 * Math.sin(Math.PI * strength) + 80 * strength ** 4})`;
        pen.fillRect(column, row, 1, 1);
      }
    }
    return canvas.toDataURL();
  }

  const pictures = new Map();
  playable("frames", [
    choice("sound", "Sound", [["both", "two notes and two ticks"], ["siren", "a siren"]]),
    slider("bits", "Frame", { min: 6, max: 11, value: 7 }),
    slider("time", "At", { min: 0, max: seconds, step: 0.01, value: 0.3 }),
    player("Play all", () => [0, range(rate * seconds).map((j) => Math.min(1, j / 200, (rate * seconds - j) / 200))]),
    player("Play this frame", ({ bits, time }) => [Math.round(time.value * rate) - 2 ** bits.value / 2, hannWindow(2 ** bits.value)]),
  ], ({ chosen, draw, line, size, slid, text, width }) => {
    const n = 2 ** slid("bits", 11, (bits) => 2 ** bits), time = slid("time", seconds, (t) => `${t.toFixed(2)} s`), key = `${chosen("sound")} ${n}`;
    if (!pictures.has(key)) pictures.set(key, spectrogramOf(samplesOf(chosen("sound")), n));
    const across = (t) => 44 + (width - 58) * Math.min(1, Math.max(0, t / seconds));
    size(width, 300);
    text(0, 10, "hertz", "quiet", "start");
    draw("image", { href: pictures.get(key), x: across(0), y: 30, width: width - 58, height: 224, preserveAspectRatio: "none" });
    for (const i of range(5)) text(38, 254 - 56 * i, top * i / 4, "", "end");
    for (const i of range(4)) text(across(i / 2), 268, i / 2);
    text(across(seconds / 2), 288, "seconds", "quiet");
    for (const edge of [-0.5, 0.5].map((half) => across(time + half * n / rate))) line(edge, 22, edge, 254, "lit");
    return `The orange lines mark one frame. It lasts ${1000 * n / rate} ms, and its bins are ${(rate / n).toFixed(1)} Hz apart.` +
      (chosen("sound") === "both" ? " The notes are 54 Hz apart, and the ticks 60 ms." : "");
  });
})();
