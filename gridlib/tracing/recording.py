"""One run of someone's code, line by line, and the moments of it that are worth a frame."""

import ast
from array import array
from collections import defaultdict, deque
from collections.abc import Collection, Iterator, Sequence
from functools import cached_property
from itertools import takewhile
from typing import Any, NamedTuple

from gridlib.grid import Board
from gridlib.tracing.copying import PLAIN
from gridlib.tracing.source import Definition, Source

GONE = ...  # the value of a variable that was deleted, or whose function has returned
_ROWS = frozenset({list, tuple, deque, bytearray})
_COLLECTIONS = (list, deque, set, dict, bytearray)
_MAX_PATH = 16  # what lies deeper is one step's inner workings

# (the event, a name, its new value, the depth of the call that owns it, the value's identity)
Change = tuple[int, str, Any, int, int]


class Variable(NamedTuple):
    value: Any
    depth: int  # of the call that owns it; 0 for a global
    identity: int = 0
    made_at: int = 0  # the place that first gave this object a name


Variables = dict[str, Variable]


class Stop(NamedTuple):
    """On the way to a line: a loop that it is in, a call that led to it, or the line itself."""

    place: int
    began: int = 0  # for a loop, the event that began this pass


Path = tuple[Stop, ...]


class Recording:
    """An event is a statement that begins, or that goes on after a call. They count from 0.

    Several calls may each have a variable of one name. The one that changed last is "in view".
    """

    def __init__(self) -> None:
        self.source = Source()
        self.places, self.depths = array("q"), array("q")  # for each event
        self.changes: list[Change] = []
        self.prints = [(0, 0)]  # (an event, the length of the output after it)
        self.returns: dict[int, Any] = {}  # a call's result, by the event that goes on with it
        self.raising: set[int] = set()  # the events that an exception broke off
        # By event: the identity of each board that got other rows, and their identities.
        self.rows: dict[int, list[tuple[int, Sequence[int]]]] = {}
        self.indexes: dict[str, int] = {}  # of namedtuples' fields, since their copies are tuples
        self.tuple_types: set[str] = set()  # the namedtuples' names
        self.cut = False  # it went on after the recording stopped
        self.error = ""  # the exception that ended it
        self.stopped = ""  # the limit at which it had to be stopped: "time", "memory" or "output"
        self.output = ""
        self.result: Any = None
        self.is_program = False  # a whole file was run, not one function

    @cached_property
    def values(self) -> dict[str, list[Any]]:
        """For each name, all that it held, in order."""
        values = defaultdict(list)
        for _, name, value, *_ in self.changes:
            values[name].append(value)
        return dict(values)

    @cached_property
    def boards(self) -> dict[str, list[tuple[int, Board[Any]]]]:
        """For each variable that held a board: each new value, with the event that made it."""
        found = defaultdict(list)
        lengths: dict[str, tuple[int, int]] = {}  # of each list, with its identity
        records = set()  # lists of things that come and go, such as a fireball's (mass, speed)
        for event, name, value, _, identity in self.changes:
            if is_board(value):
                found[name].append((event, value))
                first = found[name][0][1]
                if type(first[0]) is tuple and len(value) != len(first):
                    records.add(name)
            if type(value) is list:
                length, before = lengths.get(name, (0, 0))
                if before == identity and 0 < len(value) < length:  # as in a queue
                    records.add(name)
                lengths[name] = len(value), identity
        return {
            name: [now for now, before in zip(values, [(0, None), *values]) if now[1] != before[1]]
            for name, values in found.items()
            if name in self.source.indexed
            or name not in records
            and any(_looks_like_board(value) for _, value in values)
        }

    @cached_property
    def own_boards(self) -> list[str]:
        """The boards' names in order of appearance, less those only ever given another's board."""
        holds: dict[str, int] = {}
        own = set()
        for _, name, value, _, identity in self.changes:
            if name in self.boards:
                is_new = holds.pop(name, None) != identity and identity not in holds.values()
                if is_new and value is not GONE:
                    own.add(name)
                holds[name] = identity
        return [name for name in self.boards if name in own]

    def repeats_from(self) -> int | None:
        """The event from which the same lines run in the same order, to the recording's end."""
        letters = {place: chr(number) for number, place in enumerate(set(self.places))}
        lines = "".join(map(letters.__getitem__, self.places))
        half = len(lines) // 2
        period = half - lines.rfind(lines[half:], 0, -1)
        if period > half:
            return None
        start = half - period
        while start and lines[start - 1] == lines[start - 1 + period]:
            start -= 1
        return start

    def function(self, event: int) -> Definition:
        """The one that its line is in. A program starts in none, even on a def line."""
        is_opening = event == 0 and self.is_program
        return self.source.function(0 if is_opening else self.places[event])

    def arguments(self, event: int) -> dict[str, ast.expr]:
        """What the caller wrote for each parameter of the call that begins, if that is clear."""
        statements = self.source.statements[self.places[event - 1] if event else 0]
        return statements[0].arguments(self.function(event)) if statements else {}

    def finishes(self, event: int) -> bool:
        """Whether its statement makes no further call."""
        return event + 1 == len(self.depths) or self.depths[event + 1] <= self.depths[event]

    def paths(self, recursion_as_loop: bool = False) -> Iterator[Path]:
        """For each event, the loops and calls that led to its line, outermost first.

        A recursive function can count as a loop at its def line, with one pass for each call.
        """
        # For each call in progress: the way to it, and the passes of its loops.
        calls: list[tuple[Path, dict[int, Stop]]] = []
        stops = {place: Stop(place) for place in set(self.places)}
        path: Path = ()
        for event, (place, depth) in enumerate(zip(self.places, self.depths)):
            resumed = depth < len(calls)
            del calls[depth:]
            while len(calls) < depth:
                way, function = path[:_MAX_PATH], self.function(event)
                if recursion_as_loop and function.recursive:
                    way = _next_pass(way, Stop(function.places[0], event))
                calls.append((way, {}))
            path, passes = calls[-1]
            loops = self.source.loops.get(place, ())
            if loops and loops[-1] == place and not resumed:
                passes[place] = Stop(place, event)
            for loop in loops:
                path += (passes.get(loop) or Stop(loop, 1),)
            path += (stops[place],)
            yield path

    def changes_by_event(self) -> Iterator[list[Change]]:
        end = 0
        for event in range(len(self.places)):
            start = end
            while end < len(self.changes) and self.changes[end][0] == event:
                end += 1
            yield self.changes[start:end]

    def views(self) -> Iterator[tuple[Variables, Variables]]:
        """After each event: the variables in view, newest last, and those it wrote as they were."""
        in_view: Variables = {}
        owned: dict[int, Variables] = {0: {}}  # by the depth of a call
        for event, changes in enumerate(self.changes_by_event()):
            if not event or self.depths[event] > self.depths[event - 1]:
                owned[self.depths[event]] = {}
            written: Variables = {}
            before = list(in_view.values()) if changes else []  # such as a list that is returned
            for _, name, value, depth, identity in changes:
                old, own = in_view.pop(name, None), owned[depth].get(name)
                if value is GONE:
                    continue
                if old and old.depth == depth:
                    if value != old.value:
                        written.setdefault(name, old)
                elif not own or not (old or depth):  # or else it has only come back into view
                    written.setdefault(name, Variable(GONE, depth))
                made_at = self.places[event]
                if type(value) not in PLAIN:
                    known = filter(None, [own, *before, *in_view.values()])
                    made_at = next((v.made_at for v in known if v.identity == identity), made_at)
                in_view[name] = owned[depth][name] = Variable(value, depth, identity, made_at)
            yield in_view, written


def _next_pass(way: Path, loop: Stop) -> Path:
    return (*takewhile(lambda stop: stop.place != loop.place, way), loop)


def _looks_like_board(value: Any) -> bool:
    """False for a queue, a list of (row, col) cells, and the words of one line."""
    is_words = isinstance(value[0], str) and len(value[0]) == 1
    is_pairs = type(value[0]) is tuple and len(value[0]) == 2
    return type(value) is list and not is_words and not is_pairs


def is_board(value: Any) -> bool:
    """Whether it is rows of equal length."""
    if not is_row(value) or isinstance(value, str):
        return False
    if not _ROWS.issuperset(map(type, value)) and not all(map(is_row, value)):
        return False
    return len(value[0]) > 0 and len(set(map(len, value))) == 1


def is_row(value: Any) -> bool:
    if type(value) in _ROWS:
        return len(value) > 0
    return isinstance(value, str) and value[:1] not in ("", "‹")  # the recorder's words for a thing


class Call(NamedTuple):
    event: int  # that began it
    name: str  # none for the main program
    arguments: list[Any]


class Moment(NamedTuple):
    event: int
    path: Path
    variables: Variables  # those that the line can see, and every board
    changed: Variables  # what the line changed, each as it was
    calls: list[Call]  # the innermost of those in progress
    returned: Call | None  # the call that has just ended
    printed: str  # since the moment before
    kind: str  # "line", "call", "base case", "return" or "last"


def moments(recording: Recording, always: int | None, drawn: Collection[str]) -> Iterator[Moment]:
    """Each change to a board, a collection, a running total or the output; and recursive calls.

    A local that only one statement sets, such as nr = r + dr, is a passing detail and gets none.
    The event `always` gets a moment whatever it does. The `drawn` variables stay in view.
    """
    prints, last = dict(recording.prints), len(recording.places) - 1
    lasting = {*recording.boards, *drawn}
    calls: list[Call] = []
    printed = 0  # how much of the output there is so far
    is_leaf = False  # whether the call in progress has not called itself

    for event, (path, (variables, written)) in enumerate(zip(recording.paths(), recording.views())):
        depth, function = recording.depths[event], recording.function(event)
        kind, returned = "line", None
        if depth > len(calls):
            given = [variables.get(name) for name in function.parameters]
            arguments = [one.value if one and one.depth == depth else GONE for one in given]
            calls.append(Call(event, function.name, arguments))
            written, is_leaf = {}, True  # a call only brings other variables into view
            if function.recursive or not event:
                kind = "call"
        elif depth < len(calls):
            returned = calls.pop()
            if recording.function(event - 1).recursive:
                kind, is_leaf = "return", False
        elif function.recursive and is_leaf and _is_leaving(recording, event):
            kind = "base case"

        changed = written and _worth_telling(written, variables, recording, event)
        told, printed = printed, prints.get(event, printed)
        if event == last:
            kind = "last"
            if not recording.cut:  # a buffer may be emptied as the program ends
                printed = len(recording.output)
        if changed or printed != told or kind != "line" or event == always:
            news = recording.output[told:printed]
            visible = {
                name: variable
                for name, variable in variables.items()
                if variable.depth in (0, depth) or name in lasting or name in changed
            }
            yield Moment(event, path, visible, changed, calls[-8:], returned, news, kind)


def _is_leaving(recording: Recording, event: int) -> bool:
    """Whether the event is a return statement, after which the caller goes on."""
    line = recording.source.lines.get(recording.places[event], "")
    after = recording.depths[event + 1 : event + 2]
    return line.lstrip().startswith("return") and any(d < recording.depths[event] for d in after)


def _worth_telling(
    written: Variables, variables: Variables, recording: Recording, event: int
) -> Variables:
    """The changes that get a moment. A list with several names is told once, by the line's own."""
    named = recording.source.names[recording.places[event]]
    told, collections, function = {}, set(), recording.function(event)
    for name in sorted(written.keys() & variables.keys(), key=lambda n: (n not in named, n)):
        value, _, identity, _ = variables[name]
        if isinstance(value, _COLLECTIONS):
            if identity not in collections:
                told[name] = written[name]
            collections.add(identity)
        elif function.assigned[name.rpartition(".")[2]] > 1 or name in function.declared:
            told[name] = written[name]
    return told
