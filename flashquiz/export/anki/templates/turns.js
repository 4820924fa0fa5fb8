// Each review of a note is a turn, which picks the variant of a problem and the order of choices.
// Anki tells a card nothing of its reviews, and most clients forget what it stores when they close. So the day
// picks, and what is remembered only steers clear of variants that were seen.

const card = document.querySelector(".flashquiz");
const onBack = card.classList.contains("back");
const key = "flashquiz:" + card.dataset.key;
const FIRST_DAY = 20454; // 1 January 2026

function attempt(action) {
  try {
    return action();
  } catch (error) {
    return null;
  }
}

// A store that can be read but not written would tell the back about an earlier front.
function writable(name) {
  return attempt(() => {
    window[name].setItem(key + ":trial", "-".repeat(1000));
    window[name].removeItem(key + ":trial");
    return window[name];
  });
}

function hash(text) {
  let value = 2166136261;
  for (const character of text) {
    value = Math.imul(value ^ character.charCodeAt(0), 16777619);
    value ^= value >>> 15;
  }
  return value >>> 0;
}

// Each day, which starts at 04:00 as in Anki, moves one place on. About one in eight moves two, so that no gap
// between reviews always meets the same variant.
function todaysPlace() {
  const today = Math.floor((Date.now() / 60000 - new Date().getTimezoneOffset() - 240) / 1440);
  let place = hash(key) + today;
  for (let day = FIRST_DAY; day <= today; day++) place += hash(day + key) % 8 === 0 ? 1 : 0;
  return place;
}

// A second showing takes a variant whose own day is well past, and further still from coming round again.
function nextTurn(last, pool) {
  const place = todaysPlace();
  const back = Array.from({ length: pool }, (_, at) => place - Math.ceil(pool * 0.3) - at);
  const wanted = [place, ...back].map((each) => each % pool);
  const seen = wanted.every((variant) => last.seen.includes(variant)) ? last.seen.slice(-1) : last.seen;
  const variant = wanted.find((each) => !seen.includes(each)) || 0;
  return { order: hash(`${place} ${last.order}`), seen: [...seen.filter((each) => each !== variant), variant] };
}

// The turn moves on only after the back was seen, so redrawing a side changes nothing.
function currentTurn(pool) {
  const stores = ["sessionStorage", "localStorage"].map(writable).filter(Boolean);
  const saved = [window[key], ...stores.map((store) => attempt(() => JSON.parse(store.getItem(key))))];
  const last = saved.find((state) => state && Array.isArray(state.seen) && state.pool === pool);
  const turn = last && (onBack || !last.isOver) ? last : nextTurn(last || { seen: [] }, pool);
  window[key] = { order: turn.order, seen: turn.seen, pool: pool, isOver: onBack };
  stores.forEach((store) => attempt(() => store.setItem(key, JSON.stringify(window[key]))));
  return turn;
}

const questions = card.querySelectorAll(".variant-questions template");
const solutions = card.querySelectorAll(".variant-solutions template");
const turn = currentTurn(questions.length + 1);
const variant = turn.seen[turn.seen.length - 1];

// The first variant is the one already on the card. The back swaps question and solution or neither.
if (variant > 0 && (!onBack || solutions.length === questions.length)) {
  card.dataset.variant = variant;
  card.querySelector(".question").innerHTML = questions[variant - 1].innerHTML;
  if (onBack) card.querySelector(".solution").innerHTML = solutions[variant - 1].innerHTML;
} else {
  card.dataset.variant = 0;
}

Array.from(card.querySelectorAll(".choices > ol > li"))
  .map((choice, at) => ({ choice: choice, rank: hash(at + ":" + turn.order + key) }))
  .sort((one, other) => one.rank - other.rank)
  .forEach((entry) => entry.choice.parentNode.appendChild(entry.choice));
