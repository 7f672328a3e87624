// Lists a page's sections beside it. The style hides the list where there is no room.
"use strict";

document.addEventListener("DOMContentLoaded", () => {
  const anchors = document.querySelectorAll(".textblock > h1 > .anchor");
  if (anchors.length < 3) return;
  const outline = document.createElement("nav");
  outline.className = "outline";
  outline.setAttribute("aria-label", "On this page");
  for (const anchor of anchors) {
    const link = outline.appendChild(document.createElement("a"));
    link.href = `#${anchor.id}`;
    link.textContent = anchor.parentElement.textContent.trim();
  }
  document.body.appendChild(outline);
});
