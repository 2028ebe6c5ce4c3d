"""The picture of a survey, drawn with matplotlib, which is an extra."""

import io
from collections.abc import Mapping, Sequence
from pathlib import Path
from textwrap import fill
from typing import Any

from analyses.extras import require
from analyses.files import check_writable, write_atomically
from analyses.survey.rows import SEAT_NAMES
from analyses.survey.summary import Share, Survey
from red7.wording.surveys import compared_shares, survey_title, versus_title
from solver.errors import Red7Error, quote_path

_SUFFIXES = (".png", ".svg", ".pdf")


def check_plot(path: Path) -> None:
    """Raise now what would stop the plot from being saved after the survey."""
    if path.suffix.lower() not in _SUFFIXES:
        raise Red7Error(f"cannot plot to {quote_path(path)}: end its name with .png, .svg or .pdf")
    require("matplotlib", "a plot", "matplotlib")
    check_writable(path)


def save_plot(survey: Survey, path: Path) -> None:
    from matplotlib.figure import Figure

    figure = Figure(figsize=(11, 11 if survey.versus else 7.5), layout="constrained")
    figure.suptitle(fill(survey_title(survey), 110) + "\nWhiskers are 95% intervals.")
    lengths = survey.lengths()
    mosaic = [["seats", "lengths" if lengths else "seats"], ["cards", "cards"]]
    panels = figure.subplot_mosaic(mosaic + [["versus", "versus"]] * bool(survey.versus))
    series = {"wins": "forces the win", "doomed": "is doomed"}
    if survey.settings.player:
        series["playout_wins"] = f"wins {survey.settings.player.policy} playouts"

    shares = survey.shares()
    seats = SEAT_NAMES[: len(survey.wins)]
    _draw_shares(panels["seats"], "By seat", seats, {label: shares[name] for name, label in series.items()})
    by_card = [tally.shares() for tally in survey.by_card]
    starters = {label: [each[name][0] for each in by_card] for name, label in series.items()}
    cards = [tally.card for tally in survey.by_card]
    _draw_shares(panels["cards"], "The starter, by starting card", cards, starters)
    panels["cards"].tick_params(axis="x", labelsize=8)
    if lengths:
        _draw_lengths(panels["lengths"], survey)
    if survey.versus:
        _draw_differences(panels["versus"], survey)

    picture = io.BytesIO()
    figure.savefig(picture, format=path.suffix.lower()[1:], dpi=120)
    write_atomically(path, picture.getvalue())


def _draw_shares(axes: Any, title: str, ticks: Sequence[str], series: Mapping[str, Sequence[Share]]) -> None:
    width = 0.8 / len(series)
    for at, (label, shares) in enumerate(series.items()):
        below = [100 * max(0, share.share - share.interval[0]) for share in shares]
        above = [100 * max(0, share.interval[1] - share.share) for share in shares]
        places = [place - 0.4 + width * (at + 0.5) for place in range(len(ticks))]
        heights = [100 * share.share for share in shares]
        axes.bar(places, heights, width, yerr=[below, above], label=label, error_kw={"linewidth": 0.6})
    axes.set_xticks(range(len(ticks)), ticks)
    axes.set(title=title, ylabel="% of deals")
    axes.margins(x=0.01, y=0.2)
    axes.set_ylim(bottom=0)
    axes.legend(ncols=len(series), loc="upper center", fontsize=8)


def _draw_lengths(axes: Any, survey: Survey) -> None:
    for name, lengths in survey.lengths().items():
        turns = [turns for turns, _ in lengths.counts]
        percents = [100 * deals / lengths.deals for _, deals in lengths.counts]
        label, colour = ("best play", "C0") if name == "length" else ("playouts", "C2")
        axes.plot(turns, percents, "o-", color=colour, label=label)
    axes.set(title="Length", xlabel="turns", ylabel="% of deals", ylim=(0, None))
    axes.locator_params(axis="x", integer=True)
    axes.legend(fontsize=8)


def _draw_differences(axes: Any, survey: Survey) -> None:
    compared = list(compared_shares(survey))
    for place, (_, _, _, difference) in enumerate(compared):
        axes.plot([100 * limit for limit in difference.interval or ()], [place, place], color="C0")
        axes.plot(100 * difference.value, place, "o", color="C0")
    axes.axvline(0, color="grey", linewidth=0.6)
    axes.set_yticks(range(len(compared)), [share.label for share in compared], fontsize=8)
    axes.invert_yaxis()
    axes.set(title=versus_title(survey), xlabel="change in percentage points, with its paired interval")
