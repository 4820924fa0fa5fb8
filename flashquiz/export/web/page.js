// The practice page: choosing questions, asking them in a mixed order, and keeping a tally.

const MARKS_SHOWN = 12;
const byId = (id) => document.getElementById(id);
const results = []; // whether each question was right first time, with no help
let course, current;
let queue = [];

async function unpacked() {
  const bytes = Uint8Array.from(atob(byId("packed").textContent), (character) => character.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).json();
}

function shuffled(items) {
  return items
    .map((item) => [Math.random(), item])
    .sort(([a], [b]) => a - b)
    .map(([, item]) => item);
}

function fromHtml(html, properties = {}) {
  const template = element("template", {});
  template.innerHTML = html;
  for (const file of template.content.querySelectorAll("[src]")) file.src = course.files[file.getAttribute("src")];
  for (const link of template.content.querySelectorAll("a"))
    Object.assign(link, { target: "_blank", rel: "noreferrer" });
  return element("div", properties, template.content);
}

// Choosing

const levelName = (level) => (level ? `Level ${level} calculations` : "Concepts");

function topicName(title) {
  const hasOneTop = course.items.every((item) => item.topic.split("::")[0] === title.split("::")[0]);
  return title
    .split("::")
    .slice(hasOneTop && title.includes("::") ? 1 : 0)
    .join(" › ");
}

function offer(id, key, values, name) {
  for (const value of values) {
    const count = element("small", {}, `${course.items.filter((item) => item[key] === value).length}`);
    const input = Object.assign(element("input", { type: "checkbox", name: key }), { choice: value });
    byId(id).append(element("label", {}, input, element("span", { dir: "auto" }, name(value)), count));
  }
  byId(id).hidden = values.length < 2;
}

// Where nothing is ticked, everything counts.
function isChosen() {
  const ticked = ["topic", "level"].map((key) => [key, [...document.querySelectorAll(`nav [name=${key}]:checked`)]]);
  return (item) =>
    ticked.every(([key, inputs]) => !inputs.length || inputs.some((input) => input.choice === item[key]));
}

function choose() {
  const names = Array.from(document.querySelectorAll("nav :checked + span"), (span) => span.textContent);
  byId("chosen").textContent =
    names.length > 2 ? `${names[0]} and ${names.length - 1} more` : names.join(", ") || "everything";
  queue = [];
  if (!current || !isChosen()(current)) next();
}

// Asking

function next() {
  if (!queue.length)
    queue = shuffled(course.items.filter(isChosen())).sort((a, b) => (b === current) - (a === current));
  current = queue.pop();
  if (current) return ask(current);
  byId("heading").textContent = "Nothing to ask";
  byId("asked").textContent = "Those topics have no questions of that sort. Tick some more.";
  byId("actions").replaceChildren();
}

// Every variant comes before any comes again.
function nextVariant(item) {
  item.order ||= shuffled([...item.variants.keys()]);
  item.order.push(item.order.shift());
  return item.order[0];
}

function ask(item) {
  const at = nextVariant(item);
  const variant = item.variants[at];
  const rules = item.rules && JSON.parse(item.rules);
  const question = rules && rules.questions[at];
  const explanation = fromHtml(variant.explanation, { class: "explanation" });
  const solution = element("div", { class: "solution", tabindex: "-1", hidden: true });
  solution.append(element("hr", {}), fromHtml(variant.answer, { class: "answer" }), explanation);

  let isCounted = false;
  const count = (isRight) => {
    if (!isCounted) tally(isRight);
    isCounted = true;
  };
  const moveOn = (show) => () => (show(), arrive());
  const grades = [true, false].map((isRight) =>
    button(
      isRight ? "I had it" : "Not yet",
      moveOn(() => (count(isRight), next())),
      { class: isRight && "main" },
    ),
  );
  const again = button(
    item.level ? "New numbers" : "Other choices",
    moveOn(() => ask(item)),
    { hidden: item.variants.length < 2 },
  );
  const onward = button("Next", moveOn(next), { class: "onward" });

  function reveal(isSelfGraded) {
    solution.hidden = false;
    revealer.hidden = true;
    if (isSelfGraded && !isCounted) byId("actions").replaceChildren(...grades);
    fit(solution);
    (isSelfGraded && !isCounted ? grades[0] : solution).focus({ preventScroll: true });
    solution.scrollIntoView({ block: "nearest" });
  }
  const revealer = button(
    item.level ? "Solution" : "Show answer",
    () => (question && count(false), reveal(!question)),
    {
      class: !question && "main",
    },
  );

  function onCheck(outcome) {
    if (outcome === "near") return reveal(true);
    count(outcome === "right" && !boxes.isHelped());
    if (outcome !== "right") return;
    if (!item.level && variant.explanation) reveal(false);
    onward.classList.add("main");
    boxes.view.classList.add(item.level ? "worked" : "solved");
    onward.focus();
  }
  const options = variant.options && variant.options.map((html) => fromHtml(html));
  const boxes =
    question && answerBoxes(question, rules.shared, { hints: hintsIn(explanation, question.hints), options, onCheck });
  const list = options && boxes.view.querySelector(".options");
  if (variant.shuffle) list.append(...shuffled([...list.children]));
  else if (list) list.classList.add("lettered"); // one of them may name others
  fold(explanation, true);

  byId("heading").textContent = topicName(item.topic) + (item.level ? ` · level ${item.level}` : "");
  byId("asked").replaceChildren(fromHtml(variant.question, { class: "question" }), boxes ? boxes.view : "", solution);
  byId("actions").replaceChildren(revealer, again, onward);
  fit(byId("asked"));
}

// A screen reader starts again at the top of the new question, and Tab goes from there to its first box.
function arrive() {
  byId("heading").focus({ preventScroll: true });
  if (byId("heading").getBoundingClientRect().top < 0) window.scrollTo(0, 0);
}

function tally(isRight) {
  results.push(isRight);
  const marks = results.slice(-MARKS_SHOWN).map((right) => element("i", { class: right ? "right" : "wrong" }));
  byId("marks").replaceChildren(...marks);
  byId("score").textContent = `${results.filter(Boolean).length} of ${results.length} right first time`;
}

function follow(query, action) {
  const media = matchMedia(query);
  media.addEventListener("change", () => action(media.matches));
  action(media.matches);
}

follow("(prefers-color-scheme: dark)", (isDark) => document.body.classList.toggle("nightMode", isDark));
follow("(min-width: 900px)", (isWide) => (byId("chooser").open = isWide));
unpacked().then((data) => {
  course = data;
  const values = (key) => [...new Set(course.items.map((item) => item[key]))];
  offer("levels", "level", values("level").sort(), levelName);
  offer("topics", "topic", values("topic"), topicName);
  byId("chooser").hidden = byId("levels").hidden && byId("topics").hidden;
  byId("chooser").addEventListener("change", choose);
  window.addEventListener("resize", () => fit(byId("asked")));
  next();
});
