// Formulas have their size only once MathJax has set them, and no hook says so in every client.
const shown = document.querySelector(".flashquiz");
fit(shown);
new ResizeObserver(() => requestAnimationFrame(() => fit(shown))).observe(shown);
