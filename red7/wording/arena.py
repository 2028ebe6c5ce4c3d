"""An arena's results in words."""

from analyses.arena.standings import Arena
from analyses.arena.tally import MARGIN
from red7.wording.numbers import counted, percent


def bot_names(arena: Arena) -> list[str]:
    """Twins are told apart by their place among the bots."""
    names = [bot.name for bot in arena.bots]
    return [f"{name} #{at}" if names.count(name) > 1 else name for at, name in enumerate(names, 1)]


def verdict_words(arena: Arena) -> list[str]:
    """A sentence for each pair, if the run was to stop once they were decided."""
    names, unit = bot_names(arena), "matches" if arena.match else "rounds"
    sentences = {
        "ahead": "Decided: {0} wins more {unit} than {1}.",
        "behind": "Decided: {1} wins more {unit} than {0}.",
        "level": "Decided: {0} and {1} are level, with shares less than {margin:.0%} apart.",
        None: "Not decided: {0} against {1} needs more deals.",
    }
    return [
        sentences[pair.verdict].format(*(names[bot] for bot in pair.bots), unit=unit, margin=MARGIN)
        for pair in arena.differences
        if arena.decided is not None
    ]


def method_words(arena: Arena) -> str:
    played = f"Each deal {'began a match' if arena.match else 'was played'} in every seating"
    parts = [f"{played}: {counted(arena.rounds, 'round')} in all."]
    parts.append(f"An even share is {percent(1 / arena.dealer.players)}.")
    if arena.decided is not None:
        parts.append("The intervals allow for stopping at any deal.")
    if arena.interrupted or arena.fault:
        parts.append("Interrupted." if arena.interrupted else "A fault ended the run.")
    return " ".join(parts)
