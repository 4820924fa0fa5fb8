title: NLP, more::Hidden Markov models
namespace: nlp-more
tags: [hmm]
cards:
  - id: hmm-hidden-states
    question: In a hidden Markov model for part-of-speech tagging, what are the hidden states?
    answer: the tags
    accept: [tags, tag, POS tags, PoS tags, the POS tags, POS, POS tag, part of speech, part of speech tags, part-of-speech tags, the part-of-speech tags, parts of speech, the parts of speech, labels, the labels, word classes]
    note: The words are the observations.

  - id: hmm-transition-estimate
    cloze: |
      With $C$ for counts, a bigram HMM tagger's unsmoothed probability of the transition from tag $s$ to tag $t$ is {{c1::$\frac{C(s, t)}{C(s)}$}}.
    note: |
      This is $P(t \mid s)$. Check whether a table has the previous tag in its rows or its columns.

  - id: hmm-emission
    question: Which of these is an emission probability in an HMM tagger?
    choices:
      - P("run" | verb)
      - P(verb | "run")
      - P(verb | noun)
      - P("run" | "dogs")
    answer: P("run" | verb)
    note: The tag generates the word, so divide the count of "run" as a verb by the count of all verbs, not by that of "run".

  - id: hmm-output-independence
    question: A bigram HMM tagger generates a sentence. On what does the choice of each word directly depend?
    choices:
      - Its own tag
      - The previous tag
      - Its own tag and the previous tag
      - Its own tag and the previous word
    answer: Its own tag
    note: This is output independence. The model's other assumption, the Markov assumption, is that each tag depends only on the tag before it.

  - id: hmm-joint
    question: A bigram HMM has a start state and no end state. Which product gives the joint probability of "dogs bark" and the tags N V?
    answer: P(N | start) × P(dogs | N) × P(V | N) × P(bark | V)
    note: Each word brings one transition and one emission. A model with an end state also multiplies by P(end | V).

  - id: viterbi-recurrence
    tags: [viterbi]
    cloze: |
      In a bigram HMM tagger, let $v_{i-1}(s)$ be the Viterbi value of tag $s$ at the previous word. The value of tag $t$ at word $w_i$ is $v_i(t) =$ {{c1::$\max_s v_{i-1}(s) \, P(t \mid s) \, P(w_i \mid t)$}}.
    note: It is the joint probability of the words so far and the best path that ends in that tag. The first column is the start probability times the emission.

  - id: viterbi-back-pointer
    tags: [viterbi]
    question: In Viterbi decoding, a cell's back-pointer names the previous tag that has the largest what?
    choices:
      - Viterbi value × transition to this tag
      - Viterbi value in its own column
      - Transition probability to this tag
      - Emission probability × transition to this tag
    answer: Viterbi value × transition to this tag
    note: The best tags are read by following these pointers from the best final cell. Taking the largest cell of each column can give another path.

  - id: viterbi-not-greedy
    tags: [viterbi]
    question: Why can an HMM tagger that fixes the best tag for each word in turn, from left to right, miss the most probable tag sequence?
    answer: A tag that scores less now may lead to much better transitions later.
    note: Viterbi keeps the best path into every tag, and decides only at the end.

  - id: forward-sums
    question: Where the Viterbi algorithm takes a maximum over the previous states, what does the forward algorithm take?
    answer: the sum
    accept: [sum, a sum, their sum, summation, the total, total, add, addition, sums, it sums, it sums them, sum over the previous states, sum over previous states, the sum over the previous states, a sum over the previous states]
    note: So it finds the probability of the words over all tag sequences, where Viterbi finds the single best sequence.

  - id: viterbi-cost
    tags: [viterbi]
    question: |
      What is the running time of Viterbi for a bigram HMM with $K$ tags on a sentence of $n$ words?
    choices:
      - $O(nK^2)$
      - $O(n^2 K)$
      - $O(nK)$
      - $O(K^n)$
    answer: $O(nK^2)$
    note: |
      Each of $nK$ cells looks at $K$ previous tags. Listing every tag sequence would mean scoring $K^n$ of them.

  - id: one-path
    problem: hmm
    level: 1

  - id: viterbi-two-states
    problem: hmm
    level: 2
    given: {find: viterbi}

  - id: forward-two-states
    problem: hmm
    level: 2
    given: {find: forward}

  - id: viterbi-three-states
    problem: hmm
    level: 3
