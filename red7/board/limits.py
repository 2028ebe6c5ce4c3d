"""What one request may cost. docs/board.md states these."""

MOST_BODY_BYTES = 65_536
MOST_RECORD_BYTES = 2**20  # in the page's Review
MOST_IMPORT_BYTES = 2**26
BODY_SECONDS = 10.0  # for the whole body to arrive
MOST_CONNECTIONS = 256
IDLE_SECONDS = 5.0  # for a connection to bring the head of its next request

MOST_SECONDS = 60
# A search with no time limit of its own, or with one for each move, is stopped after this long.
DEADLINE_SECONDS = MOST_SECONDS + 5
MOST_NODES = 10**10
MOST_SAMPLES = 10**6
MOST_MEMORY_MB = 512
MOST_JOBS = 8
MOST_ROUNDS_REVIEWED = 20
MOST_SEED = 2**53 - 1  # JavaScript holds no larger whole number exactly

# At once, and how long one more waits for a place. The wait lets a search that was just stopped wind up.
MOST_SEARCHES, SEARCH_PATIENCE_SECONDS = 4, 0.25
MOST_QUICK_ANSWERS, QUICK_PATIENCE_SECONDS = 4, 2.0
