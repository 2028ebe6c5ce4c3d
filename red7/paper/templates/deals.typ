// The content comes from deal_sheet.py.
#import "common.typ": breakable-title, faint, given, hairline, paper, picture, sans

#show: paper.with(margin: (x: 15mm, y: 18mm))

#let card-width = 28pt
#let gap = 2pt
#let faces = given.faces.pairs().map(((card, svg)) => (card, picture(svg, width: card-width))).to-dict()

#let cards(stacked, across: 7) = grid(
  columns: (card-width,) * calc.min(across, stacked.len()), column-gutter: gap, row-gutter: 5pt, align: center,
  ..stacked.map(each => stack(spacing: 3pt, faces.at(each.card), str(each.place))),
)

#let seat(seat) = grid(
  columns: (7 * card-width + 6 * gap, auto), column-gutter: 8pt, row-gutter: 4pt, align: (left, center),
  [#strong(seat.name) #h(4pt) #seat.note], text(fill: faint)[palette],
  cards(seat.hand), cards(seat.palette),
)

#title(breakable-title())
#par(text(fill: faint, given.notes))
#v(4pt)
#enum(..given.steps)
#v(6pt)

#set text(font: sans, size: 8pt)
#show heading: set text(size: 11pt)
#for (at, deal) in given.deals.enumerate() {
  block(breakable: false, width: 100%, stroke: (top: hairline), inset: (top: 8pt), spacing: 10pt, {
    set block(spacing: 7pt)
    grid(
      columns: (auto, 1fr), column-gutter: 14pt, align: (left, right + horizon),
      heading[Deal #(at + 1)], text(font: "DejaVu Sans Mono", size: 6pt, fill: faint, deal.position),
    )
    grid(columns: (auto, auto), column-gutter: 1fr, row-gutter: 7pt, ..deal.seats.map(seat))
    if deal.deck != () { stack(spacing: 4pt, [*Deck* #h(4pt) top first], cards(deal.deck, across: 17)) }
  })
}
