title: NLP, more::Edit distance and spelling
namespace: nlp-more
tags: [spelling]
cards:
  - id: edit-table-cell
    tags: [edit-distance]
    question: |
      In the minimum edit distance table for a source and a target string, what does the cell $D(i, j)$ hold?
    answer: |
      The least cost of turning the first $i$ characters of the source into the first $j$ characters of the target.
    note: So the cell for the two whole strings holds the answer, even if other cells are smaller.

  - id: edit-table-border
    tags: [edit-distance]
    question: Insertions and deletions cost 1. In the edit distance table from "dog" to "cat", what is in the row for the empty prefix of "dog"?
    choices:
      - 0, 1, 2, 3
      - 0, 0, 0, 0
      - 1, 2, 3, 4
      - 0, 2, 4, 6
    answer: 0, 1, 2, 3
    note: Building "", "c", "ca" and "cat" from nothing takes one insertion for each letter.

  - id: edit-recurrence
    tags: [edit-distance]
    cloze: |
      Insertions and deletions cost 1, and substitutions cost $s$. Where the two characters differ, the edit distance cell $D(i, j)$ is the least of $D(i-1, j) + 1$, $D(i, j-1) + 1$ and {{c1::$D(i-1, j-1) + s$}}.

  - id: edit-match-cost
    tags: [edit-distance]
    question: In an edit distance table, what does the diagonal step add when the source and target characters are the same?
    answer: 0
    accept: [zero, nothing, none, no cost]
    note: A match is free. Only the diagonal step can be free, as an insertion or a deletion is charged whatever the characters.

  - id: edit-deletion-step
    tags: [edit-distance]
    question: |
      In an edit distance table, $i$ indexes the source and $j$ the target. Which edit is the step from $D(i-1, j)$ to $D(i, j)$?
    answer: a deletion
    accept: [deletion, delete, del, deleting, delete a character, deleting a character, deletion from the source, removal, remove]
    note: |
      It uses up a source character and produces nothing. The step from $D(i, j-1)$ is an insertion.

  - id: edit-substitution-two
    tags: [edit-distance]
    question: Insertions and deletions cost 1, and substitutions cost 2. What is the minimum edit distance from "cat" to "cut"?
    answer: 2
    accept: [two]
    note: At this cost a substitution equals a deletion plus an insertion. Courses call both the cost-1 and the cost-2 version Levenshtein distance, so check which a question uses.

  - id: edit-alignment
    tags: [edit-distance]
    question: How is a cheapest alignment of two strings read from their finished edit distance table?
    answer: Trace back from the final cell to the origin, each time moving to a neighbour from which the cell's value was computed.
    note: Ties can give several cheapest alignments. The smallest neighbour is not always the right one, since the cost of the step counts too.

  - id: edit-transposition
    tags: [edit-distance]
    question: Which edit does Damerau-Levenshtein distance allow besides insertion, deletion and substitution?
    answer: transposition
    accept: [a transposition, transpositions, transpose, swap, a swap, swapping, adjacent swap, adjacent transposition, swapping adjacent characters, swapping two adjacent characters, swapping adjacent letters, swapping two adjacent letters, transposing, transposition of adjacent letters, transposition of two adjacent letters, transposition of adjacent characters, transposition of two adjacent characters]
    note: It swaps two adjacent characters, so "teh" to "the" is one edit instead of two.

  - id: noisy-channel-score
    tags: [noisy-channel]
    cloze: |
      Given the typed string $x$, a noisy channel spelling corrector picks the word $w$ that maximises the product {{c1::$P(x \mid w) \, P(w)$}}.
    note: |
      Do not leave out the prior $P(w)$, which lets a common word beat a rare one. Bayes' rule also divides by $P(x)$, but that is the same for every candidate.

  - id: channel-direction
    tags: [noisy-channel]
    question: A noisy channel corrector considers "the" as a correction of "teh". Which probability does its channel (error) model supply?
    choices:
      - P(typed "teh" | meant "the")
      - P(meant "the" | typed "teh")
      - P(typed "the" | meant "teh")
      - P(meant "the" and typed "teh")
    answer: P(typed "teh" | meant "the")
    note: The channel runs from the intended word to the typo. Check which way round a confusion matrix is laid out before you read it.

  - id: edit-short-words
    problem: edit-distance
    level: 1

  - id: edit-words
    problem: edit-distance
    level: 2

  - id: edit-long-words
    problem: edit-distance
    level: 3
