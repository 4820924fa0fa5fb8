title: NLP, more::Language models
namespace: nlp-more
tags: [language-models]
cards:
  - id: interpolation-formula
    tags: [interpolation]
    cloze: |
      Linear interpolation mixes a bigram estimate $P(w \mid h)$ and a unigram estimate $P(w)$. With weight $\lambda$ on the bigram, the result is {{c1::$\lambda P(w \mid h) + (1 - \lambda) P(w)$}}.
    note: |
      The weights must add up to 1. Where they are numbered, courses differ on whether $\lambda_1$ goes with the unigram or with the highest order.

  - id: interpolation-or-backoff
    tags: [interpolation, backoff]
    question: A trigram was seen in training. Which of linear interpolation and stupid backoff uses the bigram and unigram estimates to score it?
    choices:
      - Interpolation only
      - Stupid backoff only
      - Both methods
      - Neither method
    answer: Interpolation only
    note: Interpolation always mixes the orders. Stupid backoff drops to a lower order only when the count is 0.

  - id: stupid-backoff-twice
    tags: [backoff]
    question: |
      A trigram model uses stupid backoff with a factor of 0.4. Neither "a b c" nor "b c" was seen, and the unigram estimate of "c" is $p$. What is the score of "c" after "a b"?
    choices:
      - $0.4 \times 0.4 \times p$
      - $0.4 \times p$
      - $0.6 \times 0.4 \times p$
      - $0.4 \times 0.4 \times 0.4 \times p$
    answer: $0.4 \times 0.4 \times p$
    note: The factor is applied once for each step down, and there are two steps from trigram to unigram.

  - id: stupid-backoff-scores
    tags: [backoff]
    question: Why are the scores of stupid backoff not true probabilities?
    answer: They need not add up to 1. Unseen n-grams get a score, but nothing is taken from the seen ones to pay for it.
    note: Katz backoff does discount the seen n-grams, and so gives true probabilities.

  - id: start-marker
    question: Why does a bigram model put the marker <s> before each sentence?
    answer: To give the first word a history, so that the model can say how likely each word is to start a sentence.
    note: A trigram model is usually given two of them.

  - id: end-marker
    question: Why does an n-gram model predict the marker </s> after each sentence?
    answer: To model where sentences stop, so that the probabilities add up to 1 over sentences of all lengths together.
    note: Without it, they would add up to 1 for each length separately.

  - id: perplexity-formula
    tags: [perplexity]
    cloze: |
      A model gives probability $P$ to a test text of $N$ predicted tokens. Its perplexity on that text is {{c1::$P^{-1/N}$}}.
    note: |
      Take the inverse and the $N$th root. The root is by the length of the text, not by the size of the vocabulary.

  - id: perplexity-token-count
    tags: [perplexity]
    question: |
      A bigram model scores "<s> cats chase mice </s>". If perplexity is normalised by the number $N$ of tokens that the model predicts, what is $N$?
    answer: 4
    accept: [four, 4 tokens, four tokens, N = 4, N=4]
    note: There is one factor for each word and one for </s>, while <s> is never predicted. Some courses count only the words, or both markers, so check which a question uses.

  - id: perplexity-direction
    tags: [perplexity]
    question: Two language models share a vocabulary and a test text. What does the one that predicts the text better have?
    choices:
      - Lower perplexity and lower cross-entropy
      - Lower perplexity and higher cross-entropy
      - Higher perplexity and lower cross-entropy
      - Higher perplexity and higher cross-entropy
    answer: Lower perplexity and lower cross-entropy
    note: Both fall as the probability of the text rises. A model that guesses evenly among 10 tokens has a perplexity of 10.

  - id: cross-entropy-formula
    tags: [perplexity]
    cloze: |
      A model gives probability $P$ to a test text of $N$ predicted tokens. Its cross-entropy on that text, in bits per token, is {{c1::$-\frac{1}{N} \log_2 P$}}.
    note: With the natural logarithm the unit is the nat.

  - id: perplexity-from-bits
    tags: [perplexity]
    question: A language model has a cross-entropy of 3 bits per token. What is its perplexity?
    answer: 8
    accept: [eight, 2^3]
    note: |
      Raise the base of the logarithm to the cross-entropy: $2^H$ for bits, and $e^H$ for nats.

  - id: bigram-without-markers
    problem: ngram
    level: 2
    given: {markers: none, add-k: 1}

  - id: interpolate-one-word
    problem: ngram
    level: 2
    given: {interpolate: "0.5 0.3 0.2"}

  - id: back-off-in-a-sentence
    problem: ngram
    level: 2
    given: {backoff: 0.4}

  - id: perplexity-powers
    problem: perplexity
    level: 1

  - id: perplexity-given
    problem: perplexity
    level: 2

  - id: perplexity-from-corpus
    problem: perplexity
    level: 3
