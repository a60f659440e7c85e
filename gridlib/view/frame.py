"""What the view is handed: tiles on grids, in frames, in a film. And how much a slider holds."""

import sys
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import starmap, zip_longest
from typing import Any, NamedTuple

from gridlib.grid import Cell

INK, PAPER = "#1c1e26", "#ffffff"
ALL_TURNS = range(sys.maxsize)
MAX_CELLS = 4_000_000  # over all frames; more than this would stall a modest laptop's tab
_MARK_COST = 4  # a mark or a line of text takes about as much room as this many cells


class Tile(NamedTuple):
    """One drawing the size of a cell. view/shapes.py draws each shape."""

    shape: str
    colour: str = INK
    label: str = ""  # written on the tile
    meaning: str = ""  # its line in the legend and in alt text; none if blank
    reach: Cell = (0, 0)  # for an arrow: how many rows down and columns right it points


Look = Callable[[Any], Tile]  # gives each value its tile


@dataclass(frozen=True, eq=False)
class Grid:
    """A panel of cells. `look` gives each value its tile, and marks are drawn on top."""

    rows: Any  # a list of lists or an array, which nobody changes afterwards
    look: Look
    marks: Mapping[Cell, Sequence[Tile]] = field(default_factory=dict)
    title: str = ""
    spotlight: bool = False  # fade the cells that are not keys of marks
    numbered: bool = True  # row and column labels

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.rows), len(self.rows[0])

    def values(self) -> list[list[Any]]:
        return list(self.rows.tolist() if hasattr(self.rows, "tolist") else self.rows)


@dataclass(frozen=True)
class Table:
    """A small panel of text. Rows and columns are picked out by their index."""

    header: Sequence[str]
    rows: Sequence[Sequence[object]]
    title: str = ""
    chosen: int | None = None  # the row to highlight
    column: int | None = None  # the column to highlight
    struck: Sequence[int] = ()  # rows that are out of the running


@dataclass(frozen=True)
class Text:
    """Monospace lines, which nobody changes afterwards. With numbers, it is a source listing."""

    lines: Sequence[str]
    title: str = ""
    numbers: Sequence[int | None] = ()  # for the gutter; None leaves a line without one
    current: int | None = None  # the index of the line to highlight and keep in view
    flagged: Sequence[int] = ()  # the indexes of lines that get a quieter mark


Panel = Grid | Table | Text


@dataclass(frozen=True, eq=False)
class Frame:
    caption: str  # what just happened, and why
    panels: Sequence[Panel]  # side by side; the same kinds in every frame of a film
    status: str = ""  # a few words that are always in view, such as the score
    turn: int = 0  # the jump buttons go to where this changes

    @property
    def grid(self) -> Grid:
        """The first panel that is a grid."""
        return next(panel for panel in self.panels if isinstance(panel, Grid))


@dataclass(frozen=True, eq=False)
class Film:
    """Frames made on demand, so that a film too long to show is refused before it is built."""

    title: str
    frames: Callable[[], Iterable[Frame]]
    unit: str = "turn"  # what Frame.turn counts
    start: int = 0  # the frame to open at; negative counts from the end
    poster: int = 0  # the frame for a still: early, so that it spoils no question
    live: bool = False  # a game in progress: only its last frame takes clicks
    # For each label, such as "call", the frames where one begins. They replace the turn buttons.
    jumps: Mapping[str, Sequence[int]] = field(default_factory=dict)
    # Unless it is None, each grid gets a checkbox, and the panels in these slots start hidden.
    hidden: Collection[int] | None = None
    why: Mapping[str, Any] | None = None  # of a trace: what web/why.js answers from
    beside: Sequence[int] = ()  # the slots of a second run's panels

    def _film_(self, turns: range) -> "Film":
        return replace(self, frames=lambda: (f for f in self.frames() if f.turn in turns))

    def shown(self, frame: Frame) -> Frame:
        """The frame without the panels that start hidden."""
        hidden = self.hidden or ()
        panels = [panel for slot, panel in enumerate(frame.panels) if slot not in hidden]
        return replace(frame, panels=panels)


class TooLarge(ValueError):
    def __init__(self, call: str, part: range) -> None:
        super().__init__(
            f"this is too large for a browser: the limit is {MAX_CELLS:,} cells over all the "
            f"frames. Take a part, as in {call}(..., turns={part}), or use a smaller board."
        )


def within_limit(frames: Iterable[Frame], call: str = "replay") -> Iterator[Frame]:
    """The frames, until they pass the limit. Then an error says how to `call` for a part."""
    first, cells = None, 0
    previous: Sequence[Panel] = ()
    for frame in frames:
        first = frame.turn if first is None else first
        cells += sum(starmap(_cost, zip_longest(frame.panels, previous)))
        if cells > MAX_CELLS:
            turns = (frame.turn - first) * 9 // 10  # with room for a comparison's other marks
            raise TooLarge(call, range(first, first + max(turns, 1)))
        previous = frame.panels
        yield frame


def fitting(frames: Iterable[Frame]) -> Iterator[Frame]:
    """The first frames, as many as the limit allows."""
    with suppress(TooLarge):
        yield from within_limit(frames)


def _cost(panel: Panel, previous: Panel | None) -> int:
    """What a panel adds to the message, which holds nothing twice in a row."""
    if isinstance(panel, Grid) and panel is not previous:
        return panel.shape[0] * panel.shape[1] + _MARK_COST * len(panel.marks)
    if isinstance(panel, Text) and panel.lines is not getattr(previous, "lines", None):
        return _MARK_COST * len(panel.lines)
    return 0
