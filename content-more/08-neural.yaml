title: NLP, more::Negative sampling and attention
namespace: nlp-more
tags: [neural]
cards:
  - id: sigmoid-formula
    cloze: |
      The logistic sigmoid function is $\sigma(x) =$ {{c1::$\frac{1}{1 + e^{-x}}$}}.
    note: |
      It lies between 0 and 1, with $\sigma(0) = 0.5$ and $\sigma(-x) = 1 - \sigma(x)$.

  - id: relu-formula
    cloze: |
      The ReLU activation function turns an input $x$ into {{c1::$\max(0, x)$}}.
    note: It is applied to each entry separately, after the bias is added, and has no upper limit.

  - id: tanh-range
    question: What range of values does the tanh activation function give?
    choices:
      - From −1 to 1
      - From 0 to 1
      - From 0 to ∞
      - From −∞ to ∞
    answer: From −1 to 1
    note: It never reaches either end. At 0 it gives 0, where the sigmoid gives 0.5.

  - id: why-negative-sampling
    tags: [negative-sampling]
    question: Which costly computation does negative sampling spare skip-gram?
    answer: The softmax over the whole vocabulary.
    note: Instead, the true context word and a few noise words each get a sigmoid of their dot product with the centre word.

  - id: sgns-loss
    tags: [negative-sampling]
    question: |
      In skip-gram with negative sampling, $w$, $c$ and $n$ are the vectors of the centre word, the true context word and the one noise word. Which loss is minimised?
    choices:
      - $-\ln \sigma(c \cdot w) - \ln \sigma(-n \cdot w)$
      - $-\ln \sigma(c \cdot w) - \ln \sigma(n \cdot w)$
      - $-\ln \sigma(-c \cdot w) - \ln \sigma(n \cdot w)$
      - $\ln \sigma(c \cdot w) + \ln \sigma(-n \cdot w)$
    answer: $-\ln \sigma(c \cdot w) - \ln \sigma(-n \cdot w)$
    note: The noise word's dot product changes sign inside the sigmoid. Some courses give the negative of this loss, as an objective to maximise.

  - id: sgns-update
    tags: [negative-sampling]
    question: |
      In skip-gram with negative sampling, what does a gradient descent step add to a noise word's vector $n$, if the centre word's vector is $w$?
    choices:
      - A negative multiple of $w$
      - A positive multiple of $w$
      - A negative multiple of $n$
      - A positive multiple of $n$
    answer: A negative multiple of $w$
    note: |
      With learning rate $\eta$ it adds $-\eta \, \sigma(n \cdot w) \, w$, which lowers their dot product. The true context vector $c$ gains $\eta \, (1 - \sigma(c \cdot w)) \, w$.

  - id: noise-distribution
    tags: [negative-sampling]
    question: In standard word2vec, noise words are drawn in proportion to their counts raised to what power?
    answer: 0.75
    accept: [3/4, ¾, three quarters, three fourths]
    note: Rare words are then drawn more often than their raw share, though still less often than common ones. Divide by the sum of the raised counts to get probabilities.

  - id: attention-score
    tags: [attention]
    question: |
      In self-attention, which dot product scores how much token $i$ attends to token $j$?
    choices:
      - The query of $i$ with the key of $j$
      - The key of $i$ with the query of $j$
      - The query of $i$ with the value of $j$
      - The key of $i$ with the value of $j$
    answer: The query of $i$ with the key of $j$
    note: The scores are not symmetric in general, because queries and keys come from different weight matrices.

  - id: attention-output
    tags: [attention]
    question: In query-key-value attention, a token's output is a weighted sum of which vectors?
    answer: the values
    accept: [values, value, value vectors, the value vectors, value vector, V, v, V vectors, the V vectors, values (V)]
    note: Queries and keys only set the weights.

  - id: attention-scale
    tags: [attention]
    question: In scaled dot-product attention with 16-dimensional queries and keys, by what number is each dot product divided?
    answer: 4
    accept: [four, by 4, sqrt(16), sqrt 16, √16, root 16]
    note: |
      Divide by $\sqrt{d_k}$, not $d_k$, before the softmax. Dot products tend to grow with the dimension, and large ones leave the softmax with tiny gradients.

  - id: attention-softmax-rows
    tags: [attention]
    question: |
      In attention, the scores $QK^\top$ are scaled and a softmax turns them into a matrix of weights. What must add up to 1?
    choices:
      - Each row
      - Each column
      - Each row and each column
      - The whole matrix
    answer: Each row
    note: |
      $Q$ and $K$ have one row per token, so a row of the result holds one query's weights over all the keys.

  - id: causal-mask
    tags: [attention]
    question: In self-attention with a causal mask, to which of tokens 1 to 5 can token 3 attend?
    choices:
      - 1, 2 and 3
      - 1 and 2
      - 3, 4 and 5
      - 1, 2, 4 and 5
    answer: 1, 2 and 3
    note: |
      A token can attend to itself. The scores of later tokens are set to $-\infty$ before the softmax, since a score of 0 would still get some weight.

  - id: loss-one-negative
    problem: negative-sampling
    level: 1

  - id: loss-two-negatives
    problem: negative-sampling
    level: 2

  - id: loss-and-update
    problem: negative-sampling
    level: 3

  - id: attend-two-keys
    problem: attention
    level: 1

  - id: attend-scaled
    problem: attention
    level: 2

  - id: attend-causally
    problem: attention
    level: 3
