// Arranges the pages that Print.cmake has put end to end, for paper.
/* global MathJax */
"use strict";

(() => {
  const add = (parent, tag, properties) => parent.appendChild(Object.assign(document.createElement(tag), properties));
  const front = document.createElement("nav");
  front.id = "contents";
  add(front, "div", { className: "title", textContent: "FFT Workbook" });
  add(front, "p", { textContent: "A course on the fast Fourier transform in C++ and CUDA. The hints and the solutions are in the workbook itself." });

  for (const section of document.querySelectorAll("section")) {
    const title = section.querySelector(".title").textContent.trim();
    add(front, "a", { href: `#${section.id}`, textContent: title, className: section.id.includes("_challenge_") ? "minor" : "" });

    // Paper cannot fold anything away. So the hints and the solution are left out, and each answer goes to the chapter's end.
    const end = section.querySelector(`#${section.id}_hints, #${section.id}_the_solution_explained`), text = section.querySelector(".textblock");
    if (end !== null) {
      const rest = document.createRange();
      rest.setStartBefore(end.parentElement);
      rest.setEnd(section, section.childNodes.length);
      rest.deleteContents();
    }
    const folded = [...section.querySelectorAll("details")];
    if (folded.length > 0) add(text, "h1", { textContent: "Answers" });
    folded.forEach((details, index) => {
      const summary = details.querySelector("summary"), question = add(text, "div", { className: "question" });
      question.append(...summary.childNodes, " ");
      add(question, "span", { className: "mark", textContent: `Answer ${index + 1}` });
      summary.remove();
      const answer = add(text, "div", { className: "answer" });
      add(answer, "b", { className: "mark", textContent: index + 1 });
      answer.append(...details.childNodes);
      details.replaceWith(question);
    });
  }
  document.body.prepend(front);
  for (const each of document.querySelectorAll(".turn, .playable")) each.remove();

  for (const link of document.querySelectorAll("section a[href]:not([href^='http'])")) {
    const [page, anchor] = link.getAttribute("href").split("#"), id = anchor || page.replace(".html", "");
    if (document.getElementById(id) === null) link.removeAttribute("href");
    else link.href = `#${id}`;
  }
  MathJax.Hub.Config({ SVG: { EqnChunk: 100000 }, showMathMenu: false, AssistiveMML: { disabled: true } });
  MathJax.Hub.Register.StartupHook("End", () => {
    for (const script of document.querySelectorAll("script")) script.remove();
    document.body.dataset.typeset = "yes";
  });
})();
