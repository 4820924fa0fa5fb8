// Reading numbers and formulas as people type them, as question/numerals.py and algebra.py do.

const LONGEST = 500;
const RAISED = /[⁻⁰¹²³⁴-⁹]+/g;

// Its form is w (whole), f (fraction), d (decimal, with its places) or x (arithmetic that is not exact).
function numberOf(value, form, places) {
  const float = asFloat(value);
  const ratio = isExact(value) ? value : Number.isInteger(value) && fraction(BigInt(value));
  const exact = ratio && (ratio.bottom === 1n ? `${ratio.top}` : `${ratio.top}/${ratio.bottom}`);
  return { float, exact, places, form: form || (!isExact(value) ? "x" : value.bottom === 1n ? "w" : "f") };
}

function readNumber(typed, log) {
  if (typed.length > LONGEST) throw new Unreadable(`A number can have at most ${LONGEST} characters.`);
  let text = typed
    .replace(RAISED, "^($&)")
    .replace(/[¼-¾⅐-⅞]/g, " $&")
    .normalize("NFKC")
    .toLowerCase();
  text = trimmed(text.trim().replace(/−/g, "-").replace(/⁄/g, "/"), " =≈~");
  text = trimmed(text.split(/(?<![<>=!])[=≈](?!=)/).pop(), " ~").replace(/[£$€] */g, "");
  text = text.replace(/^([-+]?[\d.]+) *[*×x·] *10 *\^ *(?:\((-?\d+)\)|(-?\d+))$/, "$1e$2$3");
  if (/(?<![\d.])[1-9]\d{0,2},\d{3}(?!\d)/.test(text)) {
    throw new Unreadable(`"${typed.trim()}" could be thousands or a decimal. Use a point, or leave the comma out.`);
  }
  if (!/(min|max|comb|gcd|round) *\(/.test(text)) text = text.replace(/(?<=\d),(?=\d)/g, ".");
  const plain = /^([-+]?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d{1,3})?)\s*(%?)$/.exec(text);
  if (plain) {
    const { units, places } = decimalParts(plain[1]);
    const shifted = places + (plain[2] ? 2 : 0);
    const number = numberOf(scaled({ units, places: shifted }), /[.e%]/.test(text) ? "d" : "w", shifted);
    return { ...number, float: Number(`${units}e${-shifted}`) };
  }
  text = text.replace(/^(-?)(\d+) +(\d+ *\/ *\d+)$/, "$1($2 + $3)");
  return numberOf(parsed(speltOut(text, log))(), text.includes(".") && "x");
}

function speltOut(text, log) {
  text = text
    .replace(/√ *([\d.]+)/g, " sqrt($1)")
    .replace(/√/g, " sqrt")
    .replace(/log_/g, "log");
  text = text.replace(/\b(ln|log10|log2|log) +([\d.]+)/g, "$1($2)").replace(/\blog(?= *\()/g, log || "log");
  text = text.replace(/([\d.]+) *%/g, "($1/100)").replace(/(?<=[\d)]) *x *(?=[\d(.]|[a-z]+\d*\()/g, "*");
  text = text.replace(/(?<![\w./])([\d.]+) *(?=\(|[a-z]+\d* *\()/g, "$1*");
  return /\/ *\w*\([^()]*\) *[\w(]/.test(text) ? text : text.replace(/\) *(?=[\d(]|[a-z]+\d* *\()/g, ")*");
}

function trimmed(text, characters) {
  let [start, end] = [0, text.length];
  while (start < end && characters.includes(text[start])) start++;
  while (start < end && characters.includes(text[end - 1])) end--;
  return text.slice(start, end);
}

function ungrouped(text) {
  return /^\s*[-−]?[1-9]\d{0,2}(,\d{3})+\s*$/.test(text) ? text.replace(/,/g, "") : text;
}

function withoutUnit(typed, unit) {
  const folded = (it) =>
    it
      .normalize("NFKC")
      .replace(/−/g, "-")
      .replace(/ohms?/g, "Ω")
      .replace(/[\s^*·⋅]/g, "")
      .replace(/μ/g, "u");
  let text = unit === "%" ? typed.trim().replace(/per ?cent$/i, "%") : typed.trim();
  for (let at = Math.max(0, text.length - 4 * unit.length - 2); at < text.length; at++) {
    if (folded(text.slice(at)) === folded(unit)) text = text.slice(0, at);
  }
  const rest = text.replace(/(?<=[\d.])e(?=[-+−]?\d)|\b(?:pi|e)\b|(?<=[\d ])x(?= *\d)|[⁰¹²³⁴-⁹]|^.*[=≈]/gi, "");
  if ([..."£$€"].some((sign) => text.includes(sign) && sign !== unit) || /[\p{L}\p{No}_%°][^()]*$/u.test(rest)) {
    throw new Unreadable(`Give it in ${unit}, as a number with that unit or with none.`);
  }
  return text;
}

function readFormula(typed, symbols) {
  const side = typed.split("=").pop();
  if (side.length > LONGEST) throw new Unreadable(`A formula can have at most ${LONGEST} characters.`);
  let text = side.replace(RAISED, "^($&)").replace(/π/g, " pi ").replace(/√/g, " sqrt ").normalize("NFKC");
  text = text
    .replace(/\|([^|]+)\|/g, " abs($1)")
    .replace(/{/g, "(")
    .replace(/}/g, ")")
    .replace(/−/g, "-");
  const names = [...symbols, ...FUNCTIONS.keys(), "pi", "e"].sort((a, b) => b.length - a.length);
  const parted = (token) => {
    const parts = token.match(new RegExp(`${names.join("|")}|(?<=sin|cos|tan)\\d+`, "gu")) || [];
    return parts.join("") === token ? parts : [token];
  };
  const found = text.match(/(?:\d+\.?\d*|\.\d+)(?:e-?\d+(?![\w(]))?|[\p{L}_][\p{L}\d_]*|\*\*|\S/gu) || [];
  const tokens = found.flatMap(parted);
  const isAtom = (token) => /^[\p{L}\d_.]/u.test(token);
  const written = [];
  let isOpen = false; // within a function that has no brackets, as in sin 2x
  tokens.forEach((token, at) => {
    const [last = "", next = ""] = [written[written.length - 1], tokens[at + 1]];
    const endsValue = last === ")" || (isAtom(last) && !FUNCTIONS.has(last) && last !== "log");
    written.push(...(endsValue && (token === "(" || isAtom(token)) ? ["*", token] : [token]));
    if (FUNCTIONS.has(token) && isAtom(next) && !FUNCTIONS.has(next) && !isOpen) {
      written.push("(");
      isOpen = true;
    } else if (isOpen && !(/^\d/.test(token) && /^\p{L}/u.test(next) && !FUNCTIONS.has(next))) {
      if (next === "^" || next === "**") throw new Unreadable("Put brackets round what a function takes.");
      written.push(")");
      isOpen = false;
    }
  });
  return { valueAt: parsed(written.join(" "), symbols), hasDecimals: /\.\d\d/.test(text) };
}
