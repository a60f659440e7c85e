"""How each of a recording's boards is drawn, with the things that are on it."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import cycle, pairwise, product
from sys import intern
from typing import Any

from gridlib.formats.printed import MAX_SIDE
from gridlib.grid import Board, Cell
from gridlib.tracing.layers import Layer
from gridlib.tracing.positions import ANY, Holder, Positions
from gridlib.tracing.recording import GONE, Moment, Recording
from gridlib.tracing.terms import KEYS
from gridlib.view.frame import INK, Grid, Tile
from gridlib.view.games import accepts, game_for
from gridlib.view.marks import NOTICE, PALETTE, badge, flag, ring
from gridlib.view.plain import CHANGED, changed, look_of_texts, text_of

IN_HAND = ring("being worked on", NOTICE)
_MAX_HOLDERS, _MAX_COVERED = 12, 20_000  # the second in cells, for one holder's rectangles
_COLOURS = (INK, PALETTE[8], PALETTE[2], PALETTE[0])
_WASHES = [Tile("wash", PALETTE[index]) for index in (3, 2, 4, 0, 5, 7)]  # no blue, as numbers are
_MARKS_PER_TILE = 75  # finding this many takes about as long as drawing one tile
_BADGE_COST = 10  # its lettering is drawn here, which is that much dearer than a value's

Marking = tuple[Tile, list[Cell]]


class Marker:
    """Shows the cells that one holder has, moment after moment."""

    def __init__(self, holder: Holder, recording: Recording, colours: Mapping[str, str]) -> None:
        self.holder, self._indexes = holder, recording.indexes
        self.work = 0  # the things and cells gone through so far
        self._title = ", ".join(dict.fromkeys(field.name for field in holder[:2]))
        self._colour = colours[self._title]
        self._is_numbered = any(  # its things change in place, so each keeps its index
            type(old) is type(new) is list and len(old) == len(new) and old != new
            for field in holder[:2]
            for old, new in pairwise(recording.values.get(field.name, ()))
        )
        # A label is small, so each thing also has a colour, which it keeps.
        self._washes: dict[Any, Tile] = defaultdict(cycle(_WASHES).__next__)
        self._values: list[Any] = []
        self._markings: list[Marking] = []

    def markings(self, moment: Moment) -> list[Marking]:
        values = []
        for name, made_at, _ in self.holder:
            variable = moment.variables.get(name)
            values.append(variable.value if variable and made_at in (0, variable.made_at) else None)
        if list(map(id, values)) != list(map(id, self._values)):
            self._values, self._markings = values, self._marked(values)
        return self._markings

    def _marked(self, values: list[Any]) -> list[Marking]:
        path, meaning = self.holder[0].path, f"in {self._title}"
        value, cells = values[0], self._cells(values)
        if path[:1] == (KEYS,):
            labels = {cell: text_of(value[keys[0]]) for cell, keys in cells.items()}
            return [(badge(labels[cell], self._title, self._colour), [cell]) for cell in cells]
        if ANY in path and (type(value) is dict or self._is_numbered):
            flags = [(flag(_joined(cells[cell]), meaning, self._colour), [cell]) for cell in cells]
            return [*((self._washes[keys[0]], [cell]) for cell, keys in cells.items()), *flags]
        shape = "corner dot" if type(value) is set else "dashes"
        return [(Tile(shape, self._colour, meaning=meaning), list(cells))]

    def _cells(self, values: list[Any]) -> dict[Cell, list[Any]]:
        """Each cell that is held, with the keys of the things in it."""
        fields = zip(self.holder, values)
        rows, cols, *sizes = (field.numbers(value, self._indexes) for field, value in fields)
        cells: dict[Cell, list[Any]] = defaultdict(list)
        covered = 0
        for keys, row in rows.items():
            if keys in cols and covered < _MAX_COVERED:
                height, width = [min(size.get(keys, 0), MAX_SIDE) for size in sizes] or (1, 1)
                col = cols[keys]
                for cell in product(range(row, row + height), range(col, col + width)):
                    cells[cell] += keys[:1]
                    covered += 1
        self.work += max(len(rows), covered)
        return cells


def _height(marking: Marking) -> tuple[bool, bool, bool]:
    """A wash would dim a ring, a ring would hide corners, and any of them would hide a label."""
    tile = marking[0]
    return tile.shape != "wash", bool(tile.label), tile not in (IN_HAND, CHANGED)


def _joined(keys: list[Any]) -> str:
    """The names of the things that share a cell."""
    names = list(dict.fromkeys(keys))
    return ",".join(map(text_of, names[:3])) + ("…" if names[3:] else "")


class LayerDrawer:
    """Draws a layer, moment after moment. It keeps its last value when its function has returned.

    Whatever has not changed, be it a grid, a row or a text, is the same object as before, and so
    takes no time and no room.
    """

    def __init__(self, layer: Layer, recording: Recording, look: str) -> None:
        self.markers: list[Marker] = []
        self._layer, self._recording, self._game = layer, recording, game_for([], look)
        self._game_type: type | None = None  # of the values, once a board is that game's
        self._values: dict[str, Any] = {}  # all that its cells have held, by their texts
        self._stacks: dict[tuple[Tile, ...], tuple[Tile, ...]] = {}
        self._cells: dict[Cell, Cell] = {}
        self._markings: list[Marking] = []
        self._value: Any = GONE
        self._lines: list[Any] = []
        first = next(filter(None, map(layer.lines, recording.values[layer.name])), [[""]])
        blank = [[""] * max(map(len, first))] * len(first)
        self._grid = Grid(blank, lambda text: self._tiles[text], {}, layer.title)

    @property
    def work(self) -> int:
        """About how much the different tiles so far will cost."""
        marking = sum(marker.work for marker in self.markers) // _MARKS_PER_TILE
        return len(self._values) + _BADGE_COST * len(self._stacks) + marking

    def grid(self, moment: Moment) -> Grid:
        before = rows = self._grid.rows
        markers = reversed(self.markers)  # the first to be found, often the actors, ends up on top
        markings = [marking for marker in markers for marking in marker.markings(moment)]
        if variable := moment.variables.get(self._layer.name):
            if variable.value is not self._value:
                self._value, rows = variable.value, self._rows(variable.value)
            if not self._layer.first:  # there, a pair of indexes is a layer and a row
                for a, b in _in_hand(variable.identity, moment, self._recording):
                    markings.append((IN_HAND, [(b, a) if self._layer.row_in_key else (a, b)]))
        if rows is not before and any(map(any, before)):
            markings.append((CHANGED, changed(before, rows)))
        has_gone = not variable and self._value is not GONE
        is_old = has_gone and not any(one.value == self._value for one in moment.variables.values())
        title = self._layer.title + (" (old)" if is_old else "")
        if rows is not before or markings != self._markings or title != self._grid.title:
            self._markings, marks = markings, self._marks(rows, markings)
            self._grid = replace(self._grid, rows=rows, marks=marks, title=title)
        return self._grid

    def _rows(self, value: Any) -> Board[str]:
        """The value's texts as a rectangle. Short rows, such as stacks, are filled with blanks."""
        before: Board[str] = self._grid.rows
        lines = self._layer.lines(value)
        if lines is None:
            return before
        width = max(map(len, lines))
        olds = dict(zip(map(id, self._lines), before)) if width == len(before[0]) else {}
        rows = [olds.get(id(line)) or self._row(line, width) for line in lines]
        self._lines = lines
        if self._game and self._game_type is None:
            board = [[*map(self._layer.value_in, line)] for line in lines]
            if accepts(self._game, board):
                self._game_type = type(board[0][0])
        return before if rows == before else rows

    def _row(self, line: Any, width: int) -> list[str]:
        values = list(map(self._layer.value_in, line))
        texts = [intern(text_of(value)) for value in values]
        self._values.update(zip(texts, values))
        return texts + [""] * (width - len(texts))

    def _marks(self, rows: Board[str], markings: list[Marking]) -> dict[Cell, tuple[Tile, ...]]:
        height, width = len(rows), len(rows[0])
        stacks: dict[Cell, tuple[Tile, ...]] = defaultdict(tuple)
        for tile, cells in sorted(markings, key=_height):
            for cell in cells:
                if 0 <= cell[0] < height and 0 <= cell[1] < width:
                    stacks[cell] += (tile,)
        one_cell, one_stack = self._cells.setdefault, self._stacks.setdefault
        return {one_cell(cell, cell): one_stack(stack, stack) for cell, stack in stacks.items()}

    @cached_property
    def _tiles(self) -> dict[str, Tile]:
        """Shades go by rank, so this is for when every moment has been drawn."""
        values = {text: value for text, value in self._values.items() if text}
        plain = look_of_texts(set(values), key=False)
        tiles = {text: plain(text) for text in values}
        if self._game:
            own = [text for text, value in values.items() if type(value) is self._game_type]
            tiles |= {text: self._game.look(values[text]) for text in own}
        return tiles | {"": Tile("hollow")}


def drawers_for(
    layers: Sequence[Layer], positions: Positions, recording: Recording, look: str
) -> list[LayerDrawer]:
    """The first gets the look. Each holder is shown on the first layer that it indexes."""
    drawers: list[LayerDrawer] = []
    colours: dict[str, str] = defaultdict(cycle(_COLOURS).__next__)  # as the legend has one a name
    taken: set[Holder] = set()
    for layer in layers:
        drawers.append(LayerDrawer(layer, recording, "plain" if drawers else look))
        for holder in positions.holders.get((layer.name, layer.first), ()):
            is_new = holder[:2] not in taken and holder[0].name not in positions.row_in_key
            if is_new and len(taken) < _MAX_HOLDERS:
                taken.add(holder[:2])
                drawers[-1].markers.append(Marker(holder, recording, colours))
    return drawers


def _in_hand(board: int, moment: Moment, recording: Recording) -> list[Cell]:
    """Cells for sure: two variables that this function uses as board[r][c] on this very board."""
    variables, function = moment.variables, recording.function(moment.event)
    names = {name for name, variable in variables.items() if variable.identity == board}
    mentioned = recording.source.names[recording.places[moment.event]]
    pairs = [
        pair
        for pair, boards in function.pairs.items()
        if not names.isdisjoint(boards)
        and all(name in variables and type(variables[name].value) is int for name in pair)
    ]
    # A walker's own position is kept from line to line. A loop's variables may be left over.
    current = [pair for pair in pairs if mentioned.issuperset(pair)] or [
        pair for pair in pairs if min(function.assigned[name] for name in pair) > 1
    ]
    return [(variables[row].value, variables[col].value) for row, col in current]
