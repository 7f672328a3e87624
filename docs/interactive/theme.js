// Light or dark: the reader's choice if there has been one, and otherwise the system's.
"use strict";

(() => {
  /** @param {string} theme */
  const use = (theme) => { document.documentElement.dataset.theme = theme; };

  /**
   * A browser may refuse storage to a page that is opened from a file.
   * @param {function(Storage): (string|null|void)} action
   */
  const withStorage = (action) => {
    try {
      return action(window.localStorage);
    } catch (refusal) {
      return null;
    }
  };

  const prefersDark = window.matchMedia("(prefers-color-scheme: dark)").matches;
  use(withStorage((storage) => storage.getItem("fftbook-theme")) || (prefersDark ? "dark" : "light"));
  document.addEventListener("click", (event) => {
    if (event.target.id !== "theme") return;
    const other = document.documentElement.dataset.theme === "dark" ? "light" : "dark";
    use(other);
    withStorage((storage) => storage.setItem("fftbook-theme", other));
  });
})();
