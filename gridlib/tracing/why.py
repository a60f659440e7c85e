"""Which line set a value, and the conditions that led there: what view/web/why.js answers from.

Every change is seen. A write of an equal value is seen only if it was surely made.
"""

import ast
import operator
import sys
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple
from weakref import WeakValueDictionary

from gridlib.tracing.captions import short
from gridlib.tracing.copying import PLAIN
from gridlib.tracing.layers import Layer
from gridlib.tracing.recorder import MAX_EXPLAINED
from gridlib.tracing.recording import GONE, Change, Moment, Recording
from gridlib.tracing.source import JUMPS, Definition, Statement

MAX_MARKS = 150_000  # changes to single cells
MAX_VALUES = 400_000  # that the lines read
UNKNOWN = -1  # in place of an event
Keys = tuple[Any, ...]  # the way into a collection, such as (row, col)
_SEQUENCES = (list, tuple, deque, bytearray, str)
_INDEXING: dict[type, Callable[[int, int], int]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.FloorDiv: operator.floordiv,
    ast.Mod: operator.mod,
}
_VERDICTS: dict[type, tuple[str, str]] = {
    ast.If: ("false", "true"),
    ast.While: ("false", "true"),
    ast.For: ("finished", "looping"),
    ast.Match: ("ran", "ran"),
}


class Tracked:
    """One collection, under however many names."""

    def __init__(self, value: Any, event: int) -> None:
        self.value = value
        self.rows: Sequence[int] = ()  # their identities
        self.log: list[tuple[int, Keys]] = []  # each event that set a part
        self._set: dict[Keys, int] = {}
        self._set_within: dict[Keys, int] = {}
        self.mark(event, ())

    def mark(self, event: int, keys: Keys) -> None:
        self.log.append((event, keys))
        self._set[keys] = event
        for length in range(len(keys)):
            self._set_within[keys[:length]] = event

    def origin(self, keys: Keys) -> int:
        """The last event that set that part, anything in it, or anything that it is in."""
        around = (self._set.get(keys[:length], UNKNOWN) for length in range(len(keys) + 1))
        return max(self._set_within.get(keys, UNKNOWN), *around)


@dataclass
class Binding:
    """What a name holds."""

    value: Any = None  # unless it has contents
    contents: Tracked | None = None
    identity: int = 0
    origin: int = UNKNOWN  # the last event that set the name


class Item(NamedTuple):
    """A variable, or what the keys lead to inside it."""

    binding: Binding
    keys: Keys
    value: Any

    @property
    def origin(self) -> int:
        if not getattr(self.value, "is_whole", True):
            return UNKNOWN  # the recorder has only words for it, and sees few of its changes
        if self.binding.contents is None:
            return self.binding.origin
        inside = self.binding.contents.origin(self.keys)
        return inside if self.keys else max(inside, self.binding.origin)


class Execution(NamedTuple):
    """One run of a statement, or the start of a call."""

    place: int
    values: list[tuple[str, int]]  # as it began: each in words, with the event that set it
    guards: list[tuple[int, str]]  # the events that led to it, nearest first, and how each went
    results: list[tuple[str, int]]  # of its calls: each in words, with the event that returned it
    is_call: bool = False


@dataclass
class _Scope:
    """A call in progress."""

    guards: list[tuple[int, str]]
    began: int  # the first event of its running statement
    function: Definition | None = None  # unless it is a generator that goes on
    bindings: dict[str, Binding] = field(default_factory=dict)


class Explainer:
    """Goes through a recording once, and knows at each event what set each part of a variable."""

    def __init__(self, recording: Recording) -> None:
        self.recording, self._statements = recording, recording.source.statements
        self.executions: list[Execution | int] = []  # by event; one that goes on names the first
        self._changes = recording.changes_by_event()
        self._scopes = [_Scope([], 0)]  # by depth, so the first has the globals
        self._contents: WeakValueDictionary[int, Tracked] = WeakValueDictionary()  # by identity
        self._boards: WeakValueDictionary[int, Tracked] = WeakValueDictionary()  # those with rows
        self._nameless: list[Tracked | None] = []  # kept while a statement may yet name them
        self._marks = self._values = 0

    def advance(self, last: int) -> bool:
        """Go on to the end of that event. False if it is too far in."""
        while len(self.executions) <= min(last, MAX_EXPLAINED - 1):
            if self._marks >= MAX_MARKS or self._values >= MAX_VALUES:
                break
            self._follow(len(self.executions))
        return last < len(self.executions)

    def binding(self, name: str, depth: int) -> Binding | None:
        return self._scopes[depth].bindings.get(name) if depth < len(self._scopes) else None

    def _named(self, name: str) -> Binding | None:
        return self._scopes[-1].bindings.get(name) or self._scopes[0].bindings.get(name)

    def _follow(self, event: int) -> None:
        recording = self.recording
        depth, statements = recording.depths[event], self._statements[recording.places[event]]
        is_entry = depth >= len(self._scopes)
        if is_entry:
            self._enter(event)
        elif depth < len(self._scopes) - 1:
            self._resume(event, depth)
        else:
            self._begin(event, statements)
        targets = [target for statement in statements for target in statement.writes]
        befores = [item_at(target, self._named) for target in targets]
        # Of an event's changes to a variable, the last holds.
        changes = {(change[1], change[3]): change for change in next(self._changes)}.values()
        self._nameless += [self._contents.get(identity) for *_, identity in changes]  # in a swap
        for change in changes:
            self._apply(change, is_entry)
        for identity, rows in recording.rows.get(event, ()):
            if contents := self._contents.get(identity):
                contents.rows, self._boards[identity] = rows, contents
        if not statements or is_entry or not recording.finishes(event):
            return
        is_cut = recording.cut and event + 1 == len(recording.places)
        is_whole = event not in recording.raising and not is_cut
        holds = self._decide(event, statements, is_whole)
        if is_whole and (holds or not isinstance(statements[0].node, ast.For)):
            for target, before in zip(targets, befores):
                self._write(event, before, item_at(target, self._named))
                for binding in self._fields(_dotted(target)):
                    binding.origin = event

    def _fields(self, name: str) -> list[Binding]:
        """An object is recorded as its fields, so to give its name another object sets them all."""
        function = self.recording.function(len(self.executions) - 1)
        is_global = not function.name or name in function.declared
        bindings = self._scopes[0 if is_global else -1].bindings
        return [binding for key, binding in bindings.items() if key.startswith(f"{name}.")]

    def _enter(self, event: int) -> None:
        place, function = self.recording.places[event], self.recording.function(event)
        guards = [(self._scopes[-1].began, "called")] if event else []
        is_fresh = function.name and place == function.places[0]
        self._scopes.append(_Scope(guards, event, function if is_fresh else None))
        self.executions.append(Execution(place, [], guards, [], is_call=True))

    def _begin(self, event: int, statements: list[Statement]) -> None:
        scope, places = self._scopes[-1], self.recording.places
        scope.began, self._nameless = event, []
        scope.guards = [
            (guard, verdict)
            for guard, verdict in scope.guards
            if verdict == "called"
            or places[guard] < places[event] <= self._statements[places[guard]][0].reach
        ]
        values = []
        for text, node in dict(read for one in statements for read in one.reads.items()).items():
            if part := item_at(node, self._named):
                values.append((sys.intern(f"{text} = {short(part.value, 30)}"), part.origin))
        self._values += len(values)
        self.executions.append(Execution(places[event], values, scope.guards, []))

    def _resume(self, event: int, depth: int) -> None:
        left, result = self._scopes[-1], self.recording.returns.get(event)
        del self._scopes[depth + 1 :]
        results = result if type(result) is tuple else (result,)
        held = [binding.contents for binding in left.bindings.values()]
        self._nameless = [contents for contents in held if contents and contents.value in results]
        began = self._scopes[-1].began
        self.executions.append(began)
        execution = self.executions[began]
        if result is not None and isinstance(execution, Execution) and len(execution.results) < 8:
            words = f"{self.recording.function(event - 1).name}(…) = {short(result, 30)}"
            execution.results.append((words, event - 1))

    def _apply(self, change: Change, is_entry: bool) -> None:
        event, name, value, depth, identity = change
        if contents := self._contents.get(identity):
            for keys in _differences(contents.value, value, ()):
                contents.mark(event, keys)
                self._marks += 1
            contents.value = value
        if depth not in (0, len(self._scopes) - 1):
            return  # it has only come back into view
        scope = self._scopes[depth]
        if value is GONE:
            scope.bindings.pop(name, None)
            return
        parameters = scope.function.parameters if scope.function else []
        if is_entry and name.partition(".")[0] not in parameters:
            event = UNKNOWN
            if scope.function and (shared := self._enclosing(name, scope.function)):
                scope.bindings[name] = shared
        binding = scope.bindings.setdefault(name, Binding())
        if contents is None and type(value) not in PLAIN and not isinstance(value, str):
            contents = self._contents[identity] = self._new_contents(value, identity, event)
        if binding.identity != identity:
            given = self._callers_field(name) if is_entry and event != UNKNOWN else None
            binding.origin = given.origin if given and given.identity == identity else event
        binding.value, binding.contents, binding.identity = value, contents, identity

    def _callers_field(self, name: str) -> Binding | None:
        """Such as game.score, for self.score in the call game.play() that has just begun."""
        event, (parameter, _, own) = len(self.executions) - 1, name.partition(".")
        given = self.recording.arguments(event).get(parameter) if own else None
        theirs = f"{_dotted(given)}.{own}" if given else ""
        return self._scopes[-2].bindings.get(theirs) or self._scopes[0].bindings.get(theirs)

    def _enclosing(self, name: str, inner: Definition) -> Binding | None:
        """The variable that a nested function shares with the one around it."""
        callers = reversed(self._scopes[:-1])
        around = (s for s in callers if s.function and inner.places[0] in s.function.places)
        return next((scope.bindings[name] for scope in around if name in scope.bindings), None)

    def _new_contents(self, value: Any, identity: int, event: int) -> Tracked:
        """A board's row that gets a name of its own keeps its past."""
        for board, row in self._rows_that_are(identity):
            if board.value[row : row + 1] == [value]:
                contents = Tracked(value, UNKNOWN)
                for col in range(len(value)):
                    contents.mark(board.origin((row, col)), (col,))
                return contents
        return Tracked(value, event)

    def _rows_that_are(self, identity: int) -> list[tuple[Tracked, int]]:
        boards = [board for board in self._boards.values() if identity in board.rows]
        return [(b, row) for b in boards for row, one in enumerate(b.rows) if one == identity]

    def _decide(self, event: int, statements: list[Statement], is_whole: bool) -> bool:
        """Note how a condition went. True if the next event shows that its body runs."""
        scope, first = self._scopes[-1], statements[0]
        places, depths = self.recording.places, self.recording.depths
        goes_on = event + 1 < len(places) and depths[event + 1] == depths[event]
        is_inline = first.body.start in first.heading
        holds = goes_on and not is_inline and places[event + 1] in first.body
        if verdicts := _VERDICTS.get(type(first.node)):
            # Had `if x: continue` held, no line within its reach would run.
            is_known = is_whole and (not is_inline or isinstance(statements[-1].node, JUMPS))
            scope.guards = [(scope.began, verdicts[holds] if is_known else "ran"), *scope.guards]
        return holds

    def _write(self, event: int, before: Item | None, after: Item | None) -> None:
        """Mark a target as set, changed or not, under every name that its row has."""
        if before is None or after is None or before.keys != after.keys:
            return  # it is new, or cannot be found, or the line has changed its own indexes
        binding, keys = after.binding, after.keys
        if not keys or binding.contents is None:
            binding.origin = event
            return
        binding.contents.mark(event, keys)
        identity, inside = binding.identity, keys
        if len(keys) > 1 and keys[0] in range(len(binding.contents.rows)):
            identity, inside = binding.contents.rows[keys[0]], keys[1:]
            if named := self._contents.get(identity):
                named.mark(event, inside)
        for board, row in self._rows_that_are(identity):
            if board is not binding.contents or row != keys[0]:
                board.mark(event, (row, *inside))


class Answers:
    """What a trace's film carries for the browser."""

    def __init__(self, recording: Recording, layers: Sequence[Layer]) -> None:
        self._recording, self._layers = recording, layers
        self._explainer = Explainer(recording)
        self._logs: dict[int, Any] = {}  # of the boards that are drawn, by identity
        self._drawn: list[Any] = [None] * len(layers)  # a board stays when its variable has gone
        self._steps: list[dict[str, Any]] = []

    def add(self, moment: Moment, listed: Sequence[str]) -> None:
        """Take the next step of the film, and the names of the variables that it lists."""
        before = self._steps[-1]["event"] if self._steps else 0
        depths = self._recording.depths[before : moment.event + 1]
        step: dict[str, Any] = {"event": moment.event, "depth": depths[-1], "via": min(depths)}
        self._steps.append(step)
        if not self._explainer.advance(moment.event):
            return
        step["variables"] = [self._origin(name, moment) for name in listed]
        for slot, layer in enumerate(self._layers):
            variable = moment.variables.get(layer.name)
            if variable and (rows := layer.lines(variable.value)):
                binding = self._explainer.binding(layer.name, variable.depth)
                self._drawn[slot] = None
                has_rows = layer.row_in_key is None and not layer.is_column
                if binding and binding.contents and has_rows:
                    marks = binding.contents.log
                    log, _ = self._logs.setdefault(id(marks), (len(self._logs), marks))
                    widths = list(map(len, rows))
                    self._drawn[slot] = log, moment.event, widths if len(set(widths)) > 1 else None
        step["boards"] = self._drawn[:]

    def _origin(self, name: str, moment: Moment) -> int:
        value, depth, identity, _ = moment.variables[name]
        binding = self._explainer.binding(name, depth)
        if binding is None or binding.identity != identity:
            return UNKNOWN
        return Item(binding, (), value).origin

    def packed(self, positions: dict[int, int], steps: int) -> dict[str, Any]:
        """For the film's first steps. `positions` says where each place is in the listing."""
        ran = set(self._recording.places)
        statements = self._recording.source.statements
        unrun = [place for place in positions if statements[place] and place not in ran]
        return {
            "steps": self._steps[:steps],
            "executions": self._explainer.executions,
            "logs": [marks for _, marks in self._logs.values()],
            "layers": [(layer.name, layer.index, layer.first) for layer in self._layers],
            "positions": positions,
            "unrun": [positions[place] for place in unrun if statements[place][0].is_traced],
            "isCut": self._recording.cut or bool(self._recording.stopped),
        }


def item_at(node: ast.expr, named: Callable[[str], Binding | None]) -> Item | None:
    """Look up such a thing as board[r + 1][c] in the recorded copies. None of the code is run."""
    if binding := named(_dotted(node)):
        return Item(binding, (), binding.contents.value if binding.contents else binding.value)
    if not isinstance(node, ast.Subscript) or not (part := item_at(node.value, named)):
        return None
    try:
        index, keys, value = _index(node.slice, named), part.keys, part.value
        for key in index if type(index) is tuple and type(value) is list else [index]:  # a[r, c]
            if hasattr(value, "is_whole"):
                return None  # the recorder has only words for it
            keys += (range(len(value))[key] if isinstance(value, _SEQUENCES) else key,)
            value = value[key]
    except (LookupError, TypeError, ArithmeticError):
        return None
    return Item(part.binding, keys, value)


def _dotted(node: ast.expr) -> str:
    if isinstance(node, ast.Attribute):
        return f"{_dotted(node.value)}.{node.attr}"
    return node.id if isinstance(node, ast.Name) else ""


def _index(node: ast.expr, named: Callable[[str], Binding | None]) -> Any:
    match node:
        case ast.Constant(value=value):
            return value
        case ast.Tuple(elts=items):
            return tuple(_index(item, named) for item in items)
        case ast.UnaryOp(op=ast.USub(), operand=operand):
            return -operator.index(_index(operand, named))
        case ast.BinOp(left=left, op=op, right=right):
            numbers = [operator.index(_index(side, named)) for side in (left, right)]
            return _INDEXING[type(op)](*numbers)
    part = item_at(node, named)
    if part is None:
        raise LookupError
    return part.value


def _differences(old: Any, new: Any, keys: Keys) -> Iterator[Keys]:
    if old is new or old == new:
        return
    if type(old) is type(new) is dict:
        yield from (keys + (key,) for key in old.keys() ^ new.keys())
        shared: Any = [key for key in new if key in old and old[key] is not new[key]]
    elif type(old) is type(new) and type(new) in (list, deque, bytearray):
        shared = range(min(len(old), len(new)))
        if len(old) != len(new) and any(map(operator.ne, old, new)):  # its items have shifted
            yield keys
            return
        yield from (keys + (key,) for key in range(len(shared), max(len(old), len(new))))
    else:
        yield keys
        return
    for key in shared:
        if old[key] is not new[key]:
            yield from _differences(old[key], new[key], keys + (key,))
