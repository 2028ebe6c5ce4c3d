"""Builds the board as a static site. `website/build` runs it, under the Python that Pyodide matches."""
