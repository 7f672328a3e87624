// Searches the text of every page and the reference, from the index that search_index.cpp writes.
/* global entries */
"use strict";

/** @typedef {{name: string, url: string, text: string, isReference: boolean}} Entry */

/**
 * Zero unless every word is there. A word counts for more in a name, and a page comes before the reference.
 * @param {Entry} entry
 * @param {string[]} words
 */
function score(entry, words) {
  const counts = words.map((word) => 20 * Number(entry.name.toLowerCase().includes(word)) + entry.text.toLowerCase().split(word).length - 1);
  return Math.min(...counts) * (entry.isReference ? 1 : 10);
}

/** @param {string} query */
function show(query) {
  const words = query.toLowerCase().split(/\s+/).filter(Boolean);
  const found = entries.map((entry) => ({ entry, points: words.length > 0 ? score(entry, words) : 0 })).filter((each) => each.points > 0);
  found.sort((a, b) => b.points - a.points);
  const results = document.getElementById("results");
  results.textContent = found.length > 0 || words.length === 0 ? "" : "No page has all of those words.";
  for (const { entry } of found.slice(0, 40)) {
    const start = Math.max(0, entry.text.toLowerCase().indexOf(words[0]) - 70);
    const extract = (start > 0 ? "…" : "") + entry.text.slice(start, start + 190) + (entry.text.length > start + 190 ? "…" : "");
    results.append(Object.assign(document.createElement("a"), { href: entry.url, textContent: entry.name }),
      Object.assign(document.createElement("p"), { textContent: extract }));
  }
}

const box = document.querySelector("input[type=search]");
box.value = new URLSearchParams(window.location.search).get("q") || "";
box.addEventListener("input", () => show(box.value));
show(box.value);
