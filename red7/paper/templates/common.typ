// What every document shares: its content, its type and its pictures.

#let given = json(bytes(sys.inputs.content))
#let faint = rgb("#55555f")
#let hairline = 0.5pt + rgb("#b4b4bc")
// The last comes with Typst, so a computer with no fonts can print too.
#let sans = ("Helvetica", "Arial", "Liberation Sans", "Arimo", "DejaVu Sans", "Libertinus Serif")

// A drawing's text falls back on the font around it.
#let picture(svg, ..settings) = {
  set text(font: sans)
  image(bytes(svg), format: "svg", ..settings)
}

// A word too long for a line of the title would run off the page.
#let breakable-title() = given.title.replace(regex("[A-Za-z0-9_]{20,}"), found => {
  found.text.clusters().chunks(10).map(array.join).join("\u{200b}")
})

#let paper(margin: 20mm, body) = {
  set document(title: given.title, date: none)
  set text(font: "Libertinus Serif", size: 11pt, lang: "en")
  set page(paper: "a4", margin: margin, footer: context {
    set text(font: sans, size: 8pt, fill: faint)
    grid(columns: (1fr, auto), column-gutter: 2em, breakable-title(), counter(page).display())
  })
  show heading: set text(font: sans)
  show title: set text(font: sans)
  body
}
