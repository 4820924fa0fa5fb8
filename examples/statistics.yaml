title: Examples::Statistics
namespace: examples
cards:
  - id: mean-and-sd
    question: |
      A sample of <<n>> <<metal.name>> rods has these lengths in cm: <<xs>>.
    variables:
      n: 5..7
      xs: n of 10..30
      metal:
        - {name: copper, density: 8.96}
        - {name: zinc, density: 7.14}
    require: [sd(xs) > 0]
    parts:
      - {name: m, ask: Find the mean., answer: mean(xs), unit: cm, round: 2}
      - name: s
        ask: Find the sample standard deviation.
        answer: sqrt(sum((xs - m)^2) / (n - 1))
        unit: cm
        round: 3 sf
        marks: 2
        mistakes: [{answer: sqrt(sum((xs - m)^2) / n), say: 'A sample''s variance divides by $n - 1$.'}]
    steps:
      - m = <<sum(xs)>> / <<n>> = <<m>>
      - The squares of the distances from m sum to <<sum((xs - m)^2)>>. Divide by <<n - 1>> and take the root, to get <<s>>.

  - id: t-statistic
    question: |
      A machine should fill bottles with <<mu>> ml. A sample of <<n>> has a mean of <<m>> ml and a standard deviation of <<s>> ml.
      Find the t statistic.
    variables: {mu: [250, 330, 500, 750], n: 12..60, shift: -6.0..6.0, s: 4.0..12.0}
    let: {m: mu + shift, standard_error: s / sqrt(n)}
    require: [abs(shift) > 1]
    answer: (m - mu) / standard_error
    round: 3
    steps:
      - The standard error is <<s>> / √<<n>> = <<standard_error>>.
      - t = (<<m>> − <<mu>>) / <<standard_error>> = <<(m - mu) / standard_error>>
    mistakes:
      - {answer: (m - mu) / s, say: 'Divide by the standard error, $s / \sqrt{n}$.'}

  - id: t-statistic-choices
    question: For n = <<n>>, a sample has a mean of <<m>> and a variance of <<v>>. What is the t statistic against a mean of <<mu>>?
    variables: {mu: 40..60, m: 40.0..60.0, n: 10..40, v: 20..90}
    require: [1 < abs(m - mu) < 6]
    answer: (m - mu) / sqrt(v / n)
    round: 2
    choices: 5
    mistakes:
      - {answer: (mu - m) / sqrt(v / n), say: Take the claimed mean from the sample's.}
      - {answer: (m - mu) / sqrt(v), say: 'The standard error divides by $\sqrt{n}$.'}
      - {answer: (m - mu) / (v / sqrt(n)), say: Take the root of the variance.}
      - {answer: (m - mu) / (sqrt(v) / n), say: 'Divide by $\sqrt{n}$, and not by $n$.'}

  - id: z-interval
    question: |
      Bags of flour have a known standard deviation of <<sigma>> g. A sample of <<n>> has a mean of <<m>> g.
      Find a <<level>>% confidence interval for the true mean.
    variables: {sigma: 5..20, n: 20..90, m: 990.0..1010.0, level: [90, 95, 99]}
    parts:
      - {name: z, ask: Find the normal quantile., answer: qnorm((1 + level / 100) / 2), round: 3}
      - {name: lower, ask: Find the lower end., answer: m - z * sigma / sqrt(n), unit: g, round: 1}
      - {name: upper, ask: Find the upper end., answer: m + z * sigma / sqrt(n), unit: g, round: 1}
    steps: ['<<m>> ± <<z>> × <<sigma>> / √<<n>> runs from <<lower>> to <<upper>>.']

  - id: t-interval
    question: 'These are <<n>> reaction times, in ms: <<xs>>. Find a 95% confidence interval for their true mean.'
    variables: {n: 5..8, xs: 'n of normal(250, 20) step 1'}
    require: [sd(xs) > 5]
    let: {m: mean(xs), standard_error: sd(xs) / sqrt(n), t: 'qt(0.975, n - 1)'}
    answer: '[m - t * standard_error, m + t * standard_error]'
    unit: ms
    round: 1
    steps:
      - The mean is <<m>>, and the standard error is <<sd(xs)>> / √<<n>> = <<standard_error>>.
      - With <<n - 1>> degrees of freedom t = <<t>>, so add and subtract <<t * standard_error>>.
    mistakes:
      - answer: m + [-1.96, 1.96] * standard_error
        say: That is the normal quantile. A small sample needs Student's t.

  - id: t-test
    question: 'A coach claims that laps take <<mu>> s on average. These were timed, in s: <<xs>>. Test the claim, with two sides.'
    variables: {mu: 60..70, n: 6..8, xs: 'n of normal(mu + 1, 1.5) step 0.1'}
    require: [sd(xs) > 0.5, 'abs(p - 0.05) > 0.005', p > 0.002]
    parts:
      - {name: t, ask: Find the t statistic., answer: (mean(xs) - mu) / (sd(xs) / sqrt(n)), round: 2, marks: 2}
      - name: p
        ask: Find the p-value.
        answer: 2 * pt(-abs(t), n - 1)
        round: 3
        mistakes: [{answer: 'pt(-abs(t), n - 1)', say: That is one tail. Double it.}]
      - name: verdict
        ask: At the 5% level, do you reject or keep the claim?
        answer: "'reject' if p < 0.05 else 'keep'"
        accept: ["<<'rejected' if p < 0.05 else 'do not reject'>>"]
    steps:
      - The mean is <<mean(xs)>> and the standard deviation is <<sd(xs)>>, so t = <<t>>.
      - With <<n - 1>> degrees of freedom, the two tails beyond that hold <<p>>.

  - id: two-samples
    question: |
      Two groups of 12 sat one test. A pooled t test of A against B gives this.

      <<table(statistic=[round(t, 2)], df=[22], two_sided_p=[round(p, 3)])>>
      <<boxplot(A, B, x="mark")>>
    variables: {gap: -8..8, A: '12 of normal(60 + gap, 8) step 1', B: '12 of normal(60, 8) step 1'}
    let: {t: (mean(A) - mean(B)) / sqrt((var(A) + var(B)) / 12), p: '2 * pt(-abs(t), 22)'}
    require: [abs(t) > 0.2, p > 0.001, abs(p - 0.05) > 0.005, abs(median(A) - median(B)) > 3]
    statements:
      - {say: Group A has the higher mean., true: t > 0}
      - {say: The means differ significantly at the 5% level., true: p < 0.05}
      - {say: Group B has the higher median., true: median(B) > median(A)}

  - id: anova
    question: |
      Three fertilisers were each tried on 8 plots. Their sums of squares are <<between:.1f>> between the groups and <<within:.1f>> within them.

      <<boxplot(A, B, C, x="yield in kg")>>
    variables:
      lift: 0..5
      A: 8 of normal(20, 3) step 0.1
      B: 8 of normal(20 + lift, 3) step 0.1
      C: 8 of normal(20, 3) step 0.1
    let:
      between: round(16 * var([mean(A), mean(B), mean(C)]), 1)
      within: round(7 * (var(A) + var(B) + var(C)), 1)
    require: [F > 0.1, 'abs(F - qf(0.95, 2, 21)) > 0.1']
    parts:
      - {name: F, ask: Find the F statistic., answer: (between / 2) / (within / 21), round: 2}
      - ask: Judge these.
        statements:
          - {say: The means differ at the 5% level., true: 'F > qf(0.95, 2, 21)'}
          - {say: The groups explain over a quarter of the variation., true: between > (between + within) / 4}
    steps: ['F = (<<between>> / 2) / (<<within>> / 21) = <<F>>, and its 5% point is <<qf(0.95, 2, 21):.2f>>.']

  - id: boxplots
    question: <<boxplot(north, south, x="rainfall in mm")>>
    variables:
      centre: [40, 50, 60]
      spread: [4, 14]
      north: 15 of normal(50, 8) step 1
      south: 15 of normal(centre, spread) step 1
    let:
      north_box: quantile(north, 0.75) - quantile(north, 0.25)
      south_box: quantile(south, 0.75) - quantile(south, 0.25)
    require: [abs(median(north) - median(south)) > 4, abs(north_box - south_box) > 4, abs(max(north) - max(south)) > 4]
    statements:
      - {say: The south has the higher median., true: median(south) > median(north)}
      - {say: The north has the wider interquartile range., true: north_box > south_box}
      - {say: The wettest month was in the north., true: max(north) > max(south)}

  - id: histogram-and-box
    question: |
      These are waiting times, in minutes: <<sort(xs)>>.

      <<histogram(xs, width=5, x="minutes")>>
    variables: {xs: 9 of 1..29}
    parts:
      - {name: quartiles, ask: 'Give the three quartiles, as the 3rd, 5th and 7th values.', answer: 'quantile(xs, [0.25, 0.5, 0.75])'}
      - {name: long, ask: How many waits are over 15 minutes?, answer: sum(xs > 15)}
    steps: ['The box runs between the outer quartiles. <<boxplot(xs, x="minutes")>>']

  - id: scatterplot
    question: <<scatter(xs, ys, x="hours of practice", y="errors")>>
    variables: {slope: [-2, -1, 0, 1, 2], xs: 14 of 0..10, noise: '14 of normal(0, 3) step 1'}
    let: {ys: 30 + slope * xs + noise}
    require: [sd(xs) > 2.5, 'abs(cor(xs, ys)) > 0.8 or abs(cor(xs, ys)) < 0.15', abs(mean(ys) - 30) > 3 or slope == 0, abs(mean(ys) - 25) > 3]
    statements:
      - {say: The correlation is above 0.5., true: 'cor(xs, ys) > 0.5'}
      - {say: The correlation is below −0.5., true: 'cor(xs, ys) < -0.5'}
      - {say: The mean number of errors is above 25., true: mean(ys) > 25}

  - id: prediction
    question: |
      Fit a straight line to these data by least squares.

      <<table(hours=xs, mark=ys)>>
    variables: {picked: 5 different of 1..9, noise: 5 of -4..4, rise: 3..6, new: 2..8}
    let: {xs: sort(picked), ys: 35 + rise * xs + noise}
    parts:
      - {name: slope, ask: Find the slope., answer: 'cov(xs, ys) / var(xs)', round: 2, marks: 2}
      - {name: intercept, ask: Find the intercept., answer: mean(ys) - slope * mean(xs), round: 2}
      - {name: prediction, ask: Predict the mark after <<new>> hours., answer: intercept + slope * new, round: 1}
    steps:
      - The slope is the covariance over the variance of the hours, <<cov(xs, ys)>> / <<var(xs)>> = <<slope>>.
      - |
        The line passes through the means, (<<mean(xs)>>, <<mean(ys)>>), so it is <<tidy: y = intercept + slope x>>.
      - <<scatter(xs, ys, x="hours", y="mark", line=[intercept, slope])>>

  - id: regression-test
    question: |
      Regress the price on the age.

      <<table(age=xs, price=ys)>>
    variables: {picked: 6 different of 1..12, noise: 6 of -6..6, fall: 0..3}
    let: {xs: sort(picked), ys: 60 - fall * xs + noise}
    require: [sd(noise) > 2, 0.1 < abs(r) < 0.97, 'abs(abs(t) - qt(0.975, 4)) > 0.1']
    parts:
      - {name: r, ask: Find the correlation., answer: 'cor(xs, ys)', round: 3}
      - {name: t, ask: Find the t statistic of the slope., answer: r * 2 / sqrt(1 - r^2), tolerance: 2%}
      - ask: At the 5% level, with age the price…
        choices: [rises, falls, does not change significantly]
        shuffle: false
        answer: "'does not change significantly' if abs(t) < qt(0.975, 4) else 'rises' if t > 0 else 'falls'"
    steps: ['With 4 degrees of freedom, t = 2r / √(1 − r²) = <<t>>, and its 5% point is 2.776. <<scatter(xs, ys, x="age", y="price")>>']

  - id: fourfold
    question: Of all messages, <<spam>>% are spam. A filter flags <<hit>>% of spam, and <<alarm>>% of the rest.
    variables: {spam: 10..40 step 5, hit: 80..98 step 2, alarm: 2..10}
    parts:
      - name: joint
        ask: Give the joint probabilities, with spam in the first row and flagged in the first column.
        answer: '[[spam * hit, spam * (100 - hit)], [(100 - spam) * alarm, (100 - spam) * (100 - alarm)]] / 10000'
        round: 4
        marks: 2
      - {name: posterior, ask: Find the chance that a flagged message is spam., answer: 'joint[1, 1] / colsums(joint)[1]', round: 3}

  - id: relative-frequencies
    question: |
      A hotel's guests rated it.

      <<table(counts, rows=["room", "food"], columns=["good", "fair", "poor"])>>
    variables: {counts: 2x3 of 5..60, share: 20..40 step 5}
    require: ['counts[1, 3] != counts[2, 3]']
    statements:
      - {say: Over <<share>>% of the room's ratings are good., true: 'counts[1, 1] / rowsums(counts)[1] > share / 100'}
      - {say: Most poor ratings are for the food., true: 'counts[2, 3] > counts[1, 3]'}
      - {say: Under <<share>>% of all ratings are fair., true: 'colsums(counts)[2] / sum(counts) < share / 100'}

  - id: precision-recall
    question: A tagger finds <<tp>> names, misses <<fn>>, and wrongly marks <<fp>> other words.
    variables: {tp: 10..60, fp: 2..20, fn: 2..20}
    require: [fp != fn]
    parts:
      - name: precision
        ask: Find its precision.
        answer: tp / (tp + fp)
        mistakes: [{answer: tp / (tp + fn), say: That is the recall.}]
      - {name: recall, ask: Find its recall., answer: tp / (tp + fn)}
      - {name: F1, ask: Find its F1., answer: 2 * precision * recall / (precision + recall)}

  - id: entropy
    question: |
      Find the entropy of this distribution of colours.

      <<bars(["red", "green", "blue"], counts, x="marbles")>>
    variables: {counts: 3 of 1..9}
    let: {shares: counts / sum(counts)}
    answer: -sum(shares * log2(shares))
    unit: bits
    round: 3
    steps: ['The counts are <<counts>>, so the shares are <<shares>>. Add up $-p \log_2 p$.']
    mistakes: [{answer: -sum(shares * ln(shares)), say: 'Bits need $\log_2$.'}]

  - id: binomial
    question: Each seed sprouts with a chance of <<p>>. Find the chance that at least <<k>> of <<n>> sprout.
    variables: {n: 6..12, k: n-3..n-1, p: 0.60..0.90 step 0.05}
    answer: 1 - pbinom(k - 1, n, p)
    round: 3
    mistakes: [{answer: '1 - pbinom(k, n, p)', say: '"At least" includes <<k>> itself.'}]

  - id: gauss-markov
    question: Which of these does the Gauss–Markov theorem assume of the errors?
    choices:
      - They have a mean of 0
      - They have equal variances
      - They are uncorrelated
      - They are normally distributed
      - They are all positive
      - They have a variance of 1
      - They are smaller than the fitted values
    answer: [They have a mean of 0, They have equal variances, They are uncorrelated]
    show: 5

  - id: explain-a-slope
    question: In the line mark = 35 + 4 × hours, fitted to a survey, what does the 4 mean, and what does it not show?
    answer: Students who studied an hour more scored 4 marks more on average. That does not show that the hour caused it.
