title: NLP, more::Parsing
namespace: nlp-more
tags: [parsing]
cards:
  - id: pcfg-sums-to-one
    question: In a probabilistic context-free grammar (PCFG), which rules' probabilities must add up to 1?
    choices:
      - Those with the same left-hand side
      - Those with the same right-hand side
      - Those used in the same parse tree
      - Those that produce the same word
    answer: Those with the same left-hand side
    note: An exam may list only part of a grammar, so the rules shown can add up to less.

  - id: pcfg-tree-probability
    question: How is the probability of one parse tree found from a PCFG?
    answer: Multiply the probabilities of all the rules used in it, once for each use.
    note: Include the rules that produce the words. A rule used twice gives two factors.

  - id: pcfg-sentence-probability
    question: A PCFG gives a sentence exactly two parse trees, with probabilities 0.03 and 0.01. What is the probability of the sentence?
    answer: 0.04
    accept: [4%, 1/25, 4/100]
    note: Add over all its trees. The maximum, 0.03, is the probability of the best tree, which is what probabilistic CKY finds.

  - id: attachment-ambiguity
    question: In "I saw the man with the telescope", the last three words can modify "saw" or "the man". What is this kind of ambiguity called?
    choices:
      - Attachment ambiguity
      - Coordination ambiguity
      - Word-sense ambiguity
      - Part-of-speech ambiguity
    answer: Attachment ambiguity
    note: The prepositional phrase joins either the verb phrase or the noun phrase. Each reading has its own tree, and a PCFG parser picks the more probable.

  - id: cnf-rules
    question: Which of these grammar rules is in Chomsky normal form?
    choices:
      - VP → V NP
      - VP → V
      - VP → V NP PP
      - VP → "eats" NP
    answer: VP → V NP
    note: The right-hand side must be two non-terminals or a single word. A longer rule is split with a new symbol, as in VP → V X and X → NP PP.

  - id: cky-cell
    tags: [cky]
    question: A CKY chart numbers the gaps around the words, with 0 before the first word. Which words of "the cat chased a mouse" does cell [1, 3] cover?
    choices:
      - cat chased
      - the cat chased
      - cat chased a
      - the cat
    answer: cat chased
    note: The cell holds the non-terminals that can produce exactly those words. Some courses number the words instead of the gaps.

  - id: cky-combine
    tags: [cky]
    cloze: |
      In probabilistic CKY, $B$ covers the left part of a span with probability $b$, and $C$ covers the rest with probability $c$. By the rule $A \to B \, C$, this split offers $A$ the probability {{c1::$P(A \to B \, C) \times b \times c$}}.
    note: |
      Try every split point and rule, and keep the maximum for each non-terminal. Order matters, so $A \to C \, B$ does not apply here.

  - id: cky-unary
    tags: [cky]
    question: A CKY parser is extended to allow unary rules such as NP → N. It finds an N in some cell. Where does the resulting NP go?
    choices:
      - In that same cell
      - In the cell whose span is one word longer
      - In the next cell to the right
      - In the cell for the whole sentence
    answer: In that same cell
    note: It covers the same words. Multiply by the rule's probability, and keep applying unary rules until nothing in the cell is added or improved.

  - id: cky-cost
    tags: [cky]
    question: |
      For a fixed grammar, what is the worst-case running time of CKY on a sentence of $n$ words?
    choices:
      - $O(n^3)$
      - $O(n^2)$
      - $O(2^n)$
      - $O(n \log n)$
    answer: $O(n^3)$
    note: |
      There are $O(n^2)$ cells, each with up to $n - 1$ split points. The number of trees can be exponential, but they share cells.

  - id: parse-one-tree
    problem: cky
    level: 1

  - id: parse-two-trees
    problem: cky
    level: 2

  - id: parse-any-rules
    problem: cky
    level: 3
