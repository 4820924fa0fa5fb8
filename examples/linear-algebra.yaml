title: Examples::Linear algebra
namespace: examples
cards:
  - id: matrix-product
    question: Find $AB$, where $A = <<A>>$ and $B = <<B>>$.
    variables: {A: 2x2 of -3..4, B: 2x2 of -3..4}
    require: [any(A @ B != B @ A)]
    answer: A @ B
    steps: ['Each cell is a row of A times a column of B. The first is <<A[1, 1]>> × <<B[1, 1]>> + <<A[1, 2]>> × <<B[2, 1]>> = <<(A @ B)[1, 1]>>.']
    mistakes:
      - {answer: A * B, say: You multiplied cell by cell. Take rows times columns.}
      - {answer: B @ A, say: That is $BA$. The order matters.}

  - id: linear-system
    question: |
      Solve for x and y, in that order.

      <<tidy: A[1, 1] x + A[1, 2] y = b[1]>>
      <<tidy: A[2, 1] x + A[2, 2] y = b[2]>>
    variables: {A: 2x2 of -4..5, unknowns: 2 different of -5..6}
    let: {b: A @ unknowns}
    require: [det(A) != 0, sum(A == 0) < 2]
    answer: solve(A, b)
    steps: ['The inverse of <<A>> is <<inverse(A)>>. Multiply it by (<<b>>).']

  - id: fruit-prices
    question: |
      Three baskets hold this fruit. Find the price of an apple, a pear and a lime, in pence.

      <<table(apples=transpose(A)[1], pears=transpose(A)[2], limes=transpose(A)[3], pence=A @ prices)>>
    variables: {A: 3x3 of 0..3, prices: 3 different of 20..60 step 5}
    require: [0 < abs(det(A)) < 5]
    answer: prices

  - id: basket-choices
    question: Two apples and a pear cost <<2 * a + p>>p. An apple and a pear cost <<a + p>>p. What do an apple and two pears cost?
    variables: {a: 20..60 step 5, p: 25..70 step 5}
    require: [a != p, a != 2 * p, p != 2 * a]
    answer: a + 2 * p
    unit: p
    choices: 4
    mistakes:
      - {answer: 2 * a + p, say: That is two apples and a pear.}
      - {answer: 2 * (a + p), say: That is two of each.}
      - {answer: 3 * p, say: That is three pears.}

  - id: three-distances
    question: Take the points p = (<<p>>) and q = (<<q>>).
    variables: {p: 2 of 0..8, q: 2 of 0..8}
    require: [all(p != q)]
    parts:
      - {name: Manhattan, ask: Find the Manhattan distance., answer: sum(abs(p - q))}
      - {name: Euclidean, ask: Find the Euclidean distance., answer: norm(p - q), round: 3}
      - {name: maximum, ask: Find the maximum distance., answer: max(abs(p - q))}
    steps:
      - The gaps are <<abs(p - q)>>. <<plot([p[1], q[1]], [p[2], q[2]])>>

  - id: distance-choices
    question: How far apart are (<<p>>) and (<<q>>), in a straight line?
    variables: {p: 3 of -4..6, q: 3 of -4..6}
    require: [all(p != q)]
    answer: norm(p - q)
    round: 2
    choices: 4
    mistakes:
      - {answer: sum(abs(p - q)), say: That is the Manhattan distance.}
      - {answer: sum((p - q)^2), say: Take the square root.}
      - {answer: max(abs(p - q)), say: That is the largest gap.}
      - {answer: norm(p + q), say: Subtract the points.}

  - id: cholesky
    question: The matrix <<A>> is $LL^T$, where L is lower triangular with a positive diagonal.
    variables: {a: 1..5, b: -4..4, c: 1..5, k: 1..4}
    let: {L: '[[a, 0], [b, c]]', A: L @ transpose(L)}
    statements:
      - {say: '$L_{11} > <<k>>$', true: 'L[1, 1] > k'}
      - {say: '$L_{21} < 0$', true: 'L[2, 1] < 0'}
      - {say: '$L_{22} \le <<k>>$', true: 'L[2, 2] <= k'}

  - id: sum-and-difference
    question: Two numbers have a sum of <<a + b>> and a difference of <<a - b>>. What is the larger?
    variables: {a: 20..60, b: 3..19}
    answer: a
