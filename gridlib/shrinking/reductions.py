"""The usual steps by which a board or a list gets smaller."""

from collections.abc import Iterator
from typing import NamedTuple, TypeVar

from gridlib.grid import Board, Cell

T = TypeVar("T")


class Cut(NamedTuple):
    """The rows and columns to take out of a board."""

    rows: tuple[int, ...]
    cols: tuple[int, ...]

    def board(self, board: Board[T]) -> Board[T]:
        kept = [line[:] for row, line in enumerate(board) if row not in self.rows]
        for col in sorted(self.cols, reverse=True):
            for line in kept:
                del line[col]
        return kept

    def cell(self, cell: Cell) -> Cell | None:
        """Where a cell ends up, or None if it is cut."""
        row, col = cell
        return None if row in self.rows or col in self.cols else self.nearest(cell)

    def nearest(self, cell: Cell) -> Cell:
        """The same, but a cell that is cut gives way to the next."""
        row, col = cell
        return row - sum(cut < row for cut in self.rows), col - sum(cut < col for cut in self.cols)


NO_CUT = Cut((), ())


def square_cuts(board: Board[T]) -> list[Cut]:
    """Any one row together with any one column."""
    if min(len(board), len(board[0])) == 1:
        return []
    return [Cut((row,), (col,)) for row in range(len(board)) for col in range(len(board[0]))]


def line_cuts(board: Board[T]) -> list[Cut]:
    """Any one row, or any one column."""
    rows = [Cut((row,), ()) for row in range(len(board)) if len(board) > 1]
    return rows + [Cut((), (col,)) for col in range(len(board[0])) if len(board[0]) > 1]


def without_row_and_column(board: Board[T]) -> Iterator[Board[T]]:
    return (cut.board(board) for cut in square_cuts(board))


def without_row_or_column(board: Board[T]) -> Iterator[Board[T]]:
    return (cut.board(board) for cut in line_cuts(board))


def with_one_cell(board: Board[T], value: T) -> Iterator[Board[T]]:
    """The board with each other cell in turn set to value."""
    for row, line in enumerate(board):
        for col, old in enumerate(line):
            if old != value:
                changed = [kept[:] for kept in board]
                changed[row][col] = value
                yield changed


def without_a_run(items: list[T]) -> Iterator[list[T]]:
    """The list without each half in turn, then each quarter, down to each item. One item stays."""
    length = len(items) // 2
    while length:
        for start in range(0, len(items), length):
            yield items[:start] + items[start + length :]
        length //= 2
