title: NLP, more::Vectors and retrieval
namespace: nlp-more
tags: [vectors]
cards:
  - id: mean-vector-divisor
    question: A sentence of 4 different words is represented by the mean of its 50-dimensional word vectors. By what number is their sum divided?
    answer: 4
    accept: [four, by 4, by four]
    note: Divide by the number of vectors, not by the dimension. The mean still has 50 entries.

  - id: sum-or-mean-cosine
    question: Two sentences are each represented by the sum of their word vectors. What happens to their cosine similarity if means are used instead?
    choices:
      - It stays the same
      - It is divided by both word counts
      - It rises if the word counts differ
      - It falls if the word counts differ
    answer: It stays the same
    note: A mean points the same way as the sum, and cosine compares only direction. Euclidean distance does change, in general.

  - id: euclidean-formula
    cloze: |
      In terms of their entries $u_i$ and $v_i$, the Euclidean distance between two vectors is {{c1::$\sqrt{\sum_i (u_i - v_i)^2}$}}.
    note: The root is easily forgotten. From (1, 2) to (4, 6) the distance is 5, not 25.

  - id: manhattan-name
    question: |
      Which distance between two vectors is $\sum_i \lvert u_i - v_i \rvert$?
    answer: Manhattan distance
    accept: [Manhattan, the Manhattan distance, L1, L1 distance, L1 norm, city block, city-block distance, taxicab, taxicab distance, Manhattan (L1), Manhattan (L1) distance, Manhattan metric, city-block, city block distance, rectilinear distance]
    note: Drop each sign before adding. From (1, 6) to (4, 2) it is 3 + 4 = 7.

  - id: cosine-distance
    question: Two vectors have a cosine similarity of 0.8. What is their cosine distance?
    answer: 0.2
    accept: [1/5]
    note: Cosine distance is 1 minus the similarity, so the nearest vector has the smallest distance and the largest similarity.

  - id: rank-by-cosine
    tags: [retrieval]
    question: A query and some documents are tf-idf vectors, not scaled to length 1. In the standard vector space model, which document is ranked first?
    choices:
      - The one at the smallest angle to the query
      - The one at the largest angle to the query
      - The one whose dot product with the query is largest
      - The one at the least Euclidean distance from the query
    answer: The one at the smallest angle to the query
    note: The smallest angle has the largest cosine. The dot product and the distance can give other orders, but agree with it once the vectors have length 1.

  - id: document-length-terms
    tags: [retrieval]
    question: A document has just two terms, "cats" with weight 3 and "dogs" with weight 4. In its cosine with the query "cats", what number is used as the length of the document's vector?
    answer: 5
    accept: [five, sqrt(25), √25]
    note: |
      The length is $\sqrt{3^2 + 4^2}$. Only shared terms add to the dot product, but the others still lengthen the vector and so lower the cosine.

  - id: idf-plus-one
    tags: [retrieval]
    question: |
      With $\mathrm{idf} = \ln(N / \mathrm{df}) + 1$, what is the idf of a term found in all $N$ documents?
    answer: 1
    accept: [one, '1.0']
    note: The 1 outside the logarithm stops such a term from being ignored altogether.

  - id: idf-smoothed
    tags: [retrieval]
    question: |
      One smoothed idf uses $\ln \frac{N + 1}{\mathrm{df} + 1}$ in place of $\ln \frac{N}{\mathrm{df}}$. What failure does that prevent?
    answer: Division by zero, for a term that is in none of the documents.
    note: It is as if one extra document held every term. By default scikit-learn does this and also adds 1 after the logarithm, so check which formula a question uses.

  - id: sentence-vector
    problem: vectors
    level: 1

  - id: vector-distance
    problem: vectors
    level: 2

  - id: vector-cosine-distance
    problem: vectors
    level: 3

  - id: rank-by-counts
    problem: retrieval
    level: 1

  - id: rank-by-tf-idf
    problem: retrieval
    level: 2

  - id: rank-from-text
    problem: retrieval
    level: 3
