// The sections of a solution: those that serve as hints, and folding a long one.

const LONGEST_OPEN = 500; // characters

function hintsIn(explanation, [first, end]) {
  return [...explanation.querySelectorAll("section")].slice(first, end).map((section) => section.cloneNode(true));
}

function fold(explanation, isOpen) {
  const sections = [...explanation.querySelectorAll("section")];
  const steps = sections.filter((section) => /^Step \d+\./.test(section.textContent));
  if (!steps.length || explanation.textContent.length <= LONGEST_OPEN) return;
  const mistakes = explanation.querySelector(".mistakes");
  const folded = (title, contents, open) => {
    const details = element("details", { class: "tappable", open }, element("summary", {}, title));
    contents[0].before(details);
    details.append(...contents);
    details.addEventListener("toggle", () => fit(details));
  };
  const working = sections.slice(0, sections.indexOf(steps[steps.length - 1]) + 1);
  folded(`Worked solution, in ${steps.length === 1 ? "one step" : `${steps.length} steps`}`, working, isOpen);
  if (mistakes) {
    const title = mistakes.removeChild(mistakes.firstElementChild);
    folded(title.textContent.replace(/\.$/, ""), [mistakes], false);
  }
}
