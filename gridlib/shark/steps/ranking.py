"""The tie-break: candidates drop out one key at a time."""

from collections.abc import Iterator
from typing import Any

from gridlib.reading import plural
from gridlib.shark import rules
from gridlib.shark.frames import ANCHOR
from gridlib.shark.look import look
from gridlib.shark.rules import Board
from gridlib.shark.text import as_board
from gridlib.view.frame import Film, Frame, Grid, Table
from gridlib.view.marks import NOTICE, badge, marked, ring

KEYS = ("size", "rainbow count", "anchor row", "anchor column")
HEADER = ("Group", "Size", "Rainbows", "Row", "Column")
TABLE_ROWS = 10


def ranking_steps(board: Any) -> Film:
    """Each group's key, then the contest: size, rainbows, anchor row, anchor column."""
    rows = as_board(board)
    return Film("The tie-break", lambda: _frames(rows), unit="rule")


def _name(index: int) -> str:
    return chr(ord("A") + index)


def _frames(board: Board) -> Iterator[Frame]:
    every = rules.find_groups(board)
    if not every:
        yield Frame("There is no group on this board, so nothing to rank.", [Grid(board, look)])
        return
    strongest = sorted(every, key=lambda group: rules.rank(board, group))[-TABLE_ROWS:]
    groups = [group for group in every if group in strongest]
    ranks = [rules.rank(board, group) for group in groups]
    lines = [(_name(index), *rank) for index, rank in enumerate(ranks)]
    title = "Ranking" if groups == every else f"The best {len(groups)} of {len(every)} groups"
    running = list(range(len(groups)))

    def frame(caption: str, turn: int, lit: list[int], column: int | None = None) -> Frame:
        marks = marked((ring("being compared"), {cell for each in lit for cell in groups[each]}))
        for each in lit:
            name = badge(_name(each), "group's name", NOTICE)
            marks[rules.anchor(board, groups[each])] += [ANCHOR, name]
        out = [each for each in range(len(groups)) if each not in running]
        introduced = lines if turn else lines[: lit[0] + 1]
        table = Table(HEADER, introduced, title, lit[0] if len(lit) == 1 else None, column, out)
        panels = (Grid(board, look, marks, "Board", spotlight=True), table)
        return Frame(caption, panels, f"In the running: {len(running)}", turn)

    for index, (size, rainbows, row, col) in enumerate(ranks):
        caption = f"Group {_name(index)} has {size} blocks and {plural(rainbows, 'rainbow')}."
        yield frame(f"{caption} Its anchor is ({row}, {col}).", 0, [index])
    for key, name in enumerate(KEYS):
        if len(running) == 1:
            break
        yield frame(f"Compare the {name}, among those still in.", key + 1, running, key + 1)
        top = max(ranks[each][key] for each in running)
        losers = ", ".join(_name(each) for each in running if ranks[each][key] < top)
        running = [each for each in running if ranks[each][key] == top]
        verdict = f"Out: {losers}." if losers else "They all have it, so nobody drops out."
        yield frame(f"The largest {name} is {top}. {verdict}", key + 1, running, key + 1)
    winner = groups.index(rules.best_group(board, groups))
    yield frame(f"Group {_name(winner)} wins. Its four numbers are {ranks[winner]}.", 5, [winner])
