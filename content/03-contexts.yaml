title: NLP::Contexts
namespace: nlp
tags: [contexts]
cards:
  - id: symmetric-context
    question: What does a symmetric context window ignore that a directional one records?
    answer: Which side of the target, left or right, the context word is on.

  - id: exactly-symmetric
    question: |
      A co-occurrence matrix $C$ holds raw counts from equal windows on both sides, with one vocabulary for its rows and columns. How do $C_{ij}$ and $C_{ji}$ compare?
    choices:
      - They are always exactly equal
      - They are close, but can differ slightly
      - They can differ because of sentence edges
      - They differ if one word is more frequent
    answer: They are always exactly equal
    note: The symmetry is exact, not approximate. Each nearby pair of tokens adds 1 to both cells, even at the edge of a sentence.

  - id: directional-counts
    question: The corpus is "dogs chase cats", and the window is 1 token on each side, with left and right counted separately. Which context features does "chase" get?
    answer: |
      "dogs on the left" and "cats on the right", once each.
    note: Adding a word's left and right counts gives back the symmetric count.

  - id: split-columns
    question: The vocabulary has 500 words. How many columns has a co-occurrence matrix that keeps left and right contexts separately?
    answer: 1000
    accept: ['1,000', one thousand, a thousand, 1000 columns, '1,000 columns']
    note: |
      Each context word becomes two features, so the matrix is $V \times 2V$.

  - id: right-only-shape
    question: |
      With a vocabulary of $V$ words and targets as rows, what shape is a co-occurrence matrix that counts right-hand contexts only?
    choices:
      - $V \times V$
      - $V \times 2V$
      - $2V \times V$
      - $V \times V/2$
    answer: $V \times V$
    note: Direction does not always double the features. That happens only when both sides are kept, in separate columns.

  - id: left-row
    problem: cooccurrence
    level: 1
    given: {context: left}

  - id: split-rows
    problem: cooccurrence
    level: 2
    given: {context: split}

  - id: right-matrix
    problem: cooccurrence
    level: 3
    given: {context: right}

  - id: pos-tagging
    tags: [pos]
    question: Which NLP task labels each word of a text as a noun, verb, adjective and so on?
    answer: part-of-speech tagging
    accept: [POS tagging, POS, parts-of-speech tagging, part-of-speech, parts of speech, part-of-speech (POS) tagging, part-of-speech labelling, part-of-speech labeling, POS labelling, POS labeling, POS tagger, grammatical tagging, word-class tagging, tagging]

  - id: adjective-side
    question: In directional counts from English text, on which side of a noun such as "apple" do the adjectives that modify it mostly fall?
    answer: left
    accept: [the left, on the left, to the left, left side, the left side, on the left side, left-hand side, the left-hand side, left context, before, before it, before the noun]
    note: English says "red apple", not "apple red". A symmetric window would count the two alike.

  - id: verb-profile
    cloze: |
      In directional counts from active English sentences, a verb such as "running" tends to have its {{c1::subject}} on the left and its {{c1::object or complement}} on the right.
    note: An example is "Maya is running a shop".

  - id: direction-captures-syntax
    question: What do directional contexts capture better than symmetric ones?
    choices:
      - A word's part of speech and syntactic role
      - A word's broad topic and subject area
      - A word's overall frequency in the corpus
      - A word's spelling and internal structure
    answer: A word's part of speech and syntactic role
    note: That is why they are chosen for syntactic tasks, such as parsing and finding grammatical roles.

  - id: directed-relations
    question: Why can symmetric counts from "Paris is the capital of France" not show which place is the capital of which?
    answer: The relation has a direction, but the counts do not. They record only that "Paris" and "France" occur near each other, not in which order.

  - id: symmetric-standard
    question: Which kind of context is the usual choice for count vectors that measure similarity of meaning?
    choices:
      - A window that pools left and right
      - A window that separates left and right
      - A window that looks only to the left
      - The links of a dependency parse
    answer: A window that pools left and right
    note: This is the symmetric window, which is also the simplest to count. The others are mostly used when syntax matters.

  - id: dependency-contexts
    tags: [dependency]
    question: In a dependency-based model, what are the contexts of a target word?
    answer: The words linked to it by grammatical relations, such as subject, object or modifier, however far away they are.
    note: This is a separate scheme from left and right windows, which go by position alone.

  - id: dependency-cost
    tags: [dependency]
    question: Contexts based on grammatical relations are more precise than windows. Which tool must first be run over the corpus to find those relations?
    answer: a dependency parser
    accept: [dependency parser, parser, a parser, the parser, syntactic parser, a syntactic parser, syntax parser, a syntax parser, dependency parsing, dependency parse, parsing]

  - id: dependency-papers
    tags: [dependency]
    question: On what do both Padó and Lapata (2007) and Levy and Goldberg (2014) base the contexts in their word-vector models?
    choices:
      - Links in a dependency parse
      - Positions in a directional window
      - Membership of the same document
      - Entries in a thesaurus
    answer: Links in a dependency parse
    note: Padó and Lapata built count-based vectors. Levy and Goldberg adapted skip-gram, and found that its similarities became less topical and more functional.

  - id: dependency-short
    tags: [dependency]
    problem: dependency-contexts
    level: 1

  - id: dependency-sentence
    tags: [dependency]
    problem: dependency-contexts
    level: 2

  - id: dependency-clause
    tags: [dependency]
    problem: dependency-contexts
    level: 3
