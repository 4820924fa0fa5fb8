title: NLP::Word2vec
namespace: nlp
tags: [word2vec]
cards:
  - id: word-embedding
    tags: [embeddings]
    question: What is a word embedding, of the kind that word2vec produces?
    answer: A dense vector of real numbers, learnt from text, that stands for a word. Each word has one.
    note: It typically has a few hundred dimensions, far fewer than there are words in the vocabulary.

  - id: similar-vectors
    tags: [embeddings]
    cloze: |
      In a good embedding space, words of similar meaning have vectors that are {{c1::close together (similar)}}.
    note: Closeness is usually measured by cosine similarity.

  - id: embeddings-need-not-be-neural
    tags: [embeddings]
    question: Which of these methods gives dense word embeddings without training a neural network?
    choices:
      - Factorising a matrix of counts
      - Running skip-gram on a corpus
      - One-hot encoding the vocabulary
      - Weighting counts by tf-idf
    answer: Factorising a matrix of counts
    note: Latent semantic analysis does this, so embeddings need not be neural. Skip-gram is a small neural network, and one-hot and tf-idf vectors are sparse.

  - id: embedding-lookup
    tags: [embeddings]
    question: An embedding matrix has one row per word. What do you get by multiplying a word's one-hot row vector by that matrix?
    answer: That word's row of the matrix, which is its embedding.
    note: This is the embedding lookup, the first step in Bengio's model, CBOW and skip-gram.

  - id: embedding-objective
    question: When embeddings are learnt by predicting a word from its context, what does training try to maximise?
    answer: |
      The probability $P(w \mid \text{context})$ that the model gives to the words actually seen in their contexts.

  - id: embedding-loss
    question: |
      A model predicts each training word $w$ from its context $c$. Which loss does training minimise?
    choices:
      - $-\sum \log P(w \mid c)$
      - $\sum \log P(w \mid c)$
      - $\sum P(w \mid c)$
      - $-\sum \log (1 - P(w \mid c))$
    answer: $-\sum \log P(w \mid c)$
    note: Do not drop the minus sign. Without it the sum is the log-likelihood, which is maximised.

  - id: softmax-name
    tags: [softmax]
    question: Which function turns a neural language model's scores, one per vocabulary word, into probabilities that add up to 1?
    answer: softmax
    accept: [the softmax, softmax function, the softmax function, softargmax, normalised exponential, normalized exponential]

  - id: softmax-formula
    tags: [softmax]
    cloze: |
      For scores $z_1, \dots, z_V$, softmax gives word $i$ the probability {{c1::$\frac{\exp(z_i)}{\sum_j \exp(z_j)}$}}.
    note: Exponentiating first makes every term positive, even for a negative score.

  - id: bengio-task
    tags: [bengio]
    question: What does the neural language model of Bengio et al. (2003) predict, and from what?
    answer: The next word, from a fixed number of words just before it.

  - id: bengio-history
    tags: [bengio]
    question: |
      Bengio's language model predicts $w_t$ from the $m - 1$ words before it. Which is the earliest of those words?
    choices:
      - $w_{t-m+1}$
      - $w_{t-m}$
      - $w_{t-m-1}$
      - $w_{t-1}$
    answer: $w_{t-m+1}$
    note: |
      Going back to $w_{t-m}$ would take in $m$ words, one too many. With $m = 3$ the history is $w_{t-2}, w_{t-1}$.

  - id: bengio-examples
    tags: [bengio]
    problem: training-pairs
    level: 2
    given: {model: bengio}

  - id: bengio-architecture
    tags: [bengio]
    cloze: |
      Bengio's 2003 language model looks up the embeddings of the previous words, {{c1::concatenates}} them, passes the result through a hidden layer with {{c2::tanh}} activation, then applies an output matrix and a softmax.
    note: The lookup and the output matrix are easily left out, but both hold learnt weights.

  - id: bengio-formula
    tags: [bengio]
    question: |
      In Bengio's 2003 model, $x$ is the concatenated embeddings, $H$ and $d$ are the hidden layer's weights and bias, and $U$ and $b$ are the output layer's. Without direct connections, what is the output distribution?
    answer: |
      $\mathrm{softmax}(b + U \tanh(d + Hx))$
    note: |
      The optional direct connections add a term $Wx$ inside the softmax.

  - id: bengio-forward
    tags: [bengio]
    problem: forward-pass
    level: 3

  - id: what-is-word2vec
    question: What is word2vec?
    answer: A method that learns word embeddings from raw text, by training a shallow network to predict which words occur near each other.
    note: The predictions are only a means. What is kept is the network's weights, a vector for each word.

  - id: word2vec-models
    cloze: |
      Word2vec has two model architectures: {{c1::CBOW (continuous bag of words)}} and {{c1::skip-gram}}, in either order.
    note: Word2vec is not just another name for skip-gram.

  - id: cbow-task
    tags: [cbow]
    question: Which word2vec model predicts the centre word from the words on either side of it?
    answer: CBOW
    accept: [continuous bag of words, the continuous bag of words, CBOW model, the CBOW model, continuous bag-of-words model, the continuous bag-of-words model, CBOW (continuous bag of words), continuous bag of words (CBOW)]

  - id: cbow-inputs
    tags: [cbow]
    cloze: |
      With a window of $m$ words on each side, a CBOW example away from the sentence's edges has {{c1::$2m$}} input words and {{c1::one}} word to predict.

  - id: cbow-examples
    tags: [cbow]
    problem: training-pairs
    level: 2
    given: {model: cbow}

  - id: cbow-architecture
    tags: [cbow]
    cloze: |
      CBOW looks up the embeddings of the context words, {{c1::averages (or sums)}} them, multiplies the result by {{c2::the output matrix}}, then applies a softmax.
    note: The softmax is not applied to the average itself. It needs one score per vocabulary word, which the output matrix provides.

  - id: cbow-ignores-order
    tags: [cbow]
    question: Why does the order of the context words affect the prediction of Bengio's model but not that of CBOW?
    answer: Bengio's model concatenates the embeddings, so each position has its own slot. CBOW averages them, which gives the same vector in any order.

  - id: cbow-forward
    tags: [cbow]
    problem: forward-pass
    level: 2

  - id: skip-gram-task
    tags: [skip-gram]
    question: Which word2vec model predicts the surrounding words from the centre word?
    answer: skip-gram
    accept: [the skip-gram, skip-gram model, the skip-gram model, skip-grams, continuous skip-gram, continuous skip-gram model, SG, SGNS]

  - id: skip-gram-pairs
    tags: [skip-gram]
    question: In "the cat sat down", with a window of 1 word on each side, which (input, output) pairs does skip-gram make for the centre word "cat"?
    choices:
      - (cat, the) and (cat, sat)
      - (the, cat) and (sat, cat)
      - (the, cat) and (cat, sat)
      - (cat, sat) and (cat, down)
    answer: (cat, the) and (cat, sat)
    note: The centre word is always the input, and each context word makes a pair of its own.

  - id: skip-gram-centre
    tags: [skip-gram]
    problem: training-pairs
    level: 1
    given: {model: skip-gram}

  - id: skip-gram-examples
    tags: [skip-gram]
    problem: training-pairs
    level: 2
    given: {model: skip-gram}

  - id: skip-gram-architecture
    tags: [skip-gram]
    question: In skip-gram with a full softmax, what steps lead from the one input word to the probability of a context word?
    answer: Look up the input word's embedding, multiply it by the output matrix, and take a softmax over the vocabulary.
    note: The context words are outputs, not input nodes. The same distribution is used to predict each of them.

  - id: skip-gram-forward
    tags: [skip-gram]
    problem: forward-pass
    level: 1

  - id: cbow-to-skip-gram
    question: What change to CBOW's prediction task turns it into skip-gram's?
    answer: Swap the input and the output, so that the centre word predicts its context words.
    note: An examiner may expect "Bayes" here too, as that rule relates the two conditional probabilities.

  - id: cbow-skip-gram-bayes
    question: |
      CBOW models $P(\text{word} \mid \text{context})$, and skip-gram models $P(\text{context} \mid \text{word})$. Which rule of probability relates the two?
    answer: Bayes' rule
    accept: [Bayes, Bayes', Bayes rule, Bayes's rule, Bayes theorem, Bayes' theorem, Bayes's theorem, Bayes law, Bayes' law, Bayes formula, Bayes' formula, the Bayes rule]
    note: The rule links the two conditionals, but it does not convert one trained model into the other.

  - id: examples-exam
    problem: training-pairs
    level: 3
