// One drawing, on a page of its own size.
#import "common.typ": given, picture

#set page(width: auto, height: auto, margin: 0pt, fill: white)
#picture(given.svg)
