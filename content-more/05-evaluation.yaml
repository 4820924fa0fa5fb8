title: NLP, more::Evaluation
namespace: nlp-more
tags: [evaluation]
cards:
  - id: precision-formula
    cloze: |
      In terms of true and false positives and negatives (TP, FP, TN, FN), precision is {{c1::$\frac{\mathrm{TP}}{\mathrm{TP} + \mathrm{FP}}$}}.
    note: It is the share of the system's positive predictions that are right. Check whether a confusion matrix has the true labels in its rows or its columns.

  - id: recall-formula
    cloze: |
      In terms of true and false positives and negatives (TP, FP, TN, FN), recall is {{c1::$\frac{\mathrm{TP}}{\mathrm{TP} + \mathrm{FN}}$}}.
    note: It is the share of the truly positive items that the system finds. Calling everything positive gives a recall of 1.

  - id: f1-formula
    cloze: |
      In terms of precision $P$ and recall $R$, the F1 score is {{c1::$\frac{2PR}{P + R}$}}.
    note: |
      This is their harmonic mean, which leans towards the lower of the two. With $P = 0.9$ and $R = 0.1$ it is 0.18, not 0.5.

  - id: accuracy-imbalance
    question: Why is accuracy a poor measure for a classifier when only 1% of the items are positive?
    answer: Calling everything negative scores 99% without finding a single positive.
    note: Precision, recall and F1 give no credit for true negatives.

  - id: macro-average
    question: How is macro-averaged precision found for a classifier with several classes?
    choices:
      - Take the plain mean of the classes' precisions
      - Pool the classes' counts, then find one precision
      - Weight the classes' precisions by class size
      - Take the harmonic mean of the classes' precisions
    answer: Take the plain mean of the classes' precisions
    note: A rare class then counts as much as a common one. Pooling the counts is micro-averaging, in which common classes weigh most.

  - id: micro-equals-accuracy
    question: Each item has exactly one true class and one predicted class. Micro-averaged over all the classes, precision, recall and F1 all equal which other measure?
    answer: accuracy
    accept: [the accuracy, overall accuracy, the overall accuracy, classification accuracy]
    note: Each error is a false positive for one class and a false negative for another, so the pooled FP and FN are equal.

  - id: average-precision-ranks
    tags: [retrieval]
    question: A search returns 5 documents, and those at ranks 1 and 4 are the only relevant ones in the collection. What is its average precision (not interpolated)?
    answer: 0.75
    accept: [3/4, 75%, three quarters]
    note: Precision is taken only at the ranks of the relevant documents, so here the mean is (1/1 + 2/4) / 2.

  - id: average-precision-missed
    tags: [retrieval]
    question: A collection has 4 relevant documents, and a search returns 3 of them among 10 results. If average precision is to penalise the missed one, by what number is the sum of precisions divided?
    answer: 4
    accept: [four, by 4, by four]
    note: The missed document counts as a precision of 0. Some courses divide by the relevant documents retrieved, here 3, so check which a question uses.

  - id: bleu-clipping
    tags: [bleu]
    question: A candidate translation has "the" 5 times. One reference has it twice and the other once. What is the clipped count of "the" in BLEU?
    answer: 2
    accept: [two, twice]
    note: The count is capped at the most found in any single reference. Adding the references' counts, which gives 3, is a common slip.

  - id: bleu-bigram-denominator
    tags: [bleu]
    question: A candidate translation has 6 tokens and its reference has 8. What is the denominator of BLEU's bigram precision, before any cancelling?
    answer: 5
    accept: [five, 5 bigrams, five bigrams]
    note: It is the number of bigrams in the candidate, repeats included, which is one fewer than its tokens.

  - id: bleu-why-brevity
    tags: [bleu]
    question: Why does BLEU need a brevity penalty?
    answer: Its precisions do not punish leaving things out, so a very short candidate could score perfectly.
    note: A long candidate needs no such penalty, as unmatched n-grams already lower its precisions.

  - id: bleu-brevity-formula
    tags: [bleu]
    question: |
      A candidate translation of length $c$ is shorter than its reference, of length $r$. What is BLEU's brevity penalty?
    choices:
      - $\exp(1 - r/c)$
      - $\exp(1 - c/r)$
      - $\exp(r/c - 1)$
      - $1 - \exp(c/r)$
    answer: $\exp(1 - r/c)$
    note: |
      It multiplies the score, and is 1 when $c \ge r$. A value above 1 suggests that the ratio is upside down.

  - id: bleu-geometric-mean
    tags: [bleu]
    question: Which kind of mean does BLEU take of its n-gram precisions?
    answer: the geometric mean
    accept: [geometric, geometric mean, a geometric mean, geometric average, weighted geometric mean, weighted geometric]
    note: So without smoothing, one precision of 0 makes the whole score 0. Standard BLEU gives equal weight to orders 1 to 4.

  - id: score-one-class
    problem: evaluation
    level: 1

  - id: score-ranking
    problem: evaluation
    level: 2

  - id: score-three-classes
    problem: evaluation
    level: 3

  - id: bleu-unigrams
    problem: bleu
    level: 1

  - id: bleu-bigrams
    problem: bleu
    level: 2

  - id: bleu-two-references
    problem: bleu
    level: 3
