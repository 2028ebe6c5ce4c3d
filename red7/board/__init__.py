"""The board: its routes, its page and its store. Of the commands, only `serve` imports it."""
