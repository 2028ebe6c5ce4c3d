"""What puzzles are asked for."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from analyses.checks import check_choice, check_whole
from analyses.puzzles.model import HARDEST, KINDS, MOST_MOVES, Kind, Puzzle
from analyses.puzzles.ranges import Numbers, numbers_in
from analyses.puzzles.themes import THEMES
from solver.errors import Red7Error
from solver.game.variant import MATCH_TARGETS, MODES, Mode, Variant


@dataclass(frozen=True, slots=True, kw_only=True)
class Brief:
    """None or () leaves a thing open: any value in a saved pack, and the simplest that fits when mining."""

    kind: Kind | None = None
    moves: tuple[int, ...] = ()  # any of these
    players: int | None = None
    seat: int | None = None  # the solver's, from 1
    mode: Mode | None = None
    themes: tuple[str, ...] = ()  # all of these
    difficulty: tuple[int, ...] = ()  # any of these
    graded: bool = False
    trim: bool = False

    @classmethod
    def of(
        cls,
        moves: Numbers | None,
        difficulty: Numbers | None,
        theme: str | Iterable[str] | None,
        **settings: Any,
    ) -> "Brief":
        """The brief that a user's flags or arguments ask for."""
        return cls(
            moves=numbers_in("moves", moves, MOST_MOVES),
            difficulty=numbers_in("difficulty", difficulty, HARDEST),
            themes=_theme_names(theme),
            **settings,
        )

    def __post_init__(self) -> None:
        for name, choices in (("kind", KINDS), ("mode", MODES)):
            if getattr(self, name) is not None:
                check_choice(name, getattr(self, name), choices)
        if self.players is not None:
            check_whole("players", self.players, 2, max(MATCH_TARGETS))
        if self.seat is not None:
            check_whole("seat", self.seat, 1, self.players or max(MATCH_TARGETS))
        for theme in self.themes:
            check_choice("theme", theme, list(THEMES))

    def admits_length(self, moves: int) -> bool:
        return not self.moves or moves in self.moves

    def admits(self, puzzle: Puzzle) -> bool:
        return (
            self.kind in (None, puzzle.kind)
            and self.admits_length(puzzle.win_in or 1)
            and self.players in (None, puzzle.position.players)
            and self.seat in (None, puzzle.position.turn)
            and self.mode in (None, puzzle.position.variant.mode)
            and (not self.difficulty or puzzle.difficulty in self.difficulty)
            and set(self.themes) <= set(puzzle.themes)
        )

    def players_to_mine(self) -> int:
        return self.players or max(2, self.seat or 0)

    def kind_to_mine(self) -> Kind:
        if "concede" not in self.themes:
            return self.kind or "win"
        if self.kind not in (None, "points") or not self.admits_length(1):
            raise Red7Error("the theme concede is a points puzzle of one move: leave out kind and moves")
        return "points"

    def variant_to_mine(self) -> Variant:
        """The mode asked for, or else the simplest one in which the kind and the themes can arise."""
        needs = {f"the theme {name}": THEMES[name].modes for name in self.themes}
        if self.kind == "points":
            needs["a points puzzle"] = tuple(mode for mode in MODES if Variant(mode).scoring)
        for subject, modes in needs.items():
            if self.mode not in (None, *modes):
                raise Red7Error(f"{subject} cannot arise in {self.mode} mode: choose {' or '.join(modes)}")
        fitting = (mode for mode in MODES if all(mode in modes for modes in needs.values()))
        return Variant(self.mode or next(fitting))


def _theme_names(themes: str | Iterable[str] | None) -> tuple[str, ...]:
    """Takes one name or several, with commas between them, in any case, with spaces for hyphens."""
    listed = [themes] if not isinstance(themes, Iterable) or isinstance(themes, str) else themes
    names = [name for text in listed if text is not None for name in str(text).split(",")]
    return tuple(
        "-".join(name.lower().replace("_", " ").replace("color", "colour").split()) for name in names
    )
