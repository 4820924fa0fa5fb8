# What a student types, and what both the quiz and the script must make of it.
# Each case is a card, or a problem to solve. A grid's cells are listed, row after row.

- card: {q: "Find <<n>>.", variables: {n: [1000]}, answer: n}
  right: ["1000", "1,000", "1e3", "10^3", "10**3", "x = 1000", "1000.0", "10³", "2(500)", "1 × 10^3", " 1000 ", "１０００", "$1000", "2000/2 = 1000"]
  wrong: ["100", "1.000", "-1000", "999", "0", "1001"]
  unreadable: ["1 000", "a thousand", "1000 cats", "1/0", "(1000", "10^", "2^9999^9999", "sqrt(-1)", "log(10)", "constructor(1)"]

- card: {q: "Find <<n>>.", variables: {n: [8]}, answer: n}
  right: ["2^3", "2³", "8.0", "16/2", "sqrt(64)", "√64", "2x4", "2·4", "log2(256)", "log_2 256", "800%", "abs(-8)", "max(1, 8)", "comb(8, 1)", "8,0", "-2^2 + 12", "2^2^2/2"]
  wrong: ["-2^3", "8%", "8.1", "2^-3", "factorial(4)"]

- card: {q: "Find <<n>>/2.", variables: {n: [3]}, answer: n / 2}
  right: ["1½", "1 1/2", "3/2", "1.5", "1,5", "1.50", "150%", "6/4", "15e-1", "≈1.5", "(3)(1/2)", "1 - 999999/1000000 + 1499999/1000000"]
  wrong: ["½", "11/2", "−1.5", "1.6"]
  unreadable: ["1,500", "1/2(3)"]

- solve: {kind: cosine, vector: [1 2 2, 2 0 1]}  # 4 / (3 √5) = 0.59628
  right: ["0.596", ".596", "0,596", "0.5963", "4/(3√5)", "4/(3*sqrt(5))", "59.6%", "cos = 0.596"]
  unclear: ["0.6", "0.60"]
  wrong: ["0.61", "-0.596", "0.123"]

- solve: {kind: ngram, text: [I am Sam, Sam I am, I do not], sentence: I am Sam}  # 2/3 × 2/3 × 1/2 × 1/2
  right: ["1/9", "0.111", "4/36", "2/3 * 2/3 * 1/2 * 1/2", "(2/3)(2/3)(1/2)(1/2)", "11.1%"]
  unclear: ["0.11", "0.1"]
  wrong: ["111/1000", "1/8", "0.113"]

- card: {q: "Find <<n>>.", variables: {n: [455625]}, answer: n}
  right: ["455,625", "4.56e5", "4.56 × 10⁵", "675^2"]
  unclear: ["4.6e5"]
  wrong: ["456000", "4.55e5"]

- card: {q: "How fast is <<n>>?", variables: {n: [9.81]}, answer: n, unit: m/s², round: 2, tolerance: 2%}
  right: ["9.81", "9.81 m/s²", "9.81m/s^2", "10", "9.62"]
  wrong: ["9.6", "10.1 m/s2"]
  unreadable: ["9.81 m/s", "981 cm/s²", "$9.81"]

- card: {q: "What share is <<n>> of 18?", variables: {n: [5]}, answer: 100 * n / 18, unit: "%", round: 1}
  right: ["27.8", "27.8%", "27.8 percent", "27.8 Per cent"]
  wrong: ["0.278", "27.5"]
  unreadable: ["27.8 cents"]

- card: {q: "Differentiate <<n>>x^2.", variables: {n: [3]}, formula: 2 * n * x / 9, in: [x]}
  right: ["2x/3", "(2/3)x", "y = x - x/3", "2·x/3", "sqrt(4) x/3", "2x²/(3x)", "x(sin(x)^2 + cos(x)^2) 2/3"]
  unclear: ["0.67x"]
  wrong: ["2x", "2|x|/3", "0.7x", "2/(3x)", "sin 2x", "cos4x"]
  unreadable: ["2y/3", "2x/", "sin x^2"]

- card: {q: Name it, answer: skip-gram, accept: [SG, "<s> & co"]}
  right: [skip-gram, Skip Gram., skipgram, sg, "<S> &co", "SKIP–GRAM"]
  near: [skip-grams, skipgrm, the skip-gram model, bag of words]
  wrong: [cbow, skip, s]

- card: {q: Name it, answer: "0.5", typed: true}
  right: ["0.50", ".5", "1/2", "½", "50%", "0,5", "5e-1", "2^-1"]
  near: ["0.51", a half]
  wrong: ["5", "-0.5", "05", "0.6"]

- card: {q: Name it, answer: "1/8", typed: true}
  right: ["0.125", "2/16", "⅛"]
  unclear: ["0.13"]
  wrong: ["1/9", "8"]

- card: {q: Name it, answer: "1000", typed: true}
  right: ["1,000", "1e3", "10^3"]
  wrong: ["1", "1.000"]

- card: {q: Name it, answer: Co, accept: [mW, ls -l, Straße]}
  right: [Co, Co., mW, "ls  -l", STRASSE]
  near: [CO, co, MW, ls l]

- solve: {kind: cooccurrence, text: [cats eat fish]}
  right: [["0", "1", "0", "1", "0", "1", "0", "1", "0"], ["", "1", "", "1.0", "", "2/2", "", "1", ""]]
  wrong: [["0", "1", "1", "1", "0", "1", "1", "1", "0"], ["1", "", "", "", "", "", "", "", ""]]
  unreadable: [["0", "one", "0", "1", "0", "1", "0", "1", "0"]]

- solve: {kind: training-pairs, text: [cats eat fish], window: 1}
  right:
    - (cats, eat), (eat, cats), (eat, fish), (fish, eat)
    - "fish eat\neat fish\nEat Cats\ncats eat"
    - cats -> eat; eat → cats; eat => fish; fish->eat
  wrong: ["(cats, eat), (eat, fish)", "(cats, eat), (cats, eat), (eat, fish), (fish, eat)"]
  unreadable: ["cats eat fish", ", ,"]

- solve: {kind: training-pairs, text: [cats eat fish], window: 1, model: cbow}
  right: ["eat -> cats; fish cats -> eat; eat -> fish", "[eat] cats; (cats, fish) eat; [eat] fish", "eat cats; cats fish eat; eat fish"]
  wrong: ["eat -> cats; eat cats -> fish; eat -> fish"]
  unreadable: ["eat; cats"]
