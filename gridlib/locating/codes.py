"""Read a learner's board as the right solution would write it: no border, and the same codes."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from typing import Any

from gridlib import grid
from gridlib.grid import Board

ReadBoard = Callable[[Any], Board[Any] | None]

# The ways in which people lay a board out, each with the way back. The usual one comes first.
ORIENTATIONS: Sequence[Callable[[Board[Any]], Board[Any]]] = (
    lambda rows: rows,
    lambda rows: rows[::-1],  # row 0 is the floor
    lambda rows: [list(column) for column in zip(*rows)],  # a list of columns
    grid.rotate,  # a list of columns, each from the floor up
)


@dataclass(frozen=True)
class Placement:
    """Where a program keeps the board."""

    name: str
    border: int = 0  # rows above it, and columns to its left
    orientation: int = 0
    source: str = ""  # the variable that holds the start, if this one takes over from it
    only_marks: bool = False  # as in visited: a true cell is one that has got the free value

    def cells(self, value: Any, like: Board[Any]) -> Board[Any] | None:
        """The part of a value that is the board, or None if the value is too small."""
        rows = ORIENTATIONS[self.orientation]([list(line) for line in value])
        top, height, width = self.border, len(like), len(like[0])
        if len(rows) < top + height or len(rows[0]) < top + width:
            return None
        return [line[top : top + width] for line in rows[top : top + height]]


@dataclass(frozen=True)
class Codes:
    """The values that the right solution's boards may hold."""

    known: Collection[Any]
    free: Any = None  # programs choose their own code for this one, such as an emptied cell
    own: dict[str, Any] | None = None  # what a program's codes mean, if it changes them on reading

    def reader(self, layout: Placement, value: Any, start: Board[Any]) -> ReadBoard | None:
        """If the value is the starting board, a function that reads later ones in the same way."""
        cells = layout.cells(value, start)
        meanings = cells and self._meanings(cells, start)
        if not meanings:
            return None

        def read(later: Any) -> Board[Any] | None:
            cells = layout.cells(later, start)
            if not (cells and layout.only_marks):
                return self.translated(cells, meanings)
            rows = zip(cells, start)
            return [[self.free if mark else cell for mark, cell in zip(*both)] for both in rows]

        return read

    def _meanings(self, cells: Board[Any], start: Board[Any]) -> dict[str, Any] | None:
        """What the program's codes must mean for these cells to be that board, if they can be."""
        if self.own:
            return self.own if self.translated(cells, self.own) == start else None
        usual, pairs = {str(code): code for code in self.known}, code_pairs(cells, start)
        if pairs and all(mine == str(right) for mine, right in pairs):
            return usual
        # Letters may be kept as numbers, one for each.
        are_letters = all(isinstance(right, str) for _, right in pairs)
        is_mixed_up = any(mine in usual and mine != right for mine, right in pairs)
        return dict(pairs) if are_letters and not is_mixed_up else None

    def translated(
        self, cells: Board[Any] | None, meanings: dict[str, Any] | None = None
    ) -> Board[Any] | None:
        codes = {str(code): code for code in self.known} if meanings is None else meanings
        return cells and [
            [codes.get(str(cell), cell if self.free is None else self.free) for cell in line]
            for line in cells
        ]


def codes_of(boards: Sequence[Board[Any]], elsewhere: Collection[Any], free: Any) -> Codes:
    """The values on these boards, and lower ones from other inputs: M + 1 may well mean empty."""
    here = values_in(boards)
    highest = max((value for value in here if isinstance(value, int)), default=0)
    lower = {value for value in elsewhere if not isinstance(value, int) or value <= max(highest, 0)}
    return Codes(here | lower, free)


def code_pairs(mine: Board[Any], right: Board[Any]) -> set[tuple[str, Any]]:
    """Each of the program's codes with the value in its place. Empty unless they are one to one."""
    pairs = {(str(code), value) for lines in zip(mine, right) for code, value in zip(*lines)}
    return pairs if len(pairs) == len(dict(pairs)) == len({value for _, value in pairs}) else set()


def values_in(boards: Sequence[Board[Any]]) -> set[Any]:
    return {cell for board in boards for line in board for cell in line}
