/* global MathJax */
MathJax.Hub.Config({ SVG: { scale: 90, linebreaks: { automatic: true } }, messageStyle: "none" });
