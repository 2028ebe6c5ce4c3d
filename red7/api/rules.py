"""`red7.rules`"""

from dataclasses import dataclass
from typing import Any

from red7.wording.rules import TOPICS, Topic


@dataclass(frozen=True, slots=True)
class Rules:
    """The rules and the notation in brief. `str()` gives them as plain text."""

    topics: tuple[Topic, ...]

    def to_json(self) -> dict[str, Any]:
        """The object that `red7-solve rules --json` prints."""
        return {
            "topics": [
                {"title": topic.title, "text": topic.text, "entries": dict(topic.entries)}
                for topic in self.topics
            ]
        }

    def __str__(self) -> str:
        from red7.terminal.console import Look, rendered
        from red7.terminal.rules import rules_card

        return rendered(*rules_card(self.topics), look=Look(width=100))


def rules() -> Rules:
    """The rules of Red7 and the notation of positions and moves."""
    return Rules(TOPICS)
