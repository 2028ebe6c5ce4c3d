// A title alone, to learn whether the fonts can show it. PDF/A wants a date, and any will do.
#import "common.typ": given, sans

#set document(date: datetime(year: 2000, month: 1, day: 1))
#text(font: sans, weight: "bold", given.title)
