// The layout of sheets, keys, mark schemes and reports. Python passes the data as JSON.
#import "blocks.typ"
#import "blocks.typ": hairline

#let data = json(bytes(sys.inputs.data))
#let line-height = 8mm
#let faint = luma(90)
#let blank(width) = box(width: width, stroke: (bottom: hairline), outset: (bottom: 2pt))

#let room(lines) = block(height: lines * 6.5mm)
#let ruled(lines) = pad(top: -0.5em, for _ in range(lines) {
  block(width: 100%, height: line-height, spacing: 0pt, stroke: (bottom: hairline + luma(110)))
})
#let answer-line(label) = pad(top: 0.8em, bottom: 0.2em, align(right)[#label: #blank(5.5cm)])

#let ending = pad(top: 1.5em, align(center, strong[End of paper]))

#let options(choices, takes-one) = grid(
  columns: (auto, auto, 1fr),
  column-gutter: 0.6em,
  row-gutter: 0.8em,
  ..choices
    .enumerate(start: 1)
    .map(((at, choice)) => (
      move(dy: -0.08em, box(width: 0.8em, height: 0.8em, stroke: 0.5pt, radius: if takes-one { 50% } else { 0pt })),
      numbering("a)", at),
      choice,
    ))
    .flatten(),
)

// Ruled by hand, because laying out every empty cell of a table takes longer than the rest of a sheet.
#let boxes(rows, columns) = context {
  let label(name) = text(10pt, name)
  let unnamed = columns.first() == ""
  let least = if unnamed { 8mm } else { calc.min(16mm, 12cm / columns.len()) }
  let widths = columns.map(name => calc.max(least, ..name.split().map(it => measure(label(it)).width + 6pt)))
  let height = if unnamed { 6.5mm } else { 7.5mm }
  let count = calc.max(1, rows.len())
  let (across, down) = (widths.sum(), count * height)
  // Where the student writes the names, faint lines run on into the margins.
  let (side, top) = if unnamed { (2cm, height) } else { (0pt, 0pt) }
  let rule(start, end, stroke) = place(line(start: start, end: end, stroke: stroke))
  let ruling = box(width: across, height: down, {
    for x in widths.fold((0pt,), (edges, width) => (..edges, edges.last() + width)) {
      if unnamed { rule((x, -top), (x, 0pt), hairline + luma(150)) }
      rule((x, 0pt), (x, down), 0.5pt)
    }
    for y in range(count + 1).map(row => row * height) {
      if unnamed { rule((-side, y), (0pt, y), hairline + luma(150)) }
      rule((0pt, y), (across, y), 0.5pt)
    }
  })
  let names = rows.map(name => box(height: height, inset: (right: 4pt), align(horizon, label(name))))
  block(breakable: false, inset: (left: side, top: top), if unnamed { ruling } else {
    grid(
      columns: (auto, ..widths),
      row-gutter: 5pt,
      align: center + bottom,
      [], ..columns.map(label),
      align(right, stack(..names)), grid.cell(colspan: columns.len(), align: left, ruling),
    )
  })
}

#let scope = dictionary(blocks) + (
  room: room,
  ruled: ruled,
  answer-line: answer-line,
  options: options,
  boxes: boxes,
  ending: ending,
) + if data.dense {
  (figures: (..given) => blocks.fitted(blocks.figures(..given)), plotted: svg => blocks.fitted(blocks.plotted(svg)))
}

// On a sheet each part sticks to the next. So a question moves to a new page whole, and is split only if no page holds it.
#let section(it) = {
  if it.above != "" { block(sticky: true, above: 2em, below: 0pt, text(1.25em, weight: "bold", smallcaps(it.above))) }
  block(sticky: true, above: if data.dense or it.above != "" { 1.2em } else { 1.9em }, below: 0.8em, {
    text(1.05em, weight: "bold", it.heading)
    h(1fr)
    if it.code != "" {
      text(8pt, fill: faint)[Code #text(7.5pt, font: "DejaVu Sans Mono", it.code)] + h(1.5em)
    }
    if it.marks != "" { "[" + it.marks + "]" }
  })
  for (at, (code, tall)) in it.parts.enumerate(start: 1) {
    let sticky = (data.total > 0 or at == 1) and at < it.parts.len()
    block(width: 100%, sticky: sticky, breakable: tall, eval(code, scope: scope))
  }
}

#let opening(it) = {
  grid(
    columns: (1fr, auto),
    column-gutter: 1em,
    align: bottom,
    text(17pt, weight: "bold", it.title), text(12pt, it.subtitle),
  )
  if it.total > 0 {
    let name = if it.student == "" { blank(1fr) } else { strong(it.student) + h(1fr) }
    block(above: 2.2em)[Name: #name #h(1em) Date: #blank(3cm) #h(1em) Marks: #blank(1.2cm) / #it.total]
  }
  for paragraph in it.rubric { block(above: 1em, paragraph) }
  block(above: 1em, below: 0.7em, line(length: 100%, stroke: 0.8pt))
  if it.sections.any(section => section.code != "") {
    text(8.5pt, fill: faint)[To open a problem again, with its steps: `flashquiz practice --code CODE`]
  }
}

#set document(title: data.title)
#set page(
  paper: data.paper,
  margin: if data.dense { (x: 1.3cm, top: 1.6cm, bottom: 1.8cm) } else { (x: 2cm, top: 2cm, bottom: 2.2cm) },
  header: align(right, text(9pt, data.student)),
  footer: context text(8pt, fill: faint)[#data.stamp #h(1fr) Page #counter(page).display("1 of 1", both: true)],
)
#set text(if data.total > 0 { 11pt } else { 9.5pt }, font: blocks.fonts, lang: "en")
#set par(spacing: 0.95em)
#show: blocks.curly-quotes

#block(width: 100%, sticky: true, opening(data))
#let body = data.sections.map(section).join()
#if data.dense {
  set par(spacing: 0.7em, leading: 0.5em)
  columns(2, gutter: 0.8cm, text(data.dense-size * 1pt, body))
} else { body }
