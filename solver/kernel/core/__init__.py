"""What every search stands on: words, strengths, the table, the memo and the meter."""
