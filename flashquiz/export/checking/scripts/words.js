// Reading and comparing words, lists and trees, as the modules of question/answers/ do.

const ARROW = /->|→|=>/g;
const LETTER = "[\\p{L}\\p{N}_]";
const NUMERAL = /^[-−]?(?!0\d)[\d.]+(\/\d+|%)?$/;
// Co is not CO, mW is not MW, and -l is not -L.
const CASE_MATTERS = /^[^\p{L}\p{N}_]*(?!No\b)(?:[A-Z]?[a-z]|[A-Z])[^\p{L}\p{N}_]*$|[a-zµ][A-ZΩ]|(?:^|\s)-[a-zA-Z]\b/u;

const caseless = (text) => text.normalize("NFKC").toUpperCase().toLowerCase().replace(/ς/g, "σ");

// Without spacing, a closing full stop, or hyphens that join words.
function folded(text) {
  return text
    .replace(RAISED, "^$&")
    .normalize("NFKC")
    .replace(/’/g, "'")
    .trim()
    .replace(/\.$/, "")
    .replace(/[‐–−]/g, "-")
    .replace(/(?<=[\p{L}_]{2})-(?=[\p{L}\p{N}_])|(?<=[\p{L}\p{N}_])-(?=[\p{L}_]{2})/gu, "")
    .replace(/(?<!\d)\s+|\s+(?!\d)/g, "");
}

function isSameWord(typed, right) {
  if (CASE_MATTERS.test(typed) || CASE_MATTERS.test(right)) return folded(typed) === folded(right);
  return caseless(folded(typed)) === caseless(folded(right));
}

// No author foresees every phrase, so only a number, or one word that is unlike the answer, is just wrong.
function isArguable(typed, rights) {
  const isPhrase = new RegExp(`${LETTER}{2}[\\s-]+${LETTER}|${LETTER}[\\s-]+${LETTER}{2}`, "u").test(typed);
  if (NUMERAL.test(rights[0])) return /[\p{L}_]/u.test(typed);
  const word = caseless(folded(typed)).slice(0, 200);
  const isLike = (right) =>
    2 * sharedLetters(word, right) >= 0.8 * (word.length + right.length) || (right.length > 2 && word.includes(right));
  return isPhrase || rights.map((right) => caseless(folded(right))).some(isLike);
}

// Those of the longest shared run, and so on to either side of it.
function sharedLetters(one, other) {
  for (let size = Math.min(one.length, other.length); size > 0; size--) {
    for (let at = 0; at + size <= one.length; at++) {
      const there = other.indexOf(one.slice(at, at + size));
      if (there < 0) continue;
      const before = sharedLetters(one.slice(0, at), other.slice(0, there));
      return before + size + sharedLetters(one.slice(at + size), other.slice(there + size));
    }
  }
  return 0;
}

function wordsIn(text) {
  const tokens = text.replace(/ *\/ */g, "/").match(/[^\s,;()[\]{}"“”]+/g) || [];
  return tokens.map((token) => trimmed(token, "'‘’.")).filter(Boolean);
}

// An answer's own words may hold what otherwise parts words, as 1,000 does. So `read` gets stand-ins for them.
function withOwnWords(text, own, read) {
  const odd = own.filter((word) => wordsIn(word).join(" ") !== word || /\s/.test(word));
  const hidden = new Map();
  for (const word of odd.filter((it) => /[\p{L}\p{N}]/u.test(it)).sort((a, b) => b.length - a.length)) {
    const [standIn, source] = [String.fromCharCode(0xe000 + hidden.size), word.replace(/[^\p{L}\p{N}]/gu, asEscape)];
    hidden.set(standIn, word);
    text = text.replace(new RegExp(`(?<!${LETTER})${source}(?!${LETTER})`, "giu"), standIn);
  }
  const items = read(text);
  if (!items.length) throw new Unreadable("There are no words here.");
  return items.map((item) => item.map((word) => hidden.get(word) || word));
}

const asEscape = (character) => `\\u{${character.codePointAt(0).toString(16)}}`;

function readOrdered(typed, own) {
  return withOwnWords(typed, own, (text) => {
    const words = wordsIn(text.replace(/->|→|=>|(?<!\S)>(?!\S)/g, " "));
    const areTags = words.length === 1 && own.length > 1 && own.every((word) => word.length === 1); // typed as NVN
    return (areTags ? [...words[0]] : words).map((word) => [word]);
  });
}

function readItems(typed, own, form) {
  if (form === "words" && !own.some((word) => /^\d+$/.test(word))) {
    const tally = /(?<![^\s,;{[(])([^\s,;{[(]+?)(?: *[:=×*] *| +x? *| *\()(\d{1,2})\)?(?![^\s,;}\])])/g; // cats: 2
    typed = typed.replace(tally, (_, word, times) => `${word} `.repeat(times));
  }
  return withOwnWords(typed, own, (text) => {
    const words = wordsIn(text.replace(ARROW, " "));
    if (form === "words" || !words.length) return words.map((word) => [word]);
    if (form !== "pairs") return examplesIn(text);
    if (words.length % 2) throw new Unreadable("Give whole pairs, such as (cats, eat), (eat, fish).");
    return words.filter((_, at) => at % 2 === 0).map((word, at) => [word, words[2 * at + 1]]);
  });
}

function examplesIn(text) {
  let examples = text.split(ARROW).map(wordsIn);
  if (examples.length > 1) {
    examples.slice(1).forEach((following, at) => examples[at].push(...following.splice(0, 1)));
  } else if (/[([]/.test(text)) {
    examples = (text.match(/[([][^[\]()]*[\])][^[\]();\n]*/g) || []).map(wordsIn);
  } else {
    examples = text.split(/[;\n]/).map(wordsIn);
  }
  examples = examples.filter((example) => example.length);
  if (!examples.length || examples.some((example) => example.length === 1)) {
    throw new Unreadable("Give each example as its input words, an arrow and its output: cats fish -> eat.");
  }
  return examples;
}

// An item in a form in which equal ones are the same text.
function itemKey(item, form) {
  const inputs = item.map(caseless);
  const last = inputs.pop();
  return form === "words"
    ? last.replace(/[\^−-]/g, "")
    : [...(form === "bags" ? inputs.sort() : inputs), last].join(" ");
}

function itemsBeyond(these, those, form) {
  const pool = those.map((item) => itemKey(item, form));
  return these.filter((item) => {
    const at = pool.indexOf(itemKey(item, form));
    return at < 0 || !pool.splice(at, 1);
  });
}

function treePieces(text) {
  return (
    caseless(text)
      .replace(/\[/g, "(")
      .replace(/\]/g, ")")
      .match(/[()]|[^\s()]+/g) || []
  );
}

function readTree(text) {
  const pieces = treePieces(text);
  const [opened, closed] = [..."()"].map((bracket) => pieces.filter((piece) => piece === bracket).length);
  if (opened !== closed) throw new Unreadable(`${opened} brackets open here, and ${closed} close.`);
  return pieces.join(" ");
}
