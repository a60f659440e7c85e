"""Replay the cells that a learner's unchanged function reads and writes, in order."""

import operator
from collections import Counter, deque
from collections.abc import Callable, Iterator
from functools import wraps
from typing import TYPE_CHECKING, Any, NamedTuple

from gridlib.formats.lines import excerpt
from gridlib.grid import Board, Cell
from gridlib.run.answers import ANYTHING
from gridlib.run.cases import Function
from gridlib.run.errors import fault_words
from gridlib.run.outcome import Outcome, attempt
from gridlib.view.display import player_of
from gridlib.view.frame import Film, Frame, Grid, Look, Tile
from gridlib.view.games import GameEntry, game_for, plain_rows
from gridlib.view.marks import ALERT, badge, marked, plain, ring
from gridlib.view.plain import plain_look

if TYPE_CHECKING:
    from gridlib.view.widgets.player import Player

MAX_VISITS = 2500  # enough for a search of a whole 20×20 board
MAX_WORK = 1_000_000  # visits × cells, which keeps a large board's replay within bounds
SECONDS = 3
_COLLECTIONS = (list, set, dict, deque)


class Visit(NamedTuple):
    verb: str  # "Read", "Write", or "Change" for a list in a cell that was changed in place
    cell: Cell
    asked: Cell  # as the function wrote it, which differs from cell if it wrapped
    value: Any


class _Row(list[Any]):
    """A row that reports its use. Its slices and copies are ordinary lists."""

    def __init__(self, values: list[Any], row: int, report: Callable[[Visit], None]) -> None:
        super().__init__(values)
        self.row = self.asked_as = row
        self.report = report

    def _visit(self, verb: str, col: int) -> None:
        cell = (self.row, col % len(self))
        self.report(Visit(verb, cell, (self.asked_as, col), super().__getitem__(col)))

    def __getitem__(self, col: Any) -> Any:
        value = super().__getitem__(col)
        if not isinstance(col, slice):
            self._visit("Read", operator.index(col))
        return value

    def __setitem__(self, col: Any, value: Any) -> None:
        super().__setitem__(col, value)
        for index in range(len(self))[col] if isinstance(col, slice) else [operator.index(col)]:
            self._visit("Write", index)

    def __iter__(self) -> Iterator[Any]:
        self.asked_as = self.row
        return (self[col] for col in range(len(self)))

    def __reduce_ex__(self, protocol: Any) -> tuple[Any, ...]:
        return list, (self[:],)


class _Board(list[Any]):
    def __getitem__(self, row: Any) -> Any:
        line = super().__getitem__(row)
        if isinstance(line, _Row):
            line.asked_as = operator.index(row)
        return line


def watch(
    function: Function, board: Any, *arguments: Any, large: bool = False, look: str | None = None
) -> "Player":
    """Call function(board, *arguments), and replay every cell that it looks at or changes."""
    if not callable(function):
        raise ValueError(
            f"watch needs the function itself, but got {excerpt(function)}; "
            "write watch(flood_fill, board, 0, 0), with the function's arguments after it"
        )
    game = game_for([board], look)
    rows = game.read(board) if game else plain_rows(board)
    limit = min(MAX_VISITS, MAX_WORK // (len(rows) * len(rows[0])))
    visits: list[Visit] = []
    ended = False
    # A list in a cell can change with no write to the board, so each one visited is kept in view.
    collections: dict[Cell, tuple[Any, Any]] = {}

    def report(visit: Visit | None) -> None:
        if ended or len(visits) > limit:
            return
        for cell, (collection, before) in list(collections.items()):
            if collection != before:
                collections[cell] = collection, _copied(collection)
                visits.append(Visit("Change", cell, cell, _copied(collection)))
        if visit:
            visits.append(visit._replace(value=_copied(visit.value)))
            collections.pop(visit.cell, None)
            if isinstance(visit.value, _COLLECTIONS):
                collections[visit.cell] = visit.value, visits[-1].value

    recording = _Board(_Row(_copied(line), row, report) for row, line in enumerate(rows))

    @wraps(function)
    def recorded(*given: Any) -> Any:
        """Stop recording at the function's end, since its result may hold the board's rows."""
        nonlocal ended
        result = function(recording, *given)  # not among the arguments, which attempt copies
        result = list(result) if isinstance(result, Iterator) else result
        report(None)
        ended = True
        return result

    try:
        ending = _ending(attempt(recorded, arguments, ANYTHING, SECONDS))
    except NotImplementedError:
        ending = "It reaches NotImplementedError: this function is not written yet."
    report(None)
    is_lists = isinstance(board, list) and isinstance(board[0], list)
    if ending.startswith("It stops") and not is_lists:
        ending += " (watch gives it the board as a list of lists.)"
    if len(visits) > limit:
        ending = f"Only its first {limit:,} visits are shown. {ending}"
    elif not visits:
        ending = f"It looked at no cell of this board (reads of a copy are not seen). {ending}"
    film = Film("Your function at work", lambda: _frames(rows, game, visits[:limit], ending))
    return player_of(film, large)


def _copied(value: Any) -> Any:
    """A copy of nested lists and the like, around the same items."""
    if type(value) is list:
        return [_copied(item) for item in value]
    return value.copy() if isinstance(value, _COLLECTIONS) else value


def _ending(outcome: Outcome) -> str:
    if outcome.fault == "endless":
        return fault_words(outcome)
    if outcome.fault:
        return f"It stops with {outcome.error}: {outcome.detail}. {outcome.line}".strip()
    return f"It returns {excerpt(outcome.value, 120)}."


def _drawable(
    board: Board[Any], game: GameEntry | None, values: list[Any]
) -> tuple[Look, Board[Any], list[Any]]:
    """One look for the board and the values that it comes to hold, and both as it takes them."""
    if game is None:
        look, (texts, [later]) = plain_look([board, [values]])
        return look, texts, later
    kind = type(board[0][0])
    later = [value if type(value) is kind else excerpt(value) for value in values]
    return lambda value: game.look(value) if type(value) is kind else plain(value), board, later


def _frames(
    board: Board[Any], game: GameEntry | None, visits: list[Visit], ending: str
) -> Iterator[Frame]:
    reads: Counter[Cell] = Counter()
    look, board, drawn = _drawable(board, game, [visit.value for visit in visits])

    def frame(caption: str, *layers: tuple[Tile, list[Cell]]) -> Frame:
        marks = marked(*layers)
        for cell, count in reads.items():
            marks[cell].append(badge(count, "times read"))
        return Frame(caption, [Grid(board, look, marks)], f"Reads: {reads.total()}")

    if visits:
        yield frame("The board as your function receives it.")
    for (verb, (row, col), asked, value), held in zip(visits, drawn):
        caption = f"{verb} board[{asked[0]}][{asked[1]}]: {excerpt(value)}."
        mark = ring("this visit")
        if asked != (row, col):
            caption += f" A negative index wraps round, so this is ({row}, {col})."
            mark = ring("reached by a negative index", ALERT)
        if verb == "Read":
            reads[row, col] += 1
        else:
            board = [line[:] for line in board]
            board[row][col : col + 1] = [held]
        yield frame(caption, (mark, [(row, col)]))
    yield frame(ending)
