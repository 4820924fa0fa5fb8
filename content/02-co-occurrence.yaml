title: NLP::Co-occurrence
namespace: nlp
tags: [co-occurrence]
cards:
  - id: distributional-hypothesis
    question: What does the distributional hypothesis claim?
    answer: Words used in similar contexts tend to be similar in meaning.

  - id: distributional-evidence
    question: Under the distributional hypothesis, what is the evidence that "cat" and "dog" are similar in meaning?
    choices:
      - They occur beside the same other words
      - They occur right beside each other
      - They occur about equally often
      - They occur in equally long sentences
    answer: They occur beside the same other words
    note: Both turn up near words such as "vet" and "fur". They need never appear together.

  - id: vector-positions
    question: Two words' count vectors each list their numbers in a set order. What must be true of the positions if the vectors are to be compared?
    answer: Each position must stand for the same thing, such as the same context word, in both vectors.

  - id: read-context-vector
    question: |
      Over the context words (pet, food, road), the count vector of "cat" is $[4, 3, 0]$. How many times did "cat" co-occur with "food"?
    answer: 3
    accept: [three, 3 times, three times]

  - id: stacked-vectors
    cloze: |
      Stacking the vectors of 20 words, each with 300 entries, as rows gives a matrix of shape {{c1::$20 \times 300$}}.
    note: A shape is given as rows by columns.

  - id: co-occurrence-cell
    question: |
      In a word-context co-occurrence matrix $X$ with target words as rows, what is $X_{ij}$?
    answer: |
      The number of times that context word $j$ occurs in the context of target word $i$.

  - id: context-spans
    cloze: |
      Three common spans of context for counting co-occurrences, from widest to narrowest: the {{c1::document}}, the sentence, and {{c2::a window of a few tokens}}.

  - id: window-specification
    cloze: |
      To define a co-occurrence window, state its {{c1::width}}, its {{c2::direction (left, right or both)}}, and whether the target counts as its own context.

  - id: no-self-counts
    question: In "very very good", the target is the first "very". The window is 1 token on each side, and the target's own position is skipped. How much does this one target add to the cell (very, very)?
    answer: 1
    accept: [one, '+1']
    note: |
      "No self-counts" skips only the target's position. Another token of the same word still counts. The second "very" adds 1 in its turn, so the cell ends at 2.

  - id: co-occurrence-steps
    cloze: |
      To compare words by co-occurrence: pick the target words, {{c1::define the context (window)}}, {{c2::count the co-occurrences}}, keep each target's row as its vector, then compare the vectors.

  - id: window-one-row
    question: The corpus is "cats eat fish", and the window is 1 token on each side. Over the columns (cats, eat, fish), what is the row of "cats"?
    choices:
      - $[0, 1, 0]$
      - $[0, 1, 1]$
      - $[1, 1, 0]$
      - $[1, 0, 1]$
    answer: $[0, 1, 0]$
    note: |
      Only "eat" is within reach, and a token is not its own context. The rows of "eat" and "fish" are $[1, 0, 1]$ and $[0, 1, 0]$.

  - id: why-matrix-symmetric
    question: Why does a window of equal width on both sides give a symmetric word-by-word co-occurrence matrix?
    answer: Whenever one token is in another's window, that other token is in its window too, so each pair is counted once in each direction.

  - id: symmetric-row
    problem: cooccurrence
    level: 1
    given: {context: symmetric}

  - id: sentence-context-row
    question: One sentence of a corpus is "cats eat fish", and the only other is "dogs eat fish". The context is the rest of the target's sentence. Over the columns (eat, fish), what is the vector of "dogs"?
    answer: |
      $[1, 1]$
    note: Distance within the sentence does not matter, and only sentences that contain the target count.

  - id: identical-vectors
    question: In a small corpus, "hot" and "cold" have identical co-occurrence vectors. What does that show about the two words in this corpus?
    choices:
      - They occur with the same context words
      - They are used with the same meaning
      - They occur right next to each other
      - They occur in the very same sentences
    answer: They occur with the same context words
    note: These counts cannot tell the two words apart, which does not make them synonyms. More text, or another kind of context, might separate them.

  - id: sentence-rows
    problem: cooccurrence
    level: 2
    given: {context: sentence}

  - id: right-window-matrix
    question: The corpus is "a a b", and the window is 1 token to the right only. With targets as rows, and both rows and columns in the order (a, b), what is the co-occurrence matrix?
    answer: |
      Row a is $[1, 1]$ and row b is $[0, 0]$.
    note: |
      Nothing follows "b". A left-only window gives the transpose, with rows $[1, 0]$ and $[1, 0]$.

  - id: right-window-last-token
    question: With a right-only window that stays within the sentence, which token of a sentence adds nothing to its own row?
    choices:
      - The last token
      - The first token
      - The middle token
      - Any repeated token
    answer: The last token
    note: Nothing follows it. It is still counted as a context in the rows of the tokens before it.

  - id: right-row
    problem: cooccurrence
    level: 1
    given: {context: right}

  - id: window-changes-matrix
    question: Another window usually gives another co-occurrence matrix. For which corpus do a left-only and a right-only window, each of 1 token, give the same one?
    choices:
      - a b a
      - a a b
      - a b b
      - a b a b
    answer: a b a
    note: The two matrices are each other's transpose, so they agree when every pair occurs equally often in both orders. A change of window can change the matrix, but need not.

  - id: window-rows
    problem: cooccurrence
    level: 2
    given: {context: symmetric}

  - id: symmetric-matrix
    problem: cooccurrence
    level: 3
    given: {context: symmetric}

  - id: cosine-formula
    tags: [cosine]
    cloze: |
      The cosine similarity of non-zero vectors $u$ and $v$ is {{c1::$\frac{u \cdot v}{\lVert u \rVert \, \lVert v \rVert}$}}.
    note: |
      The length $\lVert u \rVert$ is the square root of the sum of the squared entries. For counts, which are never negative, the cosine lies between 0 and 1.

  - id: why-cosine
    tags: [cosine]
    question: Why is cosine preferred to the plain dot product for comparing words' count vectors?
    answer: The dot product favours frequent words, whose vectors are long. Cosine divides out the lengths and compares only direction.

  - id: cosine-whole-lengths
    tags: [cosine]
    problem: cosine
    level: 1

  - id: cosine-counts
    tags: [cosine]
    problem: cosine
    level: 2

  - id: cosine-from-text
    tags: [cosine]
    problem: cosine
    level: 3

  - id: pmi-formula
    tags: [ppmi]
    cloze: |
      In bits, the pointwise mutual information (PMI) of word $w$ and context $c$ is {{c1::$\log_2 \frac{P(w, c)}{P(w) \, P(c)}$}}.
    note: It is positive when the pair occurs more often than independence would predict, and negative when less often.

  - id: ppmi-negative
    tags: [ppmi]
    question: |
      A word and a context have a PMI of $-2$. What is their PPMI (positive PMI)?
    answer: 0
    accept: [zero, '0.0']
    note: |
      $\mathrm{PPMI} = \max(\mathrm{PMI}, 0)$, not the absolute value. Negative values are dropped because they are unreliable without a huge corpus.

  - id: ppmi-small-table
    tags: [ppmi]
    problem: ppmi
    level: 1

  - id: ppmi-cell
    tags: [ppmi]
    problem: ppmi
    level: 2

  - id: ppmi-smoothed-matrix
    tags: [ppmi]
    problem: ppmi
    level: 3
