"""Which of the numbers that a program keeps are rows and columns, and of which board."""

import ast
from collections import ChainMap, defaultdict, deque
from collections.abc import Iterable, Iterator, Mapping
from itertools import permutations
from typing import Any, NamedTuple

from gridlib.tracing.copying import PLAIN
from gridlib.tracing.recording import GONE, Recording, Variables
from gridlib.tracing.source import Definition, Statement
from gridlib.tracing.terms import KEYS, STEP, Evaluator, Names, Term, is_steps

ANY = None  # in a field's path: each item
MAX_WORK = 200_000  # parts of statements, which take about a second
_MAX_RECORD = 8
BoardName = tuple[str, bool]  # and whether a layer's index comes before the row's


class Field(NamedTuple):
    """One number of each record, such as knights[ANY][0]."""

    name: str  # of the recorded variable, such as knights or game.snake
    made_at: int  # the name may also hold objects from other places, which do not count
    path: tuple[Any, ...]

    def numbers(self, value: Any, indexes: Mapping[str, int]) -> dict[tuple[Any, ...], int]:
        """Each number at the end of the path, by the keys that stood for ANY on the way."""
        found: dict[tuple[Any, ...], Any] = {(): value}
        for key in self.path:
            if key is ANY:
                found = {(*keys, at): x for keys, one in found.items() for at, x in _items(one)}
            else:
                found = {keys: _part(one, key, indexes) for keys, one in found.items()}
        return {keys: number for keys, number in found.items() if type(number) is int}


Holder = tuple[Field, ...]  # a row and a column, then a height and a width if it has rectangles


class Positions:
    """The variables that hold cells of a board, and the dictionaries that are boards.

    A pair counts if it was taken out and used as an index, or used as one and put in.
    It may have gone some steps between, by a table of directions. If a number has been used
    in two ways on one board, such as for a row and for a column, it does not count there.
    """

    def __init__(self, recording: Recording) -> None:
        self._values, walk = recording.values, _Walk(recording)
        self.row_in_key = _dictionary_boards(walk)  # by name: 0 for [row, col], 1 for [col, row]
        found: dict[BoardName, dict[Holder, Holder]] = defaultdict(dict)  # each pair, and its size
        boards: dict[tuple[Term, Term], list[BoardName]] = defaultdict(list)
        homes = {value: target for target, value in walk.reader.copies}  # as in self.r = nr
        for board, row, col in walk.uses:
            if self.row_in_key.get(board[0]) == 1:
                row, col = col, row
            boards[row, col].append(board)
            if pair := self._pair(row, col, walk.growing):
                found[board][pair] = found[board].get(pair) or self._size(row, col)
            for other in homes.get, walk.origins.get:
                if pair := self._pair(other(row) or Term(), other(col) or Term(), walk.growing):
                    found[board].setdefault(pair, ())
        for record, parts in walk.reader.stored:
            terms = [item for item in enumerate(parts[:_MAX_RECORD]) if isinstance(item[1], Term)]
            for (row_at, row), (col_at, col) in permutations(terms, 2):
                for board in boards.get((row, col), ()):
                    pair = self._field(record, row_at), self._field(record, col_at)
                    found[board].setdefault(pair, ())
        twins = self._twins(walk.reader.copies)
        for pairs in found.values():
            for (row_field, col_field), size in list(pairs.items()):
                if row_field in twins and col_field in twins:
                    pairs.setdefault((twins[row_field], twins[col_field]), size)
        self.holders = {board: list(_consistent(pairs)) for board, pairs in found.items()}
        fields = [holder[0] for holders in self.holders.values() for holder in holders]
        fields += [self._field(term) for term in walk.reader.taken_apart if term.root and term.path]
        # A list of [row, col] cells, or of other records, has rows too, but is no board.
        self.records = {field.name for field in fields if ANY in field.path}
        self.records -= self.row_in_key.keys() | recording.source.indexed

    def _twins(self, copies: list[tuple[Term, Term]]) -> dict[Field, Field]:
        """For a list that trades items with just one other, as in next_r[i] = r[i], that other."""
        found = defaultdict(set)
        for target, value in copies:
            is_other_list = value.root not in (None, target.root)
            if len(target.picks) == 1 and target.path == value.path and is_other_list:
                one, other = self._field(target), self._field(value)
                found[one].add(other)
                found[other].add(one)
        return {field: others.pop() for field, others in found.items() if len(others) == 1}

    def _field(self, term: Term, *more: int) -> Field:
        assert term.root
        path = (*(ANY if isinstance(key, Term) else key for key in term.path), *more)
        attribute = f"{term.root[0]}.{path[0]}"  # an object is recorded as its fields
        if attribute in self._values:
            return Field(attribute, 0, path[1:])
        return Field(*term.root, path)

    def _pair(self, row: Term, col: Term, growing: set[str]) -> Holder:
        """Two fields of one record, or the items at one index of two lists. Or else nothing."""
        if not (row.root and col.root and row.path and col.path) or row.picks != col.picks:
            return ()
        is_record = row.root == col.root and row.path[:-1] == col.path[:-1]
        is_end = is_record and len(row.path) > 1 and row.path[-2] in (0, -1)
        if is_end and Term(row.root, row.path[:-2]).name in growing:  # a head stands for its snake
            row, col = (Term(t.root, (*t.path[:-2], Term(), t.path[-1])) for t in (row, col))
        is_parallel = len(row.picks) == 1 and row.path[-1] is col.path[-1] is row.picks[0]
        pair = self._field(row), self._field(col)
        return pair if (is_record or is_parallel) and pair[0] != pair[1] else ()

    def _size(self, row: Term, col: Term) -> Holder:
        """The height and the width, if they come from the same record."""
        sizes = [size for size in (row.size, col.size) if size and size.root and size.path]
        own = [size for size in sizes if size.picks == row.picks and not size.is_near]
        return tuple(map(self._field, own)) if len(own) == 2 else ()


class _Walk:
    """Goes through the statements that ran, in order, and notes which values index which board."""

    def __init__(self, recording: Recording) -> None:
        self._recording, self._statements = recording, recording.source.statements
        self.uses: dict[tuple[BoardName, Term, Term], None] = {}  # with a row and a column
        self.origins: dict[Term, Term] = {}  # of q[0] and q[1], after q = (r + dr, c + dc)
        self.growing: set[str] = set()  # the names of collections whose length changes
        self.dictionaries: set[str] = set()
        self._steps: set[str] = set()  # tables of directions
        for name, values in recording.values.items():
            held = [value for value in values if value is not GONE and type(value) not in PLAIN]
            if len(set(map(len, held))) > 1:
                self.growing.add(name)
            if any(type(value) is dict and value for value in held):
                self.dictionaries.add(name)
            is_table = held and is_steps(held[0]) and held.count(held[0]) == len(held)
            # Positions that were read may have only 0 and 1 too.
            if is_table and ("-1" in repr(held[0]) or _is_spelled_out(name, recording)):
                self._steps.add(name)
        wide = {name for name, values in recording.boards.items() if len(values[0][1][0]) > 2}
        self._steps -= recording.source.indexed | wide  # a board may have only 0 and 1 too
        self._boards = recording.boards.keys() | self.dictionaries
        self._variables: Variables = {}
        self.reader = Evaluator(self.dictionaries, recording.tuple_types, self._root)
        self._run()

    def _run(self) -> None:
        recording, depths = self._recording, self._recording.depths
        shared: Names = ChainMap(dict.fromkeys(self._steps, STEP))
        scopes = [shared]  # by depth
        latest: dict[Definition | None, Names] = {}  # which a function inside that one sees
        work = 0
        for event, (variables, _) in enumerate(recording.views()):
            self._variables = variables
            place, function = recording.places[event], recording.function(event)
            del scopes[depths[event] + 1 :]
            if len(scopes) == depths[event]:
                around = latest.get(function.outer, shared)
                latest[function] = around.new_child() if function.name else shared
                latest[function].update(self._arguments(event, function, scopes[-1]))
                scopes.append(latest[function])
            elif recording.finishes(event):
                for statement in self._statements[place]:
                    self._follow(statement, scopes[-1], function)
            self._name_boards()
            work += 1 + len(recording.source.lines.get(place, "").strip()) // 3
            if work > MAX_WORK:
                return

    def _name_boards(self) -> None:
        """Put the latest uses down to every name that their board now has."""
        for board, row, col in self.reader.indexed:
            is_layer = bool(board.path) and type(board.path[-1]) is not str
            name = Term(board.root, board.path[:-1]).name if is_layer else board.name
            if isinstance(row, Term) and isinstance(col, Term) and name in self._variables:
                identity = self._variables[name].identity
                for other, variable in self._variables.items():
                    if variable.identity == identity and other in self._boards:
                        self.uses[(other, is_layer), row, col] = None
        self.reader.indexed.clear()

    def _arguments(self, event: int, function: Definition, caller: Names) -> dict[str, Any]:
        """A term for each parameter: the caller's own, where it is clear which that is."""
        arguments = {name: self._root(name) for name in function.parameters}
        for name, part in self._recording.arguments(event).items():
            value = self.reader.value(part, caller)
            if isinstance(value, Term) and (value.root or self._is_number(name, value)):
                arguments[name] = value
        return arguments

    def _follow(self, statement: Statement, names: Names, function: Definition) -> None:
        reader = self.reader
        targets: list[ast.expr] = []
        match statement.node:
            case ast.Assign(targets=targets, value=given):
                value = reader.value(given, names)
            case ast.AnnAssign(target=target, value=ast.expr() as given):
                targets, value = [target], reader.value(given, names)
            case ast.AugAssign(target=target, op=op, value=given):
                value = reader.combined(reader.value(target, names), op, reader.value(given, names))
                if isinstance(target, ast.Name) and self._is_number(target.id, value):
                    targets = [target]
            case ast.For(target=target, iter=given):
                targets, value = [target], reader.item(reader.value(given, names))
            case _:
                for part in statement.parts:
                    reader.value(part, names)
        for whole in targets:
            for target, share in reader.unpacked(whole, value):
                if isinstance(target, ast.Name):
                    owner = _owner(names, target.id) if target.id in function.declared else names
                    owner[target.id] = self._held(target.id, share if statement.is_sure else Term())
                elif isinstance(target, ast.Subscript):
                    container = reader.value(target.value, names)
                    reader.enter(container, reader.value(target.slice, names), share)
                else:
                    reader.store(reader.value(target, names), share)

    def _held(self, name: str, value: Any) -> Term:
        """What a name stands for once it has been given that value."""
        if name in self._steps:
            return STEP
        if isinstance(value, Term) and (value.root and value.path or self._is_number(name, value)):
            return value
        root = self._root(name)
        self.reader.store(root, value)
        if type(value) is list:
            for at, part in enumerate(value[:_MAX_RECORD]):
                if isinstance(part, Term):
                    fields = [key for key, index in self._recording.indexes.items() if index == at]
                    self.origins |= {self.reader.part(root, key): part for key in [at, *fields]}
        return root

    def _root(self, name: str) -> Term:
        return Term((name, self._variables[name].made_at if name in self._variables else 0))

    def _is_number(self, name: str, term: Term) -> bool:
        """A table of directions counts too, since it holds no position."""
        variable = self._variables.get(name)
        return term is STEP or (variable is not None and type(variable.value) in PLAIN)


def _is_spelled_out(name: str, recording: Recording) -> bool:
    """Whether its first value came from before the run, or from a line with only constants."""
    event = next(event for event, changed, *_ in recording.changes if changed == name)
    statements = recording.source.statements[recording.places[event]]
    return not any(
        isinstance(one.node, ast.Assign | ast.Expr) and one.is_computed for one in statements
    )


def _owner(names: Names, name: str) -> Any:
    """The variables among which a global or a nonlocal is."""
    return next((outer for outer in names.maps[1:] if name in outer), names.maps[-1])


def _consistent(pairs: dict[Holder, Holder]) -> Iterator[Holder]:
    for pair, size in pairs.items():
        if not any(other != pair and set(other) & set(pair) for other in pairs):
            yield pair + size


def _dictionary_boards(walk: _Walk) -> dict[str, int]:
    """Those that were filled line by line: the index along a line is the column."""
    found = defaultdict(set)
    for dictionary, key, value in walk.reader.entries:
        is_read = isinstance(value, Term) and value.picks
        if len(key) != 2 or not is_read or dictionary.name not in walk.dictionaries:
            continue
        line_born = max(term.born for term in [value, *value.picks[:-1]])
        for row_at, (row, col) in enumerate([key, key[::-1]]):
            is_new_line = isinstance(row, Term) and line_born > row.born
            if value.picks[-1] is col and (value.picks[-2:-1] == [row] or is_new_line):
                found[dictionary.name].add(row_at)
    return {name: min(orders) for name, orders in found.items() if len(orders) == 1}


def _items(value: Any) -> Iterable[tuple[Any, Any]]:
    if type(value) is dict:
        return value.items()
    return enumerate(value) if type(value) in (list, tuple, deque, set, frozenset) else ()


def _part(value: Any, key: Any, indexes: Mapping[str, int]) -> Any:
    if type(value) is tuple:
        key = indexes.get(key, key)
    if type(key) is int and type(value) in (tuple, list, deque):
        return value[key] if -len(value) <= key < len(value) else None
    if type(value) is dict:
        return dict(zip(value, value)) if key == KEYS else value.get(key)
    return getattr(value, "fields", {}).get(key)
