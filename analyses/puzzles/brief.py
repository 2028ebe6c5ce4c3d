"""What puzzles are asked for."""

from collections.abc import Iterable
from dataclasses import dataclass

from analyses.checks import check_choice, check_whole
from analyses.puzzles.model import HARDEST, KINDS, MOST_MOVES, Kind, Puzzle
from analyses.puzzles.themes import THEMES
from solver.errors import Red7Error
from solver.game.variant import MATCH_TARGETS, MODES, Mode, Variant


@dataclass(frozen=True, slots=True)
class Brief:
    """None leaves a thing open: any value in a saved pack, and the simplest that fits when mining."""

    kind: Kind | None = None
    moves: int | None = None
    players: int | None = None
    mode: Mode | None = None
    themes: tuple[str, ...] = ()
    difficulty: int | None = None

    def __post_init__(self) -> None:
        for name, choices in (("kind", KINDS), ("mode", MODES)):
            if getattr(self, name) is not None:
                check_choice(name, getattr(self, name), choices)
        limits = {"moves": (1, MOST_MOVES), "players": (2, max(MATCH_TARGETS)), "difficulty": (1, HARDEST)}
        for name, (least, most) in limits.items():
            if getattr(self, name) is not None:
                check_whole(name, getattr(self, name), least, most)
        for theme in self.themes:
            check_choice("theme", theme, list(THEMES))

    def admits(self, puzzle: Puzzle) -> bool:
        return (
            self.kind in (None, puzzle.kind)
            and self.moves in (None, puzzle.win_in or 1)
            and self.players in (None, puzzle.position.players)
            and self.mode in (None, puzzle.position.variant.mode)
            and self.difficulty in (None, puzzle.difficulty)
            and set(self.themes) <= set(puzzle.themes)
        )

    def kind_to_mine(self) -> Kind:
        if "concede" not in self.themes:
            return self.kind or "win"
        if self.kind not in (None, "points") or self.moves not in (None, 1):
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


def theme_names(themes: str | Iterable[str] | None) -> tuple[str, ...]:
    """Takes one name or several, with commas between them, in any case, with spaces for hyphens."""
    listed = [themes] if not isinstance(themes, Iterable) or isinstance(themes, str) else themes
    names = [name for text in listed if text is not None for name in str(text).split(",")]
    return tuple(
        "-".join(name.lower().replace("_", " ").replace("color", "colour").split()) for name in names
    )
