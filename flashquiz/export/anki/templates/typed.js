// Anki compares a typed answer with one text, letter by letter. This passes what the quiz would pass.
(function () {
  const box = document.querySelector(".flashquiz .typing");
  const comparison = box.querySelector(".comparison");

  // The first line of Anki's comparison holds what was typed, with dashes where letters are missing.
  function typedText() {
    let text = "";
    for (const part of comparison.querySelectorAll(".typeGood, .typeBad, br")) {
      if (part.tagName === "BR") break;
      text += part.textContent;
    }
    return text.trim();
  }

  function folded(text) {
    return text
      .replace(/[⁻⁰¹²³⁴-⁹]+/g, "^$&")
      .normalize("NFKC")
      .replace(/’/g, "'")
      .replace(/[‐–−]/g, "-")
      .trim()
      .replace(/\.$/, "")
      .replace(/([\p{L}_]{2})-(?=[\p{L}\d_])|([\p{L}\d_])-(?=[\p{L}_]{2})/gu, "$1$2")
      .replace(/(\d\s(?=\d))|\s/g, "$1");
  }

  // Co is not CO, mW is not MW, and -l is not -L.
  const caseMatters = /^\W*(?!No\b)(?:[A-Z]?[a-z]|[A-Z])\W*$|[a-zµ][A-ZΩ]|(?:^|\s)-[a-zA-Z]\b/;

  function sameWords(typed, right) {
    const keepCase = caseMatters.test(typed) || caseMatters.test(right);
    const [one, other] = [typed, right].map((text) => folded(keepCase ? text : text.toUpperCase().toLowerCase()));
    return one === other;
  }

  // A decimal, a fraction or a percentage. The comma of 1,000 could mean either thing, so it is neither.
  function number(text) {
    if (/^\D*[1-9]\d{0,2},\d{3}(?!\d)/.test(text)) return NaN;
    const form = /^([-+]?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?)(?:\/(\d+)|(%))?$/;
    const parts = form.exec(text.toLowerCase().replace(/−/g, "-").replace(",", ".").replace(/ *([/%]) */, "$1"));
    return parts ? parts[1] / (parts[2] || (parts[3] ? 100 : 1)) : NaN;
  }

  function same(typed, right) {
    const gap = Math.abs(number(typed) - number(right));
    const exact = /^[-−]?(?!0\d)[\d.]{1,15}(\/\d+|%)?$/.test(right); // longer numbers do not fit a float
    return (exact && gap <= 4e-16 * Math.abs(number(right))) || sameWords(typed, right);
  }

  const typed = typedText();
  const answers = Array.from(box.querySelectorAll(".expected, .accepted li"), (item) => item.textContent);
  if (!typed) {
    box.classList.add("skipped");
  } else if (answers.some((right) => same(typed, right))) {
    const shown = document.createElement("code"); // which MathJax leaves alone
    shown.textContent = typed;
    comparison.textContent = "✓ Right: ";
    comparison.appendChild(shown);
    box.classList.add("passed");
  }
})();
