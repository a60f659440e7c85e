"""Which of a recording's boards matter, and in what order they are offered."""

from collections import Counter, deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

from gridlib.formats.printed import MAX_SIDE
from gridlib.tracing.copying import PLAIN
from gridlib.tracing.positions import Positions
from gridlib.tracing.recording import GONE, Recording, is_row

MAX_LAYERS = 4
PICTURE = "picture"  # the name of a board that the learner makes to be looked at

Shape = tuple[int, int]


@dataclass(frozen=True)
class Layer:
    """A board variable, or one layer of a variable such as visited[r][c][k] or visited[k][r][c]."""

    name: str
    title: str
    index: int | None = None
    first: bool = False  # the layer's index comes before the row's
    row_in_key: int | None = None  # for a dictionary: which of a key's two numbers is the row
    is_column: bool = False  # it is one flat list

    def lines(self, value: Any) -> list[Any] | None:
        """The value's rows, if they can be drawn."""
        if self.row_in_key is not None:
            return rows_of(value, self.row_in_key)
        if self.is_column:
            value = [[cell] for cell in value] if type(value) is list else None
        if self.first and self.index is not None:
            value = value[self.index] if is_row(value) and self.index < len(value) else None
        if not is_row(value) or isinstance(value, str):
            return None
        if not all(is_row(line) or line in ([], (), "", deque()) for line in value):
            return None
        fits = 0 < max(map(len, value)) <= MAX_SIDE and len(value) <= MAX_SIDE
        return list(value) if fits else None

    def value_in(self, cell: Any) -> Any:
        if self.index is None or self.first or not is_row(cell):
            return cell
        return cell[self.index] if self.index < len(cell) else ""


def rows_of(cells: Any, row_in_key: int) -> list[list[Any]] | None:
    """A dictionary as a board, with a blank for each cell that it lacks."""
    if type(cells) is not dict or not cells or not all(map(_is_cell, cells)):
        return None
    height, width = (max(key[at] for key in cells) + 1 for at in (row_in_key, 1 - row_in_key))
    rows: list[list[Any]] = [[""] * width for _ in range(height)]
    for key, value in cells.items():
        rows[key[row_in_key]][key[1 - row_in_key]] = value
    return rows


def _is_cell(key: Any) -> bool:
    is_pair = type(key) is tuple and len(key) == 2
    return is_pair and all(type(index) is int and 0 <= index < MAX_SIDE for index in key)


def layers_by_interest(
    recording: Recording, positions: Positions, first: Sequence[str] = ()
) -> list[Layer]:
    """Those named, then the boards that the code indexes or that have their shape, each once."""
    boards = recording.boards
    shapes = {name: max((len(rows), len(rows[0])) for _, rows in boards[name]) for name in boards}
    indexed = {shapes[name] for name in boards if name in recording.source.indexed}
    names = [name for name in recording.own_boards if shapes[name] in indexed or not indexed]
    unwanted = positions.records | set(_second_names(recording))
    names = [name for name in names if name not in unwanted]
    # A table that starts blank, such as visited, is seldom the board that the game is played on.
    names.sort(key=lambda name: len({repr(v) for row in boards[name][0][1] for v in row}) == 1)
    lasting = {name for _, name, _, depth, _ in recording.changes if depth <= 1}
    # What the first board cannot show is worth a second.
    on_first = positions.holders.get((names[0], False), []) if names else []
    marked = {name for (name, _), held in positions.holders.items() if held and not on_first}
    busiest = sorted(
        names[1:], key=lambda name: (name not in marked, name not in lasting, -len(boards[name]))
    )
    names[1:] = busiest
    if names[1:] and names[1] in marked and _is_only_read(names[0], recording):
        names[:2] = names[1], names[0]
    keyed = positions.row_in_key
    first = [*first, PICTURE] if PICTURE in boards else first
    layers = []
    for name in dict.fromkeys([*first, *names[:1], *keyed, *names[1:]]):
        if name in keyed:
            title = name + ("[col, row]" if keyed[name] else "[row, col]")
            layers.append(Layer(name, title, row_in_key=keyed[name]))
        else:
            layers += _layers(name, recording, shapes)
    return layers or _columns(recording)


def liveliest(recording: Recording, positions: Positions) -> list[str]:
    """The name of the one board to show, if it is to be compared with another run's."""
    layers = layers_by_interest(recording, positions)
    names = [layer.name for layer in layers if not layer.is_column]
    marked = {name for (name, _), held in positions.holders.items() if held}
    changing = [n for n in names if n not in recording.boards or not _is_only_read(n, recording)]
    return [*(name for name in changing if name in marked or not marked), *names][:1]


def _second_names(recording: Recording) -> Iterator[str]:
    """A method's self.board comes out as game.board. Of the two, the one that shows less."""
    holds: dict[str, int] = {}
    left: dict[tuple[int, int], str] = {}  # the names that have gone, by event and identity
    for event, name, value, _, identity in recording.changes:
        if "." not in name or name not in recording.own_boards:
            continue
        if value is GONE:
            left[event, holds.get(name, 0)] = name
        elif name not in holds and (inner := left.get((event, identity))):
            early = sum(when < event for when, _ in recording.boards[inner])
            yield name if early > len(recording.boards[name]) else inner
        holds[name] = identity


def _is_only_read(name: str, recording: Recording) -> bool:
    """Such as the input, which gains its rows and then stays as it is."""
    return all(len(old) < len(new) for (_, old), (_, new) in pairwise(recording.boards[name]))


def _columns(recording: Recording) -> list[Layer]:
    """The flat list that a function is given and writes into, such as a column that falls."""
    source, function = recording.source, recording.function(0)
    written = set().union(*(source.updates[place] for place in function.places))
    return [
        Layer(name, name, is_column=True)
        for event, name, value, *_ in recording.changes
        if event == 0 and name in written and name in function.parameters
        if type(value) is list and 0 < len(value) <= MAX_SIDE and PLAIN.issuperset(map(type, value))
    ][:1]


def _layers(name: str, recording: Recording, shapes: dict[str, Shape]) -> list[Layer]:
    values = [value for _, value in recording.boards[name]]
    cells = [cell for value in (values[0], values[-1]) for line in value for cell in line]
    depths = {len(cell) if type(cell) is list else 0 for cell in cells}
    if len(depths) > 1 or 0 in depths or type(cells[0][0]) is list:
        return [Layer(name, name)]  # each cell holds a value, or a list of things
    (depth,), (height, width) = depths, shapes[name]
    others = Counter(shapes[other] for other in shapes if other != name)
    first = (others[width, depth], -height) > (others[height, width], -depth)
    count, title = (height, name) if first else (depth, f"{name}[r][c]")
    layers = [Layer(name, f"{title}[{k}]", k, first) for k in range(count)]
    return layers if count <= MAX_LAYERS else [Layer(name, name)]
