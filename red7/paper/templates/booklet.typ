// The content comes from booklet.py.
#import "common.typ": breakable-title, faint, given, hairline, paper, picture, sans

#show: paper
#show heading.where(level: 1): set text(size: 18pt)
#show heading.where(level: 1): set block(below: 14pt)

#let unit = 0.78pt // of a drawing, where there is room
#let widest-beside-text = 560 // units

#let grade(puzzle) = {
  set text(font: sans, size: 8pt, fill: faint)
  for level in range(given.hardest) {
    box(circle(radius: 2.8pt, stroke: 0.6pt, fill: if level < puzzle.difficulty { black }))
    h(2.5pt)
  }
  h(3pt)
  puzzle.grade
}

#let question(number, puzzle) = block(breakable: false, width: 100%, stroke: (top: hairline), below: 6pt, {
  let words = pad(top: 12pt, {
    show heading: set text(size: 13pt)
    heading(level: 2)[#number. #puzzle.task]
    block(above: 9pt, grade(puzzle))
    block(above: 10pt, puzzle.instructions)
  })
  let diagram = layout(room => picture(puzzle.svg, width: calc.min(room.width, puzzle.width * unit)))
  if puzzle.width <= widest-beside-text {
    grid(columns: (120pt, 1fr), column-gutter: 6pt, words, diagram)
  } else {
    stack(words, pad(left: -12pt, diagram))
  }
})

#let answer(number, puzzle) = block(below: 18pt, {
  show heading: set text(size: 11pt)
  heading(level: 2)[#number. #puzzle.task]
  block(above: 8pt, below: 8pt, breakable: false, sticky: true, {
    set text(font: sans, size: 9.5pt)
    puzzle.line.map(each => box(if each.is_yours { strong(each.move) } else { each.move })).join(h(0.8em, weak: true))
  })
  set par(spacing: 0.95em)
  for (at, paragraph) in puzzle.explanation.enumerate(start: 1) {
    let has_themes_next = at == puzzle.explanation.len() and puzzle.themes != ()
    block(spacing: 0.95em, breakable: false, sticky: has_themes_next, paragraph)
  }
  if puzzle.themes != () {
    par(emph[#if puzzle.themes.len() == 1 [Theme:] else [Themes:] #puzzle.themes.join(", ").])
  }
})

#page(footer: none, {
  v(1fr)
  align(center, {
    show title: set text(size: if given.title.clusters().len() > 60 { 20pt } else { 32pt })
    title(breakable-title())
    block(above: 18pt, text(size: 14pt, fill: faint, given.subtitle))
  })
  v(1fr)
  grid(
    columns: (1fr,) * given.rules.len(), align: center, column-gutter: 6pt, row-gutter: 7pt,
    ..given.rules.map(rule => picture(rule.svg, width: 44pt)),
    ..given.rules.map(rule => text(font: sans, size: 9pt, strong(rule.colour))),
    ..given.rules.map(rule => text(size: 9.5pt, rule.name)),
  )
  v(1fr)
  heading[How to read this booklet]
  for (name, words) in given.guide { par[#strong[#name.] #words] }
  v(1fr)
})

= Puzzles
#for (at, puzzle) in given.puzzles.enumerate() { question(at + 1, puzzle) }

#set page(columns: 2)
#set columns(gutter: 22pt)
#set text(size: 10.5pt)
#place(top, scope: "parent", float: true, clearance: 18pt)[
  = Solutions
  Each begins with the main line, in which your moves are in bold.
]
#for (at, puzzle) in given.puzzles.enumerate() { answer(at + 1, puzzle) }

#if given.themes != () {
  block(sticky: true, above: 24pt, below: 1em, {
    show heading: set text(size: 14pt)
    heading[Themes]
    given.themes_note
  })
  for (name, definition) in given.themes { par[#strong[#name:] #definition] }
}
