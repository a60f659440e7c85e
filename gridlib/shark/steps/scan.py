"""The scan for all groups, in which one rainbow can join several."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from gridlib.grid import Cell
from gridlib.reading import plural
from gridlib.shark import rules
from gridlib.shark.look import look
from gridlib.shark.rules import RAINBOW, Board
from gridlib.shark.text import as_board
from gridlib.view.frame import Film, Frame, Grid, Table
from gridlib.view.marks import NOTICE, badge, dashes, flag, marked, ring

TABLE_ROWS = 10


def scan_steps(board: Any) -> Film:
    """One search after another, in reading order, until every coloured block is claimed."""
    rows = as_board(board)
    return Film("The scan for groups", lambda: _frames(rows), unit="search", poster=1)


def _frames(board: Board) -> Iterator[Frame]:
    claimed: list[Cell] = []
    uses: Counter[Cell] = Counter()
    found: list[tuple[str, int, int, int]] = []

    def frame(caption: str, turn: int, cells: list[Cell], spotlight: bool = False) -> Frame:
        if spotlight:
            marks = marked((ring("this search"), cells))
        else:
            marks = marked((flag("✓", "claimed"), claimed), (dashes("next start", NOTICE), cells))
        for cell, count in uses.items():
            if not spotlight or cell in cells:
                marks[cell].append(badge(count, "groups that use this rainbow", NOTICE))
        table = Table(("Start", "Colour", "Size", "Rainbows"), found[-TABLE_ROWS:], "Groups")
        panels = (Grid(board, look, marks, "Board", spotlight), table)
        return Frame(caption, panels, f"Groups: {len(found)}", turn)

    yield frame("Read the board like a page, looking for a coloured block to start from.", 0, [])
    turn = 0
    for turn, cells in enumerate(rules.scan_steps(board), 1):
        row, col = start = cells[0]
        colour = board[row][col]
        caption = f"{start} is the next coloured block that nobody has claimed. Search from it."
        yield frame(caption, turn, [start])
        rainbows = [(r, c) for r, c in cells if board[r][c] == RAINBOW]
        reused = sum(cell in uses for cell in rainbows)
        claimed += [cell for cell in cells if cell not in rainbows]
        uses.update(rainbows)
        if len(cells) == 1:
            caption = f"The {colour} at {start} reaches nothing else. One block is not a group."
        else:
            found.append((str(start), colour, len(cells), len(rainbows)))
            caption = f"Colour {colour} reaches {len(cells)} cells: a group."
            if reused:
                caption += (
                    f" It takes in {plural(reused, 'rainbow')} that an earlier group has too."
                )
        yield frame(caption, turn, cells, spotlight=True)
    caption = f"Every coloured block is claimed. The board has {plural(len(found), 'group')}."
    yield frame(caption, turn + 1, [])
