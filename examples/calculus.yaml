title: Examples::Calculus
namespace: examples
cards:
  - id: derivative-at-a-point
    question: |
      Find $f'(<<c>>)$, where $f(x) = <<tidy: x^a e^(b x)>>$.
    variables: {a: 2..5, b: -2..3, c: 0.5..1.5}
    require: [b != 0, a + b * c != 0]
    answer: c^(a - 1) * exp(b * c) * (a + b * c)
    round: 2
    steps:
      - |
        By the product rule, $f'(x) = <<tidy: (a x^(a - 1) + b x^a) e^(b x)>>$.

  - id: derivative-choices
    question: |
      What is the slope of $<<tidy: y = a x^3 + b x + c>>$ at $x = <<k>>$?
    variables: {a: [-2, -1, 1, 2, 3], b: -5..5, c: -4..4, k: [-3, -2, 2, 4]}
    require: [b != 0]
    answer: 3 * a * k^2 + b
    choices: 4
    mistakes:
      - {answer: a * k^3 + b * k + c, say: That is the height. Differentiate first.}
      - {answer: 3 * a * k^2, say: 'The slope of $<<tidy: b x>>$ is $<<b>>$.'}
      - {answer: a * k^2 + b, say: Bring the power down as a factor.}
      - {answer: 3 * a * k^3 + b, say: Lower the power by one.}

  - id: symbolic-derivative
    question: |
      Differentiate <<tidy: a x^n + b sin(k x)>>.
    variables: {a: -4..5, n: 2..6, b: [-3, -1, 1, 2], k: 2..5}
    require: [a != 0]
    formula: a * n * x^(n - 1) + b * k * cos(k * x)
    in: [x]
    steps:
      - |
        The power rule gives <<tidy: a n x^(n - 1)>>, and the chain rule gives <<tidy: b k cos(k x)>>.
    mistakes:
      - {answer: a * n * x^(n - 1) + b * cos(k * x), say: 'By the chain rule, $\sin(<<k>>x)$ gives a factor of <<k>>.'}

  - id: hessian
    question: |
      For <<tidy: f = a x^2 y + b x y + c y^2>>, what is the top right cell of the Hessian at (<<p>>)?
    variables: {a: [-3, -2, 1, 2, 4], b: [-5, -3, 2, 3], c: -4..4, p: 2 different of 1..5}
    answer: 2 * a * p[1] + b
    choices: 4
    mistakes:
      - {answer: '2 * a * p[2]', say: 'That is the top left, $f_{xx}$.'}
      - {answer: 2 * c, say: 'That is the bottom right, $f_{yy}$.'}
      - {answer: '2 * a * p[1]', say: The term in $xy$ counts too.}
      - {answer: '2 * a * p[2] + b', say: 'Put in $x$, and not $y$.'}

  - id: lagrange
    question: Minimise the cost <<a>>x + <<b>>y, with x and y positive and xy = <<q>>.
    variables: {a: 2..9, b: 2..9, q: 20..90 step 10}
    require: [a != b]
    parts:
      - {name: best_x, ask: Find x., answer: sqrt(q * b / a), round: 2, marks: 2}
      - {name: cost, ask: Find the least cost., answer: a * best_x + b * q / best_x, round: 1}
    steps:
      - The gradients are parallel where <<a>>x = <<b>>y, so x = <<best_x>>.
      - <<plot(a * x + b * q / x, best_x / 3, 3 * best_x, y="cost")>>

  - id: name-the-curve
    question: |
      Which is this?

      <<plot(a * (x - h)^2 + k, -4, 4)>>
    variables: {a: [-1, 1], h: [-2, -1, 1, 2], k: [-10, -5, 5, 10]}
    choices:
      - '<<tidy: y = a (x - h)^2 + k>>'
      - '<<tidy: y = a (x + h)^2 + k>>'
      - '<<tidy: y = -a (x - h)^2 + k>>'
      - '<<tidy: y = a (x - h)^2 - k>>'
    answer: '<<tidy: y = a (x - h)^2 + k>>'
