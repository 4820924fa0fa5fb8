// How blocks look. typst.py writes calls to these.

#let fonts = ("Libertinus Serif", "New Computer Modern Math", "DejaVu Sans Mono")
#let hairline = 0.4pt
#let gap = box(width: 7em, height: 1.1em, baseline: 0.2em, stroke: (bottom: hairline))

#let curly-quotes(body) = {
  show regex("[\"']"): it => smartquote(double: it.text == "\"")
  show raw: set smartquote(enabled: false)
  show math.equation: set smartquote(enabled: false)
  body
}

// Options, with their lines hanging from their letters.
#let lettered(options) = enum(numbering: at => strong(numbering("a)", at)), ..options)

// Shrinks what is wider than its place.
#let fitted(body) = layout(size => {
  let width = measure(body).width
  if width <= size.width { body } else {
    scale(size.width / width * 100%, reflow: true, box(width: width, body))
  }
})

#let data(columns, cells, labelled, centred) = table(
  columns: columns,
  inset: (x: 0.55em, y: 0.35em),
  align: (x, y) => if centred and not (labelled and x == 0) { center } else { left },
  stroke: none,
  table.header(..cells.slice(0, columns)),
  table.hline(stroke: 0.6pt),
  ..if labelled { (table.vline(x: 1, stroke: 0.6pt),) },
  ..cells.slice(columns),
)

// A table whose cells cannot wrap. Each column is one paragraph, which is far quicker to set.
#let figures(header, columns, labelled) = {
  set text(top-edge: 0.66em)
  set par(leading: 0.7em)
  data(header.len(), header + columns, labelled, true)
}

#let directed(way, body) = block(width: 100%, text(dir: way, align(start, body)))

#let quotation(body) = block(inset: (left: 0.9em, y: 0.25em), stroke: (left: 0.8pt + luma(120)), body)

#let plotted(svg) = block(image(bytes(svg), format: "svg", width: 9cm))

#let picture(path) = context {
  let (width, height) = measure(image(path))
  let factor = calc.min(1, 15cm / width, 7cm / height)
  box(image(path, width: width * factor))
}
