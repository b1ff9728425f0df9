"""The rail beside a timeline, like a git graph.

Each row has an SVG of its own, stretched to the row's height, so that text of any length fits
and nothing has to be measured in a browser.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache

from forklore.site.view import Body
from forklore.support.packing import Compact, pack

MOST_LANES = 14  # branches beyond these at one time share a last column, with dots but no lines
_NODE_Y = 22
_FOOT = 99999  # past the bottom of any row
_RADIUS = {"record": 5, "ping": 2.5, "letter": 3.5}

Lane = tuple[int, int]  # its column and its tone


class Step(Compact, frozen=True):
    """What the rail does in one row."""

    through: tuple[Lane, ...] = ()
    node: Lane | None = None
    shape: str = "record"  # or ping, letter, entry or fork
    up: bool = False
    down: tuple[Lane, ...] = ()
    letter: Lane | None = None  # an arrow goes there from the node
    ends: bool = False  # and that lane was kept open only for this

    @property
    def columns(self) -> int:
        lanes = (*self.through, *self.down, self.node or (0, 0), self.letter or (0, 0))
        return max(column for column, _ in lanes) + 1


@dataclass
class Lanes:
    """Hands out columns as branches start, and takes them back as they end."""

    live: dict[str, Lane] = field(default_factory=dict)

    def open(self, branch: str, tone: int) -> None:
        taken = {column for column, _ in self.live.values()}
        free = min(set(range(MOST_LANES + 1)) - taken)
        column = self.live[branch][0] if branch in self.live else free
        if column < MOST_LANES:
            self.live[branch] = (column, tone)

    def others(self, *branches: str) -> tuple[Lane, ...]:
        return tuple(lane for branch, lane in self.live.items() if branch not in branches)


def _pitch(columns: int) -> int:
    return 18 if columns <= 4 else 11 if columns <= 8 else 7


def width(columns: int) -> int:
    return (columns - 1) * _pitch(columns) + 16


@lru_cache(maxsize=4096)
def draw(step: Step, columns: int) -> Body:
    def x(lane: Lane) -> int:
        return 8 + lane[0] * _pitch(columns)

    parts = [_line(lane, f"M{x(lane)} 0V{_FOOT}") for lane in step.through]
    if node := step.node:
        y = 6 if step.shape == "fork" else _NODE_Y
        if step.up:
            parts.append(_line(node, f"M{x(node)} 0V{y}"))
        for lane in step.down:
            curve = f"C{x(node)} {y + 22} {x(lane)} {y + 8} {x(lane)} {y + 32}"
            bend = curve if lane[0] != node[0] else ""
            parts.append(_line(lane, f"M{x(node)} {y}{bend}V{_FOOT}"))
        if (to := step.letter) and step.ends:
            parts.append(_line(to, f"M{x(to)} 0V{y}"))
        if to and to[0] != node[0]:
            side = 1 if to[0] > node[0] else -1
            tip, barb = x(to) - side, -5 * side
            arrow = f"M{x(node)} {y}H{tip}m{barb} -4L{tip} {y}l{barb} 4"
            parts.append(f'<path class="post t{node[1]}" d="{arrow}"/>')
        if step.shape == "entry":
            parts.append(
                f'<path class="diamond t{node[1]}" d="M{x(node)} {y - 6}l6 6l-6 6l-6-6z"/>'
            )
        elif step.shape != "fork":
            radius = _RADIUS[step.shape]
            parts.append(f'<circle class="t{node[1]}" cx="{x(node)}" cy="{y}" r="{radius}"/>')
    svg = f'<svg class="rail" width="{width(columns)}" aria-hidden="true">{"".join(parts)}</svg>'
    return Body(pack(svg))


def _line(lane: Lane, path: str) -> str:
    return f'<path class="t{lane[1]}" d="{path}"/>'


def miniature(runs: Sequence[tuple[int, int, int | None, int]], length: int) -> Body:
    """A session's shape, left to right. A run is (start, end, the run it leaves, its tone)."""
    rows = min(len(runs), MOST_LANES)
    pitch = min(12, 48 // max(1, rows - 1))
    top = 28 - (rows - 1) * pitch // 2
    parts = []
    for n, (start, end, leaves, tone) in reversed(list(enumerate(runs[:rows]))):
        left, right = (8 + 104 * at // max(1, length - 1) for at in (start, end))
        y = top + n * pitch
        path = f"M{left} {y}"
        if leaves is not None:
            y0, right = top + leaves * pitch, max(right, left + 12)
            path = f"M{left} {y0}C{left + 8} {y0} {left + 4} {y} {left + 12} {y}"
        parts.append(f'<path class="t{tone}" d="{path}H{right}"/>')
        parts.append(f'<circle class="t{tone}" cx="{right}" cy="{y}" r="3"/>')
    svg = f'<svg class="shape" viewBox="0 0 132 56" aria-hidden="true">{"".join(parts)}</svg>'
    return Body(pack(svg))
