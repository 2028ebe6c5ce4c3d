"""The general yes-or-no search."""
