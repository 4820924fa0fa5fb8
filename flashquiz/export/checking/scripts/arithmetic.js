// A calculator for typed replies. A value is a float, or an exact fraction {top, bottom}.

class Unreadable extends Error {}

function fraction(top, bottom = 1n) {
  if (!bottom) throw new Unreadable("That divides by zero.");
  let [a, b] = [top, bottom];
  while (b) [a, b] = [b, a % b];
  if (a < 0n !== bottom < 0n) a = -a;
  return { top: top / a, bottom: bottom / a };
}

const isExact = (value) => typeof value === "object";
const asFloat = (value) => (isExact(value) ? Number(value.top) / Number(value.bottom) : value);

function decimalParts(text) {
  const [digits, exponent = 0] = text.split("e");
  const [whole, decimals = ""] = digits.split(".");
  return { units: BigInt(whole + decimals), places: decimals.length - exponent };
}

function scaled({ units, places }) {
  const power = 10n ** BigInt(Math.abs(places));
  return places > 0 ? fraction(units, power) : fraction(units * power);
}

const EXACTLY = {
  "+": (a, b) => fraction(a.top * b.bottom + b.top * a.bottom, a.bottom * b.bottom),
  "-": (a, b) => fraction(a.top * b.bottom - b.top * a.bottom, a.bottom * b.bottom),
  "*": (a, b) => fraction(a.top * b.top, a.bottom * b.bottom),
  "/": (a, b) => fraction(a.top * b.bottom, a.bottom * b.top),
  "^": (a, { top, bottom }) => {
    const times = top < 0n ? -top : top;
    if (bottom !== 1n || `${a.top}${a.bottom}`.length * Number(times) > 2400) return null;
    return top < 0n ? fraction(a.bottom ** times, a.top ** times) : fraction(a.top ** times, a.bottom ** times);
  },
};
const settled = (sum, term) => (Math.abs(sum) < 1e-13 * Math.abs(term) ? 0 : sum);
const ROUGHLY = {
  "+": (a, b) => settled(a + b, a),
  "-": (a, b) => settled(a - b, a),
  "*": (a, b) => a * b,
  "/": (a, b) => a / b,
  "^": Math.pow,
};

function finite(value) {
  if (!isExact(value) && !Number.isFinite(value)) throw new Unreadable("That cannot be worked out.");
  return value;
}

function operate(sign, a, b) {
  return (isExact(a) && isExact(b) && EXACTLY[sign](a, b)) || finite(ROUGHLY[sign](asFloat(a), asFloat(b)));
}

function factorial(value) {
  if (!Number.isInteger(asFloat(value)) || asFloat(value) < 0 || asFloat(value) > 4000) return NaN;
  let product = 1n;
  for (let n = 2; n <= asFloat(value); n++) product *= BigInt(n);
  return fraction(product);
}

function root(value) {
  const roots = isExact(value) ? [value.top, value.bottom].map((part) => Math.sqrt(Number(part))) : [NaN];
  return roots.every((it) => Number.isInteger(it) && it < 9e7) ? fraction(...roots.map(BigInt)) : asFloat(value) ** 0.5;
}

const whole = (rounding) => (value) => fraction(BigInt(rounding(Number(asFloat(value).toPrecision(12)))));
const FUNCTIONS = new Map(
  Object.entries({
    sqrt: root,
    ln: (value) => Math.log(asFloat(value)),
    abs: (value) => (asFloat(value) < 0 ? operate("-", fraction(0n), value) : value),
    min: (...values) => values.reduce((a, b) => (asFloat(b) < asFloat(a) ? b : a)),
    max: (...values) => values.reduce((a, b) => (asFloat(b) > asFloat(a) ? b : a)),
    floor: whole(Math.floor),
    ceil: whole(Math.ceil),
    factorial: factorial,
    comb: (n, k) => operate("/", factorial(n), operate("*", factorial(k), factorial(operate("-", n, k)))),
  }),
);
for (const name of ["exp", "log10", "log2", "tanh", "asin", "acos", "atan"]) {
  FUNCTIONS.set(name, (value) => Math[name](asFloat(value)));
}
for (const name of ["sin", "cos", "tan"]) {
  FUNCTIONS.set(name, (angle) => settled(Math[name](asFloat(angle)), asFloat(angle) / 10));
}
const CONSTANTS = [
  ["pi", Math.PI],
  ["e", Math.E],
];

// Returns a function of the symbols' values, so that a formula is read once and tried at many points.
function parsed(text, symbols = []) {
  const plain = text.replace(/[×·]/g, "*").replace(/÷/g, "/").replace(/[−–]/g, "-").replace(/\*\*/g, "^");
  const tokens = plain.match(/(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d{1,3}(?!\d))?|[\p{L}_][\p{L}\d_]*|\S/gu) || [];
  const refuse = (why) => {
    throw new Unreadable(why || "That is not arithmetic that can be worked out.");
  };
  const takes = (...signs) => signs.includes(tokens[0]) && tokens.shift();
  const joined = (sign, left, right) => (point) => operate(sign, left(point), right(point));

  function chain(next, ...signs) {
    let value = next();
    for (let sign; (sign = takes(...signs));) value = joined(sign, value, next());
    return value;
  }
  const sum = () => chain(() => chain(signed, "*", "/"), "+", "-");

  function signed() {
    const sign = takes("+", "-");
    if (sign) return joined(sign, () => fraction(0n), signed());
    const base = atom();
    return takes("^") ? joined("^", base, signed()) : base;
  }

  function atom() {
    const token = tokens.shift() || "";
    if (token === "(") {
      const inner = sum();
      return takes(")") ? inner : refuse();
    }
    if (/^\.?\d/.test(token)) {
      const value = /^0+[1-9]\d*$/.test(token) ? refuse() : scaled(decimalParts(token));
      return () => value;
    }
    if (token === "log" && tokens[0] === "(") refuse('"log" could have any base: write log10, log2 or ln.');
    if (FUNCTIONS.has(token) && takes("(")) {
      const [apply, inner] = [FUNCTIONS.get(token), [sum()]];
      while (takes(",")) inner.push(sum());
      if (!takes(")") || (apply.length || Math.max(2, inner.length)) !== inner.length) refuse();
      return (point) => finite(apply(...inner.map((each) => each(point))));
    }
    if (symbols.includes(token)) return (point) => point[symbols.indexOf(token)];
    const constant = new Map(CONSTANTS).get(token);
    if (constant) return () => constant;
    const advice = symbols.length ? `Write it in ${symbols.join(", ")}.` : "Leave out words and units.";
    return refuse(/^\p{L}/u.test(token) && `"${token}" has no meaning here. ${advice}`);
  }

  const value = sum();
  return tokens.length ? refuse(/^\p{L}/u.test(tokens[0]) && "Leave out words and units.") : value;
}
