// Lists a page's sections, and the chapters. They stand beside the text where there is room, and are folded above it elsewhere.
"use strict";

document.addEventListener("DOMContentLoaded", () => {
  const outline = document.createElement("nav");
  outline.className = "outline";
  outline.setAttribute("aria-label", "Contents");
  const beside = window.matchMedia("(min-width: 80rem)");

  const addList = (heading, links) => {
    const list = outline.appendChild(document.createElement("details"));
    list.appendChild(document.createElement("summary")).textContent = heading;
    for (const [address, title] of links) {
      const link = list.appendChild(document.createElement("a"));
      link.href = address;
      link.textContent = title;
      if (window.location.pathname.endsWith(`/${address}`)) link.setAttribute("aria-current", "page");
    }
    list.open = beside.matches;
    beside.addEventListener("change", () => (list.open = beside.matches));
  };

  const anchors = [...document.querySelectorAll(".textblock > h1 > .anchor")];
  if (anchors.length >= 3) addList("On this page", anchors.map((anchor) => [`#${anchor.id}`, anchor.parentElement.textContent.trim()]));
  // Doxygen has written the titles as HTML.
  const asText = (html) => new DOMParser().parseFromString(html, "text/html").body.textContent;
  addList("Chapters", window.chapters.map(([address, title]) => [address, asText(title)]));
  document.querySelector("div.contents").before(outline);
});
