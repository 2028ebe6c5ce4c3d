"""How a budget is divided between the stages of an analysis.

A `Portion` is of what is left when its stage begins, so what one stage does not use goes to the next.
Each group is in the order in which its stages run. Changing a number changes the answers under `--nodes`.
"""

from solver.search.budget import Portion

# A quick duel, tried with one search before the general path.
QUICK_DUEL = Portion(0.5)  # the general path must still be able to answer
QUICK_DUEL_NODES = 50_000  # beyond this, the general path's overhead no longer shows

# All hands shown, and nothing left to chance.
RESULT = Portion(0.6)  # win or loss matters most, but the moves need their turn
QUICK_RESULT = Portion(0.97)  # no moves are listed, so only the choice of one is left
MOVE_VALUES = Portion(0.95)  # playouts are cheap: a little ranks the moves left unproved

# All hands shown, and an unknown deck.
TRIAL_SEARCH = Portion(0.15)  # enough to see whether the search can follow every draw
HOPEFUL_SEARCH = Portion(0.93)  # it probably can, so sampling is only a fallback
DECK_SAMPLES = Portion(0.9)  # the remainder tightens the proved bounds
FRACTIONS = Portion(0.9)  # once the bounds are close; the best move and its line are still to come
FRACTION_NODES = 20_000_000  # in all: what the fastest searches enter in a second
CLOSE_LINE_NODES = 5_000_000  # a close answer is not kept waiting for its line

# All hands shown, and three or more seats in.
TIE_PLAYOUTS = Portion(0.5)  # they only order equal moves, and the best line is still to come

# Hidden hands, where the winnable share is the value.
WORLDS = Portion(0.88)  # the shares rank the moves
ONE_STRATEGY = Portion(0.6)  # the remainder is for playouts, or for a quick answer's move

# Hidden hands, where points or draws call for mean values too. Those cost the most, and come last.
WORLDS_BEFORE_MEANS = Portion(0.35)
ONE_STRATEGY_BEFORE_MEANS = Portion(0.2)
QUICK_MEANS = Portion(0.9)  # a move is still to be chosen
EXACT_MEANS = Portion(0.6)  # within the means: a sample must fit if not every world does

# Within the worlds' portion.
PILOT = Portion(0.4)  # its few worlds may be hard, and the only sample there is
LARGER_PILOT = Portion(0.1)  # only sharpens the forecast of what every world would cost
EVERY_WORLD = Portion(0.85)  # the sample can still grow if the forecast was wrong
FORECAST_SLACK = 1.5  # the pilot's time includes starting up, so its forecast may overrun by this factor
TIERS_HEAD_START = Portion(0.3)  # what counting by tiers may use before its pace is judged

# Within one sampled world or deck.
SAMPLE_SEARCH = Portion(0.2)  # settles the easy moves, which then need no playouts
SAMPLE_PLAYOUTS = Portion(0.5)  # before the rest of the search, which would leave them nothing

# Doom.
DOOM_PROOF = Portion(0.8)  # the remainder says how bad it is
FRIENDLY_WORLDS = Portion(0.8)  # within the proof: only trying every world can prove doom
WIN_RATES = Portion(0.25)  # of the whole, and kept back from the start, where all hands are shown

# A tree, where one hard position must not take the whole budget.
TREE_ROOT = Portion(0.5)  # the root's moves, which are read first
TREE_LINE_STEP = Portion(0.08)  # the moves of each later position on the best line
TREE_FIRST_TRY = 4000  # nodes: every position gets a short try before any gets a long one
TREE_TRY_GROWTH = 8  # from one round of tries to the next

# Deep advice. Each is of the whole time.
DEEP_EQUILIBRIUM = Portion(0.7)  # if it is not found by then, the rollouts have the rest
DEEP_PROOFS = Portion(0.9)  # all hands shown and no chance: rollouts would tell nothing
DEEP_PROOFS_WITH_DRAWS = Portion(0.3)
DEEP_PROOFS_WITH_HIDDEN_HANDS = Portion(0.08)  # for wins, and as much again for losses
DEEP_READING = Portion(0.5)  # of the moves so far. Its nodes end it sooner, unless the machine is slow
