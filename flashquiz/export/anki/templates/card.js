// Puts answer boxes on a problem, and judges a typed card. turns.js has already chosen the variant.

const RULES_VERSION = 1;
const card = document.querySelector(".flashquiz");
const onBack = card.classList.contains("back");

// A note from release 1.0.0 has no rules, and one that was edited by hand may have anything.
function storedRules() {
  try {
    const rules = JSON.parse(card.querySelector("template.rules").content.textContent);
    return rules.version === RULES_VERSION ? rules : null;
  } catch (error) {
    return null;
  }
}

// The back shows what was typed on the front. Some clients keep the page between the two, and some their storage.
function remember(state) {
  window.flashquizTyped = JSON.stringify([card.dataset.key, card.dataset.variant, state]);
  try {
    sessionStorage.setItem("flashquiz:typed", window.flashquizTyped);
  } catch (error) {}
}

function remembered() {
  try {
    const [key, variant, state] = JSON.parse(window.flashquizTyped || sessionStorage.getItem("flashquiz:typed"));
    return key === card.dataset.key && variant === card.dataset.variant ? state : [];
  } catch (error) {
    return [];
  }
}

function showFront(question, shared) {
  const solutions = card.querySelectorAll(".variant-solutions template");
  const solution = solutions[card.dataset.variant - 1] || card.querySelector("template.first-solution");
  // Once it is right, Space and Enter belong to Anki again.
  const onCheck = (outcome) => outcome === "right" && document.activeElement.blur();
  const boxes = answerBoxes(question, shared, { hints: hintsIn(solution.content, question.hints), onCheck });
  for (const name of ["keydown", "keypress", "keyup"]) {
    boxes.view.addEventListener(name, (event) => event.stopPropagation());
  }
  boxes.view.addEventListener("input", () => remember(boxes.state()));
  boxes.view.addEventListener("change", () => remember(boxes.state()));
  card.append(boxes.view);
  remember([]);
}

// Returns whether the answer that was typed is wrong.
function showBack(question, shared) {
  let isWrong = false;
  if (!remembered().some(Boolean)) return false;
  const boxes = answerBoxes(question, shared, { onCheck: (outcome) => (isWrong = outcome === "wrong") });
  card.querySelector("#answer").after(boxes.view);
  boxes.restore(remembered());
  return isWrong;
}

// Anki compares what was typed with one text, letter by letter. This passes what the quiz would pass.
function judgeTyping(box, rules) {
  const comparison = box.querySelector(".comparison");
  const pieces = [...comparison.querySelectorAll(".typeGood, .typeBad, br"), document.createElement("br")];
  const firstLine = pieces.slice(
    0,
    pieces.findIndex((piece) => piece.tagName === "BR"),
  );
  const typed = firstLine
    .map((piece) => piece.textContent)
    .join("")
    .trim();
  const words = Array.from(box.querySelectorAll(".expected, .accepted li"), (item) => item.textContent);
  const stored = rules && rules.questions[0].parts[0];
  const isCurrent = stored && stored.words && stored.words.join("\n") === words.join("\n");
  const { outcome, say } = typed ? judge(isCurrent ? stored : ruleFor(words), rules && rules.shared, typed) : {};
  if (outcome === "right") {
    comparison.textContent = "✓ Right: ";
    comparison.append(element("code", {}, typed)); // which MathJax leaves alone
  } else if (outcome === "unclear" || outcome === "near") {
    box.querySelector(".leeway").textContent = say || "That is not how the card puts it, so you decide.";
  }
  box.classList.add({ right: "passed" }[outcome] || (typed ? "missed" : "skipped"));
}

// From the note's own fields alone: those words, or numbers of just their value.
function ruleFor(words) {
  const pattern = (word) => {
    const number =
      NUMERAL.test(word) &&
      unlessUnreadable(
        () => readNumber(word),
        () => null,
      );
    return number ? [word, number.exact, ["="]] : [word];
  };
  return { type: "word", words, right: words.map(pattern) };
}

const rules = storedRules();
const question = rules && rules.questions[card.dataset.variant || 0];
if (card.querySelector(".comparison")) {
  judgeTyping(card.querySelector(".typing"), rules);
} else if (onBack) {
  fold(card.querySelector(".explanation"), !!question && showBack(question, rules.shared));
} else if (question) {
  showFront(question, rules.shared);
}
