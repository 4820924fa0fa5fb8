// Making what is too wide for the screen fit it. With no script, it scrolls sideways.

const SHARES = [1, 0.95, 0.9, 0.85, 0.8, 0.75, 0.7, 0.65, 0.6]; // of its size, to which a formula may shrink
const SMALLEST_ON_ONE_LINE = 0.75;

const overflows = (part) => part.scrollWidth > part.clientWidth + 1;

function fit(root) {
  for (const table of root.querySelectorAll("table")) {
    if (overflows(table)) table.classList.add("tight");
    if (overflows(table) && table.rows.length > 2 && !table.querySelector("math, mjx-container")) {
      table.classList.add("upright");
      if (overflows(table)) table.classList.remove("upright");
    }
    for (let rest = table; overflows(rest) && rest.rows[0].cells.length > 2;) rest = carriedOver(rest);
  }
  root.querySelectorAll("mjx-container, .maths").forEach(shrink);
}

function shrink(formula) {
  const inner = formula.firstElementChild;
  const isDisplay = formula.getAttribute("display") === "true";
  for (const share of formula.clientWidth ? SHARES : []) {
    inner.style.fontSize = `${share}em`;
    inner.style.whiteSpace = isDisplay && share >= SMALLEST_ON_ONE_LINE ? "nowrap" : "";
    if (
      isDisplay ? !overflows(formula) : inner.getBoundingClientRect().width <= formula.getBoundingClientRect().width + 1
    )
      return;
  }
}

// Moves the columns that do not fit into a table below, which repeats the names of the rows.
function carriedOver(table) {
  const rest = table.cloneNode(false);
  const hasNames = table.classList.contains("labelled") || table.rows.length > 2;
  const rows = [...table.rows].map((row) => {
    const copy = (
      row.parentNode.tagName === "THEAD" ? rest.createTHead() : rest.tBodies[0] || rest.createTBody()
    ).insertRow();
    if (hasNames) copy.append(row.cells[0].cloneNode(true));
    return [row, copy];
  });
  do {
    for (const [row, copy] of rows) copy.insertBefore(row.lastElementChild, copy.cells[hasNames ? 1 : 0]);
  } while (overflows(table) && table.rows[0].cells.length > 2);
  table.after(rest);
  return rest;
}
