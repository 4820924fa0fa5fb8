// Judging a reply: reading it, then looking it up in the rules that Python made. See rules.py for their form.

function inSpans(number, centre, spans) {
  const [top, bottom = 1] = `${centre}`.split("/");
  const distance = number.float - top / bottom;
  return spans.some((span) => {
    if (span === "0" || span === "=") return number.exact === (span === "0" ? span : centre);
    const [low, high, form = "wfdx"] = span;
    const hasForm =
      typeof form === "string" ? form.includes(number.form) : number.form === "d" && number.places === form;
    return hasForm && number.exact !== "0" && low <= distance && distance <= high;
  });
}

function wrongCells(cells, pattern, shared) {
  return [...cells.keys()].filter((at) => !inSpans(cells[at], pattern[2 * at], shared[pattern[2 * at + 1]]));
}

function unlessUnreadable(read, otherwise) {
  try {
    return read();
  } catch (error) {
    if (error instanceof Unreadable) return otherwise(error.message);
    throw error;
  }
}

// What is typed is a text, but for a grid the text of each cell, and for a choice the places of those chosen.
const TYPES = {
  number: {
    read(text, part) {
      if (part.unit) text = withoutUnit(text, part.unit);
      if (part.percent) text = text.trim().replace(/%$/, "");
      return [readNumber(part.whole ? ungrouped(text) : text, part.log)];
    },
    matches: (cells, pattern, shared) => !wrongCells(cells, pattern, shared).length,
  },
  grid: {
    read(texts, part) {
      if (!part.counts && !texts.every((text) => text.trim())) throw new Unreadable("Fill in every cell.");
      const bare = (text) => (text.trim().endsWith(part.unit) ? text.trim().slice(0, -part.unit.length) : text).trim();
      return texts.map((text) => readNumber(bare(text) || "0", part.log));
    },
    matches: (cells, pattern, shared) => !wrongCells(cells, pattern, shared).length,
    faults(cells, part, shared) {
      const wrong = wrongCells(cells, part.right, shared);
      const right = cells.length - wrong.length;
      return { cells: wrong, detail: `${right} of ${cells.length} cells ${right === 1 ? "is" : "are"} right.` };
    },
  },
  word: {
    read(typed, part) {
      const text = (/^[-−]?\d+$/.test(part.words[0]) ? ungrouped(typed) : typed).trim();
      return {
        text,
        number: unlessUnreadable(
          () => readNumber(text),
          () => null,
        ),
      };
    },
    matches: ({ text, number }, pattern) =>
      pattern.some(([word, centre, spans]) =>
        number && spans ? inSpans(number, centre, spans) : word !== null && isSameWord(text, word),
      ),
    faults({ text, number }, { words, finer }) {
      const isNear =
        number && NUMERAL.test(words[0])
          ? trimmed(text, " %") === trimmed(words[0], "%") || (finer && inSpans(number, ...finer))
          : isArguable(text, words);
      return isNear ? { outcome: "near" } : {};
    },
  },
  items: {
    read: (text, part) => readItems(text, part.right.flat(), part.form),
    matches: (items, pattern, _, part) =>
      items.length === pattern.length && !itemsBeyond(items, pattern, part.form).length,
    faults(items, { right, form }) {
      const [missing, extra] = [itemsBeyond(right, items, form), itemsBeyond(items, right, form)];
      const count = missing.length
        ? `You have ${right.length - missing.length} of ${right.length}.`
        : "You have too many.";
      return { detail: count + (extra.length ? ` Extra: ${extra.map((item) => item.join(" ")).join("; ")}` : "") };
    },
  },
  ordered: {
    read: (text, part) => readOrdered(text, part.right.flat()).flat().map(caseless),
    matches: (words, pattern) => words.join(" ") === caseless(pattern.join(" ")),
    faults(words, { right }) {
      const place = [...words, ""].findIndex((word, at) => !right[at] || word !== caseless(right[at][0]));
      return { detail: `It first differs at place ${place + 1}.` };
    },
  },
  tree: {
    read: readTree,
    matches: (tree, pattern) => pattern.some((right) => treePieces(right).join(" ") === tree),
  },
  choice: {
    read: (places) => places,
    matches: (places, [right]) => `${places}` === `${right}`,
  },
  formula: {
    read: (text, part) => readFormula(text, part.symbols),
    matches: ({ valueAt, hasDecimals }, [tolerance, isRounded, points], shared) =>
      shared[points].every((point) => {
        const [typed, right] = [
          unlessUnreadable(
            () => asFloat(valueAt(point)),
            () => NaN,
          ),
          point[point.length - 1],
        ];
        const share = isRounded && !hasDecimals ? 1e-7 : tolerance;
        return (
          Math.abs(typed - right) <= Math.max(share * Math.max(Math.abs(typed), Math.abs(right)), right ? 0 : 1e-9)
        );
      }),
  },
};

// The outcome is right, wrong, near (for the student to judge), or unclear or unreadable (to be typed again).
function judge(part, shared, typed) {
  const type = TYPES[part.type];
  const look = () => {
    const reply = type.read(typed, part);
    const matches = (pattern) => type.matches(reply, pattern, shared, part);
    if (matches(part.right)) return { outcome: "right" };
    const isClose = part.close && matches(part.close);
    const faults = type.faults ? type.faults(reply, part, shared) : {};
    for (const lineup of part.rules || []) {
      const found = lineup.filter(([pattern, , isLoose]) => !(isLoose && isClose) && matches(pattern));
      const [first, ...others] = found.map((rule) => shared[rule[1]]);
      if (!first) continue;
      const [outcome, slip, say] = first;
      const other = others.find((verdict) => verdict[1] !== slip);
      return { ...(slip && faults), outcome, slip, say: other ? `${say} Or else: ${other[2]}` : say };
    }
    return { outcome: "wrong", ...faults };
  };
  return unlessUnreadable(look, (say) => ({ outcome: "unreadable", say }));
}
