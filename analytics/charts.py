"""The shapes of charts, in a box 100 wide and 100 high that the page stretches."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from html import escape
from typing import Any

from django.utils.safestring import SafeString, mark_safe

Values = Sequence[float | None]
Format = Callable[[float], str]

count: Format = "{:,.0f}".format
percent: Format = "{:.0%}".format
decimal: Format = "{:.2f}".format
dollars: Format = "${:,.2f}".format


def duration(ms: float) -> str:
    return f"{ms:.0f} ms" if ms < 1000 else f"{ms / 1000:.1f} s"


def shown(value: float | None, format: Format) -> str:
    return "–" if value is None else format(value)


@dataclass(frozen=True)
class Chart:
    title: str
    labels: Sequence[str]
    series: Mapping[str, Values]
    format: Format = count
    stacked: bool = False
    """Columns, one on another. Otherwise lines."""
    ceiling: float = 0

    @cached_property
    def top(self) -> float:
        points = zip(*self.series.values(), strict=True)
        heights = [[value or 0 for value in point] for point in points]
        highest = max((sum(point) if self.stacked else max(point) for point in heights), default=0)
        if self.ceiling or not highest:
            return self.ceiling or 2
        step = 2 * 10 ** math.floor(math.log10(highest / 2))
        return max(math.ceil(highest / step) * step, 2 if self.format is count else 0.02)

    @property
    def is_empty(self) -> bool:
        return not any(value for values in self.series.values() for value in values)

    @property
    def ticks(self) -> list[str]:
        return [self.format(self.top * share) for share in (1, 0.5, 0)]

    @property
    def width(self) -> float:
        return 100 / len(self.labels)

    @property
    def paths(self) -> list[tuple[str, str]]:
        """Each series' name and SVG path."""
        scale, floors = 100 / self.top, [100.0] * len(self.labels)
        paths = []
        for name, values in self.series.items():
            path = []
            for place, value in enumerate(values):
                if value is None:
                    continue
                x, height, bar = (place + 0.5) * self.width, value * scale, min(self.width * 0.8, 8)
                if self.stacked:
                    path.append(
                        f"M{x - bar / 2:.2f} {floors[place]:.2f}v{-height:.2f}h{bar:.2f}v{height:.2f}z"
                    )
                    floors[place] -= height
                else:  # `h0` draws a point that has no neighbour as a dot
                    joined = place and values[place - 1] is not None
                    path.append(f"{'L' if joined else 'M'}{x:.2f} {100 - height:.2f}h0")
            paths.append((name, "".join(path)))
        return paths

    @property
    def tips(self) -> SafeString:
        """A strip over each point, with what hovering says. A template's loop is too slow for a year."""
        strips = []
        for place, label in enumerate(self.labels):
            lines = (f"\n{name}: {shown(values[place], self.format)}" for name, values in self.series.items())
            box = f'x="{place * self.width:.2f}" width="{self.width:.2f}" height="100"'
            strips.append(f"<rect {box}><title>{escape(label + ''.join(lines))}</title></rect>")
        return mark_safe("".join(strips))


def bars(counts: Mapping[str, float], whole: float) -> list[dict[str, Any]]:
    longest = max(counts.values(), default=0) or 1
    return [
        {"name": name, "count": count(n), "share": percent(n / (whole or 1)), "length": f"{n / longest:.1%}"}
        for name, n in counts.items()
    ]
