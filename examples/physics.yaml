title: Examples::Physics and chemistry
namespace: examples
cards:
  - id: force
    question: A trolley of <<mass>> kg goes from rest to <<v>> m/s in <<t>> s. What is the mean force on it?
    variables: {mass: 1.20..9.80 step 0.05, v: 2.0..9.5 step 0.5, t: 1.5..6.0}
    let: {acceleration: v / t}
    answer: mass * acceleration
    unit: N
    round: 2 sf
    steps: ['a = <<v>> / <<t>> = <<acceleration>> m/s².', 'F = ma = <<mass>> × <<acceleration>> = <<mass * acceleration>> N.']
    mistakes: [{answer: mass * v, say: 'That is the momentum, $mv$. Divide by the time.'}]

  - id: photon
    question: Light has a wavelength of <<nm>> nm. Take h = <<h>> J s and c = <<c>> m/s.
    variables: {nm: 380..740 step 5, h: 6.626e-34, c: 2.998e8}
    parts:
      - {name: f, ask: Find its frequency., answer: c / (nm * 1e-9), unit: Hz, round: 3 sf}
      - {name: E, ask: Find the energy of one photon., answer: h * f, unit: J, tolerance: 1%}
    steps: ['$f = c / \lambda = <<f:4sf>>$ Hz.', '$E = hf = <<E:3sf>>$ J.']

  - id: reading-a-graph
    question: |
      A cyclist speeds up, holds that speed, and brakes.

      <<plot([0, t1, t2, 10], [0, top, top, 0], x="time in s", y="speed in m/s")>>
    variables: {t1: [2, 4], t2: [6, 8], top: 3..8}
    parts:
      - {name: a, ask: Find the acceleration at first., answer: top / t1, unit: m/s², round: 2}
      - name: d
        ask: Find the distance covered.
        answer: top * (10 + t2 - t1) / 2
        unit: m
        mistakes: [{answer: 10 * top, say: The distance is the area under the graph.}]
    steps: ['The first slope is <<top>> / <<t1>>.', 'The area of the trapezium is <<top>> × (10 + <<t2 - t1>>) / 2 = <<d>>.']

  - id: molar-mass
    question: A flask holds <<grams>> g of <<element.name>>, whose molar mass is <<element.mass>> g/mol.
    variables:
      grams: 5.0..80.0 step 0.5
      element:
        - {name: sodium, symbol: Na, mass: 22.99}
        - {name: iron, symbol: Fe, mass: 55.85}
        - {name: cobalt, symbol: Co, mass: 58.93}
        - {name: copper, symbol: Cu, mass: 63.55}
        - {name: tin, symbol: Sn, mass: 118.71}
    parts:
      - {name: symbol, ask: What is the element's symbol?, answer: element.symbol}
      - name: n
        ask: How much of it is there?
        answer: grams / element.mass
        unit: mol
        round: 3 sf
        mistakes: [{answer: grams * element.mass, say: Divide the mass by the molar mass.}]

  - id: si-units
    question: What is the SI unit of <<it.quantity>>?
    variables:
      it:
        - {quantity: force, unit: newton, symbol: N}
        - {quantity: energy, unit: joule, symbol: J}
        - {quantity: power, unit: watt, symbol: W}
        - {quantity: pressure, unit: pascal, symbol: Pa}
        - {quantity: charge, unit: coulomb, symbol: C}
        - {quantity: capacitance, unit: farad, symbol: F}
        - {quantity: frequency, unit: hertz, symbol: Hz}
        - {quantity: inductance, unit: henry, symbol: H}
        - {quantity: magnetic flux, unit: weber, symbol: Wb}
        - {quantity: electric potential, unit: volt, symbol: V}
    answer: it.unit
    accept: [<<it.symbol>>, the <<it.unit>>]

  - id: what-a-unit-measures
    question: What does the <<it.unit>> measure?
    variables:
      it:
        - {quantity: force, unit: newton}
        - {quantity: energy, unit: joule}
        - {quantity: power, unit: watt}
        - {quantity: pressure, unit: pascal}
        - {quantity: charge, unit: coulomb}
        - {quantity: capacitance, unit: farad}
        - {quantity: frequency, unit: hertz}
      wrong: 4 others of it.quantity
    choices: ['<<it.quantity>>', '<<wrong[1]>>', '<<wrong[2]>>', '<<wrong[3]>>', '<<wrong[4]>>']
    answer: it.quantity

  - id: base-units
    question: Which of these is an SI base unit?
    choices: [kelvin, newton, joule, volt, coulomb, litre, watt, pascal]
    answer: kelvin
    show: 5

  - id: two-resistors
    question: |
      The resistors are <<a>> Ω and <<b>> Ω. Find the resistance between the ends.

      ![A circuit](images/<<circuit.file>>)
    variables:
      a: 2..20
      b: 5..60 step 5
      circuit: [{file: circuit-1.png, is_series: 1}, {file: circuit-2.png, is_series: 0}]
    answer: a + b if circuit.is_series else a * b / (a + b)
    unit: Ω
    round: 3 sf
    mistakes:
      - answer: a * b / (a + b) if circuit.is_series else a + b
        say: In series the resistances add. In parallel their inverses do.

  - id: exchange
    question: A pound buys <<rate>> <<money.name>>. What do <<pounds>> pounds buy, to the nearest whole one?
    variables:
      pounds: 20..400 step 5
      money: [{name: euros, usual: 1.15}, {name: dollars, usual: 1.3}, {name: yen, usual: 190}]
      drift: 0.94..1.06
    let: {rate: 'round(money.usual * drift, 2)'}
    answer: pounds * rate
    round: 0
