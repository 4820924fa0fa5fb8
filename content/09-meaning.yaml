title: NLP::Meaning
namespace: nlp
tags: [meaning]
cards:
  - id: relations-as-offsets
    tags: [analogy]
    question: How does a relation such as country-to-capital tend to show up in word2vec's vector space?
    answer: As a roughly constant offset, so that Paris − France is close to Rome − Italy.
    note: This linear structure is what lets vector arithmetic solve analogies.

  - id: analogy-vector
    tags: [analogy]
    question: |
      To solve "$a$ is to $b$ as $c$ is to what?" with word vectors, you look for the word nearest to which vector?
    choices:
      - $b - a + c$
      - $a - b + c$
      - $a + b - c$
      - $a + b + c$
    answer: $b - a + c$
    note: |
      Start at $c$, and take the step that leads from $a$ to $b$. The three given words are normally left out of the search.

  - id: analogy-queen
    tags: [analogy]
    question: In the classic word2vec example, which word, other than the three given, lies nearest to king − man + woman?
    answer: queen
    accept: [the queen, a queen]

  - id: analogy-two
    tags: [analogy]
    problem: analogy
    level: 1

  - id: analogy-three
    tags: [analogy]
    problem: analogy
    level: 2

  - id: analogy-four
    tags: [analogy]
    problem: analogy
    level: 3

  - id: semantic-change
    tags: [semantic-change]
    question: How can word2vec be used to show that a word's meaning has changed over time?
    answer: Train one model on the text of each period, then compare the word's nearest neighbours (or its aligned vectors) across the models.
    note: An ordinary model trained on all the periods together blends them into one vector per word. Separately trained spaces must be aligned before their vectors are compared directly, though lists of neighbours need no alignment.

  - id: embedding-problems
    question: Which of these are known problems of word2vec embeddings?
    choices:
      - They absorb social biases from the corpus
      - They have no vector for an unseen word
      - They merge all the senses of a word
      - They need a corpus with labelled word senses
    answer:
      - They absorb social biases from the corpus
      - They have no vector for an unseen word
      - They merge all the senses of a word
    note: Word2vec needs only raw text, since the text itself supplies the words to predict.

  - id: embedding-bias
    tags: [bias]
    question: Why might word embeddings put "nurse" nearer to "woman" than to "man"?
    answer: They are learnt from how words are used, so they pick up the stereotypes in their training text.

  - id: out-of-vocabulary
    question: What is the term for a word that has no word2vec vector because the model did not meet it in training?
    answer: out-of-vocabulary
    accept: [OOV, OOV word, an OOV word, OOV token, out-of-vocabulary word, an out-of-vocabulary word, out-of-vocabulary words, out-of-vocabulary token, out-of-vocabulary (OOV), out-of-vocab, unknown, unknowns, unknown word, an unknown word, unknown words, unknown token, unseen, unseen word, an unseen word, UNK, <UNK>]
    note: Such words are also called unknown words, and are often mapped to one shared <UNK> token.

  - id: one-vector-per-word
    tags: [senses]
    question: Why can word2vec not tell a river *bank* from a money *bank*?
    answer: It has one vector per word, whatever the context, so both senses share it.
    note: It is trained on all of a word's contexts, not just one. The limit is that they are merged into a single vector.

  - id: word-in-context-function
    tags: [contextual]
    cloze: |
      When a word representation is written $f(w, c)$, as for a contextual model, its value is {{c1::the vector of word $w$ in context $c$}}.
    note: |
      A static embedding is the special case in which $f$ ignores $c$.

  - id: contextual-models
    tags: [contextual]
    question: Which pair of models both compute a word's vector afresh from the sentence it is in?
    choices:
      - ELMo and BERT
      - CBOW and skip-gram
      - GloVe and BERT
      - ELMo and fastText
    answer: ELMo and BERT
    note: CBOW, skip-gram, GloVe and fastText use contexts in training, but afterwards give a word the same vector everywhere.

  - id: word-sense-disambiguation
    tags: [senses]
    question: Which NLP task picks, from a fixed list of a word's meanings, the one intended in a given context?
    answer: word sense disambiguation
    accept: [WSD, sense disambiguation, word sense disambiguation (WSD), lexical disambiguation, word disambiguation, disambiguation, sense tagging, word sense tagging]

  - id: continuous-or-discrete
    tags: [contextual, senses]
    cloze: |
      A word's vector $f(w, c)$ can depend on its context $c$ in two ways. In ELMo and BERT the dependence is {{c1::continuous}}; with word sense disambiguation and one vector per sense it is {{c1::discrete}}.
    note: In the first, any change of context can move the vector. In the second, the context only chooses among a few fixed vectors.
