title: NLP, more::Naive Bayes
namespace: nlp-more
tags: [naive-bayes]
cards:
  - id: nb-independence
    question: What is the "naive" assumption of a naive Bayes text classifier?
    choices:
      - Words are independent of each other, given the class
      - Words are independent of each other, across the corpus
      - Words are independent of the class, given each other
      - Classes are equally likely, before any word is seen
    answer: Words are independent of each other, given the class
    note: That is what allows the words' likelihoods to be multiplied. Across the corpus, words can still go together because they share a class.

  - id: nb-bag-of-words
    question: Multinomial naive Bayes scores "dog bites man" and "man bites dog" alike. What is the name of the representation that keeps word counts and discards order?
    answer: bag of words
    accept: [bag-of-words, a bag of words, the bag of words, BoW, bow, bag-of-words model, bag-of-words assumption, bag-of-words representation]

  - id: nb-score
    cloze: |
      For a document with tokens $w_1, \dots, w_n$, multinomial naive Bayes picks the class $c$ that maximises the product {{c1::$P(c) \prod_i P(w_i \mid c)$}}.
    note: The product is over tokens, so a word that occurs twice in the document gives two factors.

  - id: nb-prior
    question: A naive Bayes training set has 1 spam document of 20 tokens, and 3 other documents of 10 tokens each. What is the unsmoothed prior P(spam)?
    answer: 0.25
    accept: [1/4, 25%, a quarter, one quarter]
    note: The prior is the class's share of the documents. Its share of the tokens, 20/50, is a common slip.

  - id: nb-add-one
    cloze: |
      Class $c$ has $D_c$ training documents with $N_c$ tokens in all, of which $k$ are the word $w$. The vocabulary has $V$ words. With add-1 smoothing, multinomial naive Bayes estimates $P(w \mid c) =$ {{c1::$\frac{k + 1}{N_c + V}$}}.
    note: The denominator counts the class's tokens, not its documents. Unsmoothed, one word that the class lacks would make its whole score 0.

  - id: nb-shared-vocabulary
    question: |
      In multinomial naive Bayes with add-1 smoothing, what does the vocabulary size $V$ count when a word's likelihood in one class is estimated?
    choices:
      - Distinct words in the whole training set
      - Distinct words in that class's documents
      - Tokens in the whole training set
      - Distinct words in the test document
    answer: Distinct words in the whole training set
    note: |
      Every class uses the same $V$, as each must give a probability to words seen only in the others.

  - id: nb-unknown-word
    question: A naive Bayes classifier uses add-1 smoothing and has no <UNK> token. What is normally done with a test word that is in no training document of any class?
    choices:
      - It is left out of each class's score
      - It is smoothed as a count of 0 in each class
      - It makes each class's score 0
      - It is added to the vocabulary first
    answer: It is left out of each class's score
    note: A word seen in at least one class is different, and is smoothed in the others. Some courses smooth unknown words too, so check which a question uses.

  - id: nb-binary
    question: The word "great" occurs 3 times in one positive training review, twice in another, and in no others. What is its count for the positive class in binary multinomial naive Bayes, before smoothing?
    answer: 2
    accept: [two, twice]
    note: Repeats are removed within each document, the test document included, so a count for a whole class can still exceed 1. Unlike Bernoulli naive Bayes, it has no factors for absent words.

  - id: nb-why-logs
    question: Why does naive Bayes add log probabilities rather than multiply the probabilities?
    answer: To avoid underflow. A product of many small numbers can be rounded to 0 by a computer.
    note: The winner is unchanged, because the logarithm keeps order. It has the highest log score, so −7 beats −9.

  - id: nb-posterior
    question: Naive Bayes has two classes. Prior times likelihood is 0.003 for spam and 0.001 for the other class. What is the posterior probability of spam?
    answer: 0.75
    accept: [3/4, 75%, three quarters]
    note: The scores are joint probabilities. Divide each by their sum to get the posteriors.

  - id: classify-one-word
    problem: naive-bayes
    level: 1

  - id: classify-document
    problem: naive-bayes
    level: 2

  - id: classify-exam
    problem: naive-bayes
    level: 3
