"""Draws each file's time against a peer's, as SVG."""

from collections.abc import Iterator, Mapping, Sequence
from html import escape
from math import log10

SIDE, MARGIN = 220, 50
LABELS = ("10 µs", "100 µs", "1 ms", "10 ms", "100 ms")
Times = Sequence[tuple[float, float]]
"""For each file, the peer's microseconds and ours."""


def place(microseconds: float) -> float:
    return min(max((log10(microseconds) - 1) / (len(LABELS) - 1), 0), 1) * SIDE


def draw_panel(title: str, times: Times) -> Iterator[str]:
    yield f'<text x="{SIDE / 2}" y="-12" text-anchor="middle" font-weight="bold">{escape(title)}</text>'
    for decade, label in enumerate(LABELS, 1):
        at = place(10**decade)
        yield f'<path d="M{at} 0V{SIDE}M0 {at}H{SIDE}" stroke="#ddd"/>'
        yield f'<text x="{at}" y="{SIDE + 14}" text-anchor="middle">{label}</text>'
        yield f'<text x="-4" y="{SIDE - at + 3}" text-anchor="end">{label}</text>'
    yield f'<text x="{SIDE / 2}" y="{SIDE + 32}" text-anchor="middle">across: the peer; up: shader-opt</text>'
    yield f'<path d="M0 {SIDE}L{SIDE} 0" stroke="#888"/>'
    dots = "".join(sorted({f"M{place(theirs):.0f} {SIDE - place(ours):.0f}h0" for theirs, ours in times}))
    yield f'<path d="{dots}" stroke="#1f6fb2" stroke-opacity=".7" stroke-width="2.5" stroke-linecap="round"/>'


def draw(panels: Mapping[str, Times]) -> str:
    step = SIDE + MARGIN + 30
    lines = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{step * len(panels)}" height="{step}"'
        ' font-family="sans-serif" font-size="10">',
        '<rect width="100%" height="100%" fill="white"/>',
    ]
    for index, (title, times) in enumerate(panels.items()):
        lines += [f'<g transform="translate({index * step + MARGIN} 30)">', *draw_panel(title, times), "</g>"]
    return "\n".join([*lines, "</svg>\n"])
