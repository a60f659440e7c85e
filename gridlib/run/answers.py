"""The usual kinds of answer: how each is read in any style, compared, described and drawn."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import product
from numbers import Real
from typing import Any

from gridlib.formats.boards import as_cells
from gridlib.formats.lines import excerpt, plural
from gridlib.grid import Board, Cell, inside
from gridlib.run.cases import Case
from gridlib.run.values import as_lists
from gridlib.view.frame import Grid, Tile
from gridlib.view.marks import ALERT, NOTICE, badge, cross, marked, ring
from gridlib.view.plain import changed

DIFFERS = ring("not the same in both", ALERT)
MEMBER = badge("+", "in the answer", NOTICE)


@dataclass(frozen=True)
class Answer:
    """One kind of result, in every style that it may come in."""

    described: str  # completes "It should return ...": "a whole number"
    read: Callable[[Any], Any]  # as plain lists, tuples and numbers; ValueError for nonsense
    key: Callable[[Any], Any] = lambda value: value  # equal for answers that mean the same
    # (the drawn input, an answer, the answer to mark its differences from) -> a picture
    draw: Callable[[Grid | None, Any, Any], Grid | None] = lambda given, value, other: None
    differences: Callable[[Any, Any], str] = lambda expected, actual: ""  # in a sentence
    in_place: bool = False  # None stands for the first board given, as the function left it
    is_board: bool = False
    vet: Callable[[Case, Any], object] = lambda case, value: None  # raises if no game can use it
    settle: Callable[[Any], Any] = as_lists  # comes before read, while the call is still guarded


def _shown(value: Any) -> str:
    is_plain = value is None or isinstance(value, Real | str | bytes | list | tuple)
    return excerpt(value, 60) if is_plain else f"a value of type {type(value).__name__}"


def _whole(value: Any) -> int:
    if type(value) is int:
        if value.bit_length() > 4000:  # Python refuses to print much more
            raise ValueError("the number has over a thousand digits")
        return value
    if isinstance(value, Real) and not isinstance(value, bool) and value % 1 == 0:
        return round(float(value))
    raise ValueError(f"{_shown(value)} is not a whole number")


def _letter(value: Any) -> str:
    if isinstance(value, str) and len(value) == 1:
        return str(value)
    raise ValueError(f"{_shown(value)} is not a single character")


def _items(value: Any, described: str) -> Sequence[Any]:
    if not isinstance(value, list | tuple):
        raise ValueError(f"{_shown(value)} is not {described}")
    return value


def _cell(value: Any) -> Cell:
    try:
        row, col = _items(value, "a cell")
        return _whole(row), _whole(col)
    except ValueError:
        raise ValueError(f"{_shown(value)} is not a (row, col) cell") from None


def _cells(value: Any) -> list[Cell]:
    items = _items(value, "a list of cells")
    if items and all(isinstance(each, list) and _holds_cells(each) for each in items):
        raise ValueError("there are lists of cells where single cells should be")
    return [_cell(each) for each in items]


def _holds_cells(items: list[Any]) -> bool:
    return all(isinstance(each, list | tuple) for each in items)


def _groups(value: Any) -> list[list[Cell]]:
    return [_cells(each) for each in _items(value, "a list of groups")]


def _column(value: Any) -> list[int]:
    return [_whole(each) for each in _items(value, "a list")]


def _rows(value: Any, values: type) -> Board[Any]:
    read: Callable[[Any], Any] = _whole if values is int else _letter
    if isinstance(value, str) and values is str:
        value = value.split()
    rows = [list(map(read, _row(line, values))) for line in _items(value, "a list of rows")]
    if not rows or not rows[0]:
        raise ValueError(f"{_shown(value)} has no cells in its first row")
    for number, row in enumerate(rows):
        if len(row) != len(rows[0]):
            raise ValueError(
                f"row {number} has {plural(len(row), 'cell')}, but row 0 has {len(rows[0])}"
            )
    return rows


def _row(line: Any, values: type) -> Sequence[Any]:
    return line if isinstance(line, str) and values is str else _items(line, "a row of cells")


def _choice(value: Any, choices: tuple[Any, ...]) -> Any:
    if value not in choices:
        raise ValueError(f"{_shown(value)} is none of those")
    return choices[choices.index(value)]


def _some(items: Sequence[Any], limit: int = 6) -> str:
    more = f" and {len(items) - limit:,} more" if len(items) > limit else ""
    return ", ".join(excerpt(each, 70) for each in items[:limit]) + more


def _member_differences(
    expected: Sequence[Any], actual: Sequence[Any], shown: Callable[[Any], Any] = tuple
) -> str:
    wanted, counts = set(expected), Counter(actual)
    kinds = {
        "Missing": sorted(wanted - set(counts)),
        "Should not be there": sorted(set(counts) - wanted),
        "Listed more than once": sorted(each for each in counts if counts[each] > 1),
    }
    listed = {kind: list(map(shown, items)) for kind, items in kinds.items() if items}
    return " ".join(f"{kind}: {_some(items)}." for kind, items in listed.items())


def _group_key(groups: list[list[Cell]]) -> list[tuple[Cell, ...]]:
    return sorted(tuple(sorted(group)) for group in groups)


def _shape(board: Board[Any]) -> str:
    return f"{len(board)}×{len(board[0])}"


def board_differences(expected: Board[Any], actual: Board[Any]) -> str:
    if _shape(expected) != _shape(actual):
        return f"Yours is {_shape(actual)}, but it should be {_shape(expected)}."
    return f"They differ at {_some(changed(expected, actual))}."


def _list_differences(expected: list[Any], actual: list[Any]) -> str:
    if len(expected) != len(actual):
        return f"Yours has {plural(len(actual), 'item')}, but it should have {len(expected)}."
    places = [place for place, value in enumerate(expected) if value != actual[place]]
    return f"They differ at index {_some(places)}."


def _draw_board(look: Callable[[Any], Tile], rows: Board[Any], other: Any) -> Grid | None:
    if not rows or max(len(rows), len(rows[0])) > 100:
        return None
    other = other or rows
    cells = product(range(len(rows)), range(len(rows[0])))
    extra = [cell for cell in cells if not inside(other, *cell)]
    return Grid(rows, look, marked((DIFFERS, changed(rows, other) + extra)))


def _draw_cells(given: Grid | None, cells: list[Cell], other: list[Cell] | None) -> Grid | None:
    if given is None:
        return None
    counts = Counter(cell for cell in cells if inside(given.rows, *cell))
    differing = [cell for cell in counts if other is not None and cell not in other]
    repeated = [cell for cell in counts if counts[cell] > 1]
    marks = marked((DIFFERS, differing), (MEMBER, counts), (cross("listed again"), repeated))
    return replace(given, marks=marks, spotlight=True)


def _draw_groups(given: Grid | None, groups: Any, other: Any) -> Grid | None:
    """Each cell carries the letters of its groups."""
    if given is None:
        return None
    mine = _group_key(groups)
    theirs = mine if other is None else _group_key(other)
    letters: dict[Cell, str] = {}
    for number, group in enumerate(mine):
        for cell in set(group):
            letters[cell] = letters.get(cell, "") + chr(ord("a") + number % 26)
    differing = {cell for each in mine if mine.count(each) != theirs.count(each) for cell in each}
    marks = {
        cell: [DIFFERS] * (cell in differing) + [badge(text[:4], "its groups, a letter each")]
        for cell, text in sorted(letters.items())
        if inside(given.rows, *cell)
    }
    return replace(given, marks=marks, spotlight=True)


def _vet_cells(case: Case, cells: list[Cell]) -> None:
    as_cells(case[0], cells)


def _vet_shape(case: Case, rows: Board[Any]) -> None:
    if _shape(rows) not in (_shape(case[0]), f"{len(case[0][0])}×{len(case[0])}"):
        raise ValueError(f"it is {_shape(rows)}, but the board was {_shape(case[0])}")


ANYTHING = Answer("anything", lambda value: value)
NUMBER = Answer("a whole number", _whole)
CELL = Answer(
    "one (row, col) cell",
    _cell,
    draw=lambda given, cell, other: _draw_cells(given, [cell], other and [other]),
    vet=lambda case, cell: _vet_cells(case, [cell]),
)
CELLS = Answer(
    "a list of (row, col) cells", _cells, sorted, _draw_cells, _member_differences, vet=_vet_cells
)
GROUPS = Answer(
    "a list of groups, each a list of (row, col) cells",
    _groups,
    _group_key,
    _draw_groups,
    lambda expected, actual: _member_differences(_group_key(expected), _group_key(actual), list),
    vet=lambda case, groups: _vet_cells(case, [cell for group in groups for cell in group]),
)
MOVES = Answer("a list of (row, col) moves, in order", _cells, differences=_list_differences)


def board(look: Callable[[Any], Tile], values: type = int, in_place: bool = True) -> Answer:
    """A board whose cells are numbers (int) or single characters (str)."""
    return Answer(
        f"a board: a list of rows of {'numbers' if values is int else 'characters'}",
        partial(_rows, values=values),
        draw=lambda given, rows, other: _draw_board(look, rows, other),
        differences=board_differences,
        in_place=in_place,
        is_board=True,
        vet=_vet_shape,
    )


def column(look: Callable[[Any], Tile]) -> Answer:
    """One column of a board, top first."""

    def draw(given: Grid | None, blocks: list[int], other: list[int] | None) -> Grid | None:
        return _draw_board(look, [[each] for each in blocks], [[each] for each in other or blocks])

    return Answer(
        "a list of numbers", _column, draw=draw, differences=_list_differences, in_place=True
    )


def one_of(*choices: Any) -> Answer:
    *most, last = (f'"{each}"' if isinstance(each, str) else repr(each) for each in choices)
    return Answer(f"{', '.join(most)} or {last}", partial(_choice, choices=choices))
