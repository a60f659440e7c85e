"""A cell and its four neighbours."""

from collections.abc import Iterator
from typing import Any

from gridlib import grid
from gridlib.reading import plural
from gridlib.shark.look import look
from gridlib.shark.rules import Board
from gridlib.shark.text import as_board
from gridlib.view.frame import Film, Frame, Grid, Table
from gridlib.view.marks import NOTICE, cross, dashes, marked, ring

WAYS = ("up", "right", "down", "left")


def neighbour_steps(board: Any) -> Film:
    """Each cell in turn, with its neighbours and what an unchecked index would read."""
    rows = as_board(board)
    return Film(
        "Every cell's neighbours", lambda: _frames(rows), unit="row", poster=len(rows[0]) + 1
    )


def _frames(board: Board) -> Iterator[Frame]:
    height, width = len(board), len(board[0])
    for row in range(height):
        for col in range(width):
            lines, wrapped = [], []
            for way, (dr, dc) in zip(WAYS, grid.SIDES):
                r, c = row + dr, col + dc
                if grid.inside(board, r, c):
                    outcome = f"{board[r][c]}"
                elif min(r, c) < 0:
                    wrapped.append((r % height, c % width))
                    outcome = f"{board[r][c]}, from {wrapped[-1]}"
                else:
                    outcome = "IndexError"
                verdict = "yes" if grid.inside(board, r, c) else "no"
                lines.append((way, f"({r}, {c})", verdict, outcome))
            around = grid.neighbours(board, row, col)
            marks = marked(
                (dashes("neighbour", NOTICE), around),
                (ring("the cell"), [(row, col)]),
                (cross("read by mistake"), wrapped),
            )
            caption = f"({row}, {col}) has {plural(len(around), 'neighbour')}."
            if wrapped:
                caption += " An index of -1 raises no error: it reads from the far side."
            table = Table(("Side", "(r, c)", "Inside?", "board[r][c] gives"), lines)
            picture = Grid(board, look, marks, spotlight=True)
            yield Frame(caption, [picture, table], f"Neighbours: {len(around)}", row)
