"""The sentence of each note on what an answer leaves out. Reasons get their words here too."""

from analyses.notes import Note
from analyses.reasons.model import Reason

_MORE_BUDGET = "the budget ran out (raise --time or --nodes)"

Note.sentences = {
    # Of a solution:
    "moves-not-listed": "There are more than {count:,} legal moves, so they are not listed.",
    "moves-not-searched": "The time ended before all {count:,} legal moves were taken up.",
    "line-unfinished": "The budget ran out before the end of the best line.",
    "decks-sampled": "Means are estimated over sampled deck orders, which lets both sides foresee the draws.",
    "samples-unsettled": "{count:,} of {total:,} sampled values ran out of budget. The estimates take random "
    "playouts for those, and the intervals allow for their worst and best.",
    # Of a tree:
    "one-world": "Hands are hidden in {position}. This is one world of it, chosen by seed {seed} "
    "and solved with all hands shown; it says nothing of the other worlds.",
    "cut-by-depth": "Cut at {count:,} of the nodes: the depth limit was reached (raise --depth).",
    "cut-by-max-nodes": "Cut at {count:,} of the nodes: the node limit was reached (raise --max-nodes).",
    "cut-by-budget": "Cut at {count:,} of the nodes: " + _MORE_BUDGET + ".",
    "proof-incomplete": "The proof is incomplete, and verify will reject it.",
    "only-bounds": "No value at {count:,} of the nodes, only bounds: " + _MORE_BUDGET + ".",
    "line-estimated": "The best line is only an estimate at {count} of its moves.",
    "best-estimated": "The best line is only an estimate at {count} of its moves; "
    "there the tree keeps every move that may be best.",
    # Why there are fewer puzzles or deals than were asked for:
    "mining-ended": "found {count:,} of {wanted:,} puzzles in {deals:,} deals, then {cause}",
    "interrupted": "the search was interrupted",
    "no-new-puzzle": "{seconds:g} s passed without a new one",
    "out-of-budget": "the budget ran out",
    "few-fit": "found {count:,} of the {offered:,} in {source} to fit",
    "no-thrown-win": "found no thrown win in {source}",
    "positions-unsettled": "left out {count:,} of the positions, which the budget did not settle: "
    "raise the time or the nodes",
    "no-fair-deal": "none of the last {count:,} deals was fair: widen the band",
}


def _reason_sentence(reason: Reason) -> str:
    from red7.wording.reasons import sentence  # `import red7` does not wait for it

    return sentence(reason)


Reason.wording = _reason_sentence
