"""Booklets, sheets and diagrams to print. Typst lays out the PDFs, from `templates`."""
