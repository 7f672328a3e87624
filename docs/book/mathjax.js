/* global MathJax */
MathJax.Hub.Config({ SVG: { scale: 90 }, messageStyle: "none" });
