/* global MathJax */
// Formulas break at the width of the text. By default it would be that of whatever holds them, even a table's cell.
// An em of theirs is about 19 pixels.
MathJax.Hub.Config({
  SVG: { scale: 90, linebreaks: { automatic: true, width: `${Math.min(window.innerWidth - 32, 720) / 19}em` } },
  messageStyle: "none",
});
