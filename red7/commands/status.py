"""Exit statuses besides 0."""

CHECK_FAILED = 1
BAD_INPUT = 2
INTERRUPTED = 130
CLOSED_PIPE = 141  # what a shell reports for any filter whose reader has left
