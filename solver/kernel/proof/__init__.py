"""The general yes-or-no search, which hands a table on to a faster search where one applies."""
