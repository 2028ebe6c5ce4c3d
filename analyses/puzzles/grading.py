"""Choosing a varied pack that runs from easy to hard."""

from collections import Counter, defaultdict, deque
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from analyses.puzzles.difficulty import demands_of
from analyses.puzzles.model import HARDEST, Puzzle
from analyses.puzzles.temptation import fools_engine

# Some grades hardly arise in some kinds, so the search for the ideal pack ends after so many
# deals or candidates for each puzzle. A small pack gets as many as one of `_SMALLEST_EFFORT` puzzles.
_DEALS_A_PUZZLE = 150
_CANDIDATES_A_PUZZLE = 15
_SMALLEST_EFFORT = 6
_IDEA_BONUS = 3  # fooling the engine outweighs so many repeats of a length or a theme


class _Traits(NamedTuple):
    grade: int
    idle_cards: int
    length: int | None
    themes: tuple[str, ...]
    fools_engine: bool


class GradedChoice:
    """Takes candidates, and shares a pack's places evenly among the grades."""

    def __init__(self, count: int, grades: Sequence[int] = ()) -> None:
        self.count = count
        self._places = _places(count, grades or range(1, HARDEST + 1))
        self._candidates: defaultdict[_Traits, list[Puzzle]] = defaultdict(list)
        self._offered = 0
        self._lean: Counter[int] = Counter()  # by grade, those with no idle card

    def add(self, puzzle: Puzzle, idle_cards: int = 0) -> None:
        fools = fools_engine(puzzle.steps[0])
        traits = _Traits(puzzle.difficulty, idle_cards, puzzle.win_in, puzzle.themes, fools)
        self._candidates[traits].append(puzzle)
        self._offered += 1
        self._lean[puzzle.difficulty] += not idle_cards

    @property
    def settled(self) -> int:
        """The places for which there is an ideal candidate."""
        return (self._lean & self._places).total()

    def is_complete(self, deals: int) -> bool:
        effort = max(deals / _DEALS_A_PUZZLE, self._offered / _CANDIDATES_A_PUZZLE)
        has_looked_enough = effort >= max(self.count, _SMALLEST_EFFORT)
        return self.settled == self.count or (has_looked_enough and self._offered >= self.count)

    def puzzles(self) -> tuple[Puzzle, ...]:
        left = {traits: deque(puzzles) for traits, puzzles in self._candidates.items()}
        places, chosen = self._places.copy(), []
        shown: Counter[int | str | None] = Counter()  # lengths and themes

        def drawbacks(option: tuple[int, _Traits]) -> tuple[float, ...]:
            grade, traits = option
            themes = [shown[name] for name in traits.themes]
            repeats = shown[traits.length] + sum(themes) / max(1, len(themes))
            sameness = repeats - _IDEA_BONUS * traits.fools_engine
            return not traits.themes, abs(traits.grade - grade), traits.idle_cards, sameness

        while left and +places:
            grade, traits = min(((grade, traits) for grade in +places for traits in left), key=drawbacks)
            chosen.append(left[traits].popleft())
            if not left[traits]:
                del left[traits]
            places[grade] -= 1
            shown.update([traits.length, *traits.themes])
        return easiest_first(chosen)


def easiest_first(puzzles: Iterable[Puzzle]) -> tuple[Puzzle, ...]:
    return tuple(sorted(puzzles, key=lambda puzzle: (puzzle.difficulty, demands_of(puzzle.steps).score)))


def _places(count: int, grades: Sequence[int]) -> Counter[int]:
    """What does not divide evenly is spread from the easiest grade to the hardest."""
    each, rest = divmod(count, len(grades))
    last = len(grades) - 1
    extra = [last // 2] if rest == 1 else [round(at * last / (rest - 1)) for at in range(rest)]
    return Counter({grade: each + (at in extra) for at, grade in enumerate(grades)})
