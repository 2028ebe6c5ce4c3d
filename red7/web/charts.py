"""The coach's two charts, as SVG. `static/shared/charts.css` colours them."""

from html import escape

from analyses.coach.report import Coaching
from red7.wording import coach as wording

_WIDTH = 340
_PLOT_LEFT, _PLOT_TOP, _PLOT_HEIGHT = 8, 16, 110
_LABEL_WIDTH, _BAR_HEIGHT, _BAR_STEP, _FIGURE_WIDTH = 140, 16, 24, 38


def trend_chart(found: Coaching) -> str:
    """A column for each stretch of rounds, with its interval. Empty for a single stretch."""
    if len(found.stretches) < 2:
        return ""
    top = max([0.01, *(each.interval[1] for each in found.stretches if each.interval)])
    step, floor = (_WIDTH - 2 * _PLOT_LEFT) / len(found.stretches), _PLOT_TOP + _PLOT_HEIGHT

    def height(loss: float) -> float:
        return _PLOT_HEIGHT * loss / top

    parts = [f'<path class="axis" d="M0 {floor}H{_WIDTH}"/>']
    for at, stretch in enumerate(found.stretches):
        middle = _PLOT_LEFT + (at + 0.5) * step
        parts.append(_text(middle, floor + 14, f"{stretch.last:,}", "middle"))
        if stretch.loss is not None and stretch.interval:
            low, high = (floor - height(limit) for limit in stretch.interval)
            parts += [
                _bar(middle - 0.35 * step, floor - height(stretch.loss), 0.7 * step, height(stretch.loss)),
                f'<path class="whisker" d="M{middle:.1f} {low:.1f}V{high:.1f}"/>',
                _text(middle, high - 4, f"{stretch.loss:.1%}", "middle"),
            ]
    parts.append(_text(_WIDTH / 2, floor + 30, wording.TREND_AXIS, "middle"))
    label = "; ".join(": ".join(wording.stretch_row(each)[:2]) for each in found.stretches)
    return _chart(parts, floor + 36, f"{wording.TREND_AXIS}. {label}")


def cost_chart(found: Coaching) -> str:
    """A bar for what each habit cost, then for the other losses and for luck."""
    rows = wording.cost_rows(found)
    longest = max(0.1, *(abs(amount) for _, amount in rows))
    parts = []
    for at, (name, amount) in enumerate(rows):
        y, length = 4 + at * _BAR_STEP, (_WIDTH - _LABEL_WIDTH - _FIGURE_WIDTH) * abs(amount) / longest
        parts += [
            _text(_LABEL_WIDTH - 6, y + 12, name, "end"),
            _bar(_LABEL_WIDTH, y, length, _BAR_HEIGHT, "gain" if amount > 0 else "cost"),
            _text(_LABEL_WIDTH + length + 4, y + 12, f"{amount:+,.1f}", "start"),
        ]
    label = "; ".join(f"{name} {amount:+.1f} rounds" for name, amount in rows)
    return _chart(parts, 4 + len(rows) * _BAR_STEP, label)


def _chart(parts: list[str], height: float, label: str) -> str:
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" class="chart" viewBox="0 0 {_WIDTH} {height}" role="img" '
        f'aria-label="{escape(label)}">{"".join(parts)}</svg>'
    )


def _bar(x: float, y: float, width: float, height: float, kind: str = "bar") -> str:
    return f'<rect class="{kind}" x="{x:.1f}" y="{y:.1f}" width="{width:.1f}" height="{height:.1f}" rx="2"/>'


def _text(x: float, y: float, words: str, anchor: str) -> str:
    return f'<text x="{x:.1f}" y="{y:.1f}" text-anchor="{anchor}">{escape(words)}</text>'
