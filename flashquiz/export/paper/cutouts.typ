// Cards to cut out: a page of fronts, then a page of backs with each row reversed. Python passes the data as JSON.
#import "blocks.typ"

#let data = json(bytes(sys.inputs.data))
#let (across, down) = (2, 4)
#let sizes = (12pt, 11pt, 10pt, 9pt, 8pt, 7pt, 6pt)

// Sets a face in the largest type that fits.
#let face(code, caption, note: "[]") = layout(size => {
  let picture(path) = box(image(path, width: 12em, height: 7em, fit: "contain"))
  let (main, aside) = (code, note).map(it => eval(it, scope: dictionary(blocks) + (picture: picture)))
  let body = main + if aside != [] { block(above: 1.4em, text(0.8em, aside)) }
  let sized(points) = block(text(points, body))
  let fitting = sizes.find(points => measure(sized(points), width: size.width).height <= size.height - 8mm)
  if fitting == none { panic("it is too long for a cut-out card. Shorten it, or leave it out with --tag") }
  block(width: 100%, height: size.height, {
    align(center + horizon, block(align(left, sized(fitting))))
    place(bottom + right, text(6.5pt, fill: luma(90), caption))
  })
})

#let side(faces, stroke) = page(grid(
  columns: (1fr,) * across,
  rows: (1fr,) * down,
  inset: (x: 6mm, y: 4mm),
  stroke: stroke,
  ..faces,
))

#set document(title: "Flashcards")
#set page(paper: data.paper, margin: 1cm)
#set text(font: blocks.fonts, lang: "en")
#set par(spacing: 0.9em)
#show: blocks.curly-quotes
#show math.frac: math.display  // a card has room for full-sized fractions

#for cards in data.cards.chunks(across * down) {
  let spare = ([],) * (across * down - cards.len())
  let backs = cards.map(card => face(card.back, card.number, note: card.note)) + spare
  side(cards.map(card => face(card.front, card.number)) + spare, (thickness: 0.4pt, dash: "dashed"))
  // The backs have no lines, as a printer seldom aligns its two sides exactly.
  side(backs.chunks(across).map(row => row.rev()).flatten(), none)
}
