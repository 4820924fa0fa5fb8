// The boxes in which a question is answered, with Check, its hints, and its steps.

function element(tag, properties, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(properties)) {
    if (value || value === "") made.setAttribute(name, value === true ? "" : value);
  }
  made.append(...children.filter(Boolean));
  return made;
}

function button(text, action, properties = {}) {
  const made = element("button", { type: "button", ...properties }, text);
  made.addEventListener("click", action);
  return made;
}

const AS_TYPED = { autocomplete: "off", autocapitalize: "off", autocorrect: "off", spellcheck: "false", dir: "auto" };

function textBox(part, label) {
  const isLong = part.type === "tree" || (part.type === "items" && part.form !== "words");
  const input = element(isLong ? "textarea" : "input", { ...AS_TYPED, "aria-label": label, rows: isLong && 3 });
  const view = element("div", { class: "line" }, input, part.unit && element("span", { class: "unit" }, part.unit));
  return { view, inputs: [input], typed: () => input.value.trim() && input.value };
}

function gridBox({ rows = [], columns, counts }) {
  const inputs = [];
  const cell = (name) => {
    const kind = counts ? { inputmode: "numeric", placeholder: "0", class: "count" } : {};
    inputs.push(element("input", { ...AS_TYPED, ...kind, "aria-label": name }));
    return inputs[inputs.length - 1];
  };
  const typed = () => inputs.some((input) => input.value.trim()) && inputs.map((input) => input.value);
  if (!rows.length) {
    const cells = columns.map((name) => element("label", {}, element("span", {}, name), cell(name)));
    return { view: element("div", { class: "vector" }, ...cells), inputs, typed };
  }
  const heading = (name, scope) => element("th", { scope }, name);
  const head = element("tr", {}, element("td", {}), ...columns.map((name) => heading(name, "col")));
  const body = rows.map((row) =>
    element("tr", {}, heading(row, "row"), ...columns.map((name) => element("td", {}, cell(`${row}, ${name}`)))),
  );
  const table = element("table", { class: "labelled" }, element("thead", {}, head), element("tbody", {}, ...body));
  return { view: element("div", { class: "matrix" }, table), inputs, typed };
}

// Options that the question does not list itself come as `options`, and otherwise each has only its letter.
function choiceBox(part, _, options) {
  const name = `choice-${Math.random()}`;
  const inputs = Array.from({ length: part.count }, () =>
    element("input", { type: part.one ? "radio" : "checkbox", name }),
  );
  const labels = inputs.map((input, at) =>
    element("label", {}, input, options ? options[at] : String.fromCharCode(97 + at)),
  );
  const none = !part.one && !options && element("input", { type: "checkbox" });
  const view = element(
    "div",
    { class: options ? "options" : "letters" },
    ...labels,
    none && element("label", {}, none, "none"),
  );
  view.addEventListener("change", ({ target }) => {
    if (none) (target === none ? inputs : [none]).forEach((input) => (input.checked = false));
  });
  const all = none ? [...inputs, none] : inputs;
  const typed = () => all.some((input) => input.checked) && [...inputs.keys()].filter((at) => inputs[at].checked);
  return { view, inputs: all, typed };
}

function partView(part, options) {
  const label = part.label || "Your answer";
  const box = ({ grid: gridBox, choice: choiceBox }[part.type] || textBox)(part, label, options);
  const verdict = element("div", { class: "verdict", role: "status" });
  const help = element("div", { class: "how" }, part.step && part.step[0], part.step && part.how && " ", part.how);
  if (part.waits) {
    box.view.hidden = true;
    help.textContent = "Its boxes appear once you have checked the answers above.";
  }
  const legend = element("legend", { class: !part.label && "unseen" }, label);
  const view = element(
    "fieldset",
    { class: part.step && "step", hidden: !!part.step },
    legend,
    help,
    box.view,
    verdict,
  );
  const open = () => {
    box.view.hidden = false;
    help.textContent = "";
    fit(view);
  };
  return { ...box, part, view, verdict, open };
}

// `follows` says that it rests on a wrong value, which a script cannot carry forward as the quiz does.
function showVerdict({ part, view, inputs, verdict }, found, follows) {
  const { outcome = "", say, slip, detail, cells } = found || {};
  const isFollowing = follows && outcome === "wrong";
  const lead = isFollowing
    ? "✗ Not right, but it may only follow from the error above."
    : { right: "✓ Right.", wrong: "✗ Not right.", near: "That is not how the card puts it, so you decide." }[outcome];
  view.dataset.outcome = outcome;
  inputs.forEach((input, at) => {
    input.setAttribute("aria-invalid", outcome === "wrong" && part.type !== "choice" && (!cells || cells.includes(at)));
  });
  verdict.textContent = "";
  if (!found) return;
  verdict.append(element("p", {}, element("b", {}, lead || say), detail && ` ${detail}`));
  if (slip && !isFollowing) verdict.append(element("p", { class: "cause" }, "Likely cause: ", say));
  if (part.step && outcome === "wrong") {
    const reveal = button("Show this step", () => reveal.replaceWith(element("p", {}, `It is ${part.step[1]}`)));
    verdict.append(reveal);
  }
}

// `hints` are elements to reveal in turn. `onCheck` gets right, wrong or near once every answer is judged.
function answerBoxes(question, shared, { hints = [], options, onCheck = () => {} }) {
  const parts = question.parts.map((part) => partView(part, options));
  const [steps, answers] = [true, false].map((isStep) => parts.filter(({ part }) => !!part.step === isStep));
  const inputs = parts.flatMap((each) => each.inputs);

  function check() {
    const isBlank = !parts.some((each) => each.typed());
    const hasRightAnswers = answers.every(
      (each) => each.typed() && judge(each.part, shared, each.typed()).outcome === "right",
    );
    const wrong = [];
    for (const [at, each] of parts.entries()) {
      const prompt = isBlank && each === answers[0] && { outcome: "unreadable", say: "Give an answer first." };
      const found = each.typed() ? judge(each.part, shared, each.typed()) : prompt;
      const follows = wrong.some((earlier) => !(each.part.apart || []).includes(earlier));
      showVerdict(each, found, follows && !hasRightAnswers);
      if (found.outcome === "wrong") wrong.push(at);
      if (each.part.waits && answers.slice(0, answers.indexOf(each)).every((it) => it.typed())) each.open();
    }
    const outcomes = answers.map((each) => each.view.dataset.outcome);
    const outcome = hasRightAnswers ? "right" : ["wrong", "near"].find((it) => outcomes.includes(it));
    stepsButton.textContent = outcome === "wrong" ? "Find the step" : "Step by step";
    if (outcome) onCheck(outcome);
  }

  function openSteps() {
    steps.forEach((each) => (each.view.hidden = false));
    stepsButton.hidden = true;
    fit(view);
  }

  function nextHint() {
    hints.find((hint) => hint.hidden).hidden = false;
    hintButton.textContent = "Next hint";
    hintButton.disabled = !hints.some((hint) => hint.hidden);
    fit(view);
  }

  const stepsButton = button("Step by step", () => (openSteps(), steps[0].inputs[0].focus()), {
    hidden: !steps.length,
  });
  const hintButton = button("Hint", nextHint, { hidden: !hints.length });
  const buttons = element(
    "div",
    { class: "buttons" },
    button("Check", check, { class: "main" }),
    hintButton,
    stepsButton,
  );
  hints.forEach((hint) => (hint.hidden = true));
  const hintList = element("div", { class: "hints", "aria-live": "polite" }, ...hints);
  const view = element(
    "div",
    { class: "boxes tappable mathjax_ignore" },
    ...parts.map((each) => each.view),
    buttons,
    hintList,
  );
  hintList.classList.add("mathjax_process");

  // Anki takes any key that is pressed outside a box, so a click on a button leaves the cursor where it was.
  buttons.addEventListener("mousedown", (event) => event.preventDefault());

  // Enter moves on to the next empty box, and checks when there is none. A ? in an empty box asks for a hint.
  view.addEventListener("keydown", (event) => {
    const { key, target, shiftKey, isComposing } = event;
    const own = parts.find((each) => each.inputs.includes(target));
    if (key === "?" && own && !target.value && !hintButton.hidden) {
      event.preventDefault();
      hintButton.click();
    }
    if (key !== "Enter" || !own || shiftKey || isComposing) return;
    event.preventDefault();
    const cell = own.part.type === "grid" && own.inputs.slice(own.inputs.indexOf(target) + 1).find((it) => !it.value);
    const later = parts.slice(parts.indexOf(own) + 1).find((each) => !each.view.hidden && !each.typed());
    if (!cell && own.typed()) check();
    if (cell || (later && ["", "right"].includes(own.view.dataset.outcome || ""))) (cell || later.inputs[0]).focus();
  });
  for (const each of parts) each.view.addEventListener("input", () => showVerdict(each, null));

  const state = () =>
    inputs.map((input) => (input.type === "radio" || input.type === "checkbox" ? input.checked : input.value));
  function restore(values) {
    values.forEach((value, at) => (inputs[at][typeof value === "boolean" ? "checked" : "value"] = value));
    if (steps.some((each) => each.typed())) openSteps();
    check();
  }
  return { view, state, restore, first: answers[0].inputs[0], isHelped: () => hints.some((hint) => !hint.hidden) };
}
