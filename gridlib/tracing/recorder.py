"""Record the statements that someone's code runs, and what each does to its variables.

This file and those that it imports need only the standard library, so a program starts quickly.
"""

import linecache
import sys
import threading
import time
import traceback
from array import array
from collections import defaultdict
from collections.abc import Callable, Iterable
from copy import copy as shallow_copy
from sys import setrecursionlimit  # the real one: launcher.py replaces it
from types import CodeType, FrameType, ModuleType
from typing import Any

from gridlib.run.cells import blank_lines_above
from gridlib.tracing.copying import Copier, Full, differs, fields_of
from gridlib.tracing.recording import GONE, Recording
from gridlib.tracing.source import PER_FILE, Effects, is_inline

MAX_BYTES = 70_000_000  # of changes and their copies
MAX_PRINTED = 4_000_000
MAX_EXPLAINED = 100_000  # events. Going through more would take the slider past its time
_CHANGE_BYTES = 160
_SPARE_DEPTH = 100
_MAX_ROWS = 100
_FUNCTION, _GENERATOR = 0x1, 0x20  # flags of a code object; inspect names them, but is slow to load


class _Call:
    def __init__(self, frame: FrameType, effects: Effects) -> None:
        self.frame, self.effects = frame, effects
        self.thread = threading.get_ident()
        self.place = effects.place(frame.f_lineno or 1)  # of the statement that is running
        self.is_new = True  # no statement has begun yet
        self.names: dict[str, None] = {}  # all that it has brought into view, in order


class _Watch:
    """A value that can change, its newest copy, and the names in view that hold it."""

    def __init__(self, value: Any, copy: Any) -> None:
        self.value, self.copy = value, copy
        self.names: dict[str, int] = {}  # each with its depth
        self.rows = array("Q")  # their identities, if it is a board


class Recorder:
    """Fills a Recording, from the calls of sys.settrace."""

    def __init__(
        self, is_own: Callable[[str], bool], printed: Callable[[], int], lines: int, seconds: float
    ) -> None:
        self.is_own, self.printed, self.max_lines = is_own, printed, lines
        self._recording = Recording()
        self._offsets: dict[str, int] = {}  # by file: the place before its first line
        self._event = -1
        self.cut = self._too_deep = False
        self.on_cut: Callable[[], object] = lambda: None
        self._copier = Copier(MAX_BYTES)
        self._calls: list[_Call] = []
        self._effects: dict[tuple[str, CodeType], Effects] = {}
        self._holders: dict[str, dict[int, Any]] = defaultdict(dict)  # by name, then by depth
        self._objects: dict[int, dict[str, list[str]]] = defaultdict(dict)  # fields, by depth, name
        self._in_view: dict[str, tuple[int, int]] = {}  # by name: the depth and the identity
        self._watched: dict[int, _Watch] = {}  # by identity
        self._reads_write = False  # there is a defaultdict, which grows when it is read
        self._raised: tuple[BaseException | None, int] = None, 0
        self._deadline = time.process_time() + seconds
        self._next_look = 0.0

    def on_call(self, frame: FrameType, event: str, arg: Any) -> Any:
        """The function for sys.settrace. A class's body counts as part of its first line."""
        code = frame.f_code
        if self.cut or is_inline(code) or not self.is_own(code.co_filename):
            return None
        if not code.co_flags & _FUNCTION and code.co_name != "<module>":
            return None
        if code.co_name == "__annotate__":  # from 3.14, annotations are a function of their own
            return None
        thread = threading.get_ident()  # people run main in a thread, for a deeper stack
        is_other = self._calls and self._calls[-1].thread != thread
        if is_other and any(call.thread == thread for call in self._calls):
            return None  # only the newest thread is followed
        return self._on_event(frame, event, arg)

    def _on_event(self, frame: FrameType, event: str, arg: Any) -> Any:
        if self.cut:
            return None
        try:
            if event == "call":
                self._enter(frame)
            elif not self._calls or frame is not self._calls[-1].frame:
                pass  # an older thread's
            elif event == "line":
                self._on_line(self._calls[-1])
            elif event == "return":
                self._leave(arg)
            else:
                if arg[0] is not StopIteration:  # with which some Pythons end a loop
                    self._recording.raising.add(self._event)
                if arg[1] is not self._raised[0]:
                    self._raised = arg[1], self._event + 1
        except (Full, RecursionError) as error:
            self.cut, self._too_deep = True, isinstance(error, RecursionError)
            sys.settrace(None)  # the rest runs at full speed
            limit = sys.getrecursionlimit()
            setrecursionlimit(limit + _SPARE_DEPTH)
            self.on_cut()
            setrecursionlimit(limit)
        return self._on_event

    def _enter(self, frame: FrameType) -> None:
        code, file, source = frame.f_code, frame.f_code.co_filename, self._recording.source
        if file not in self._offsets:
            self._offsets[file] = len(self._offsets) * PER_FILE + blank_lines_above(file)
            source.add("".join(linecache.getlines(file)), self._offsets[file])
        if (file, code) not in self._effects:
            self._effects[file, code] = Effects(code, source, self._offsets[file])
        if self._calls:
            self._look(self._calls[-1], is_finished=False)
        call = _Call(frame, self._effects[file, code])
        self._calls.append(call)
        self._begin(call)
        if code.co_name != "<module>":
            parameters = code.co_varnames[: code.co_argcount]
            self._bind(call, [*call.effects.globals, *parameters, *sorted(frame.f_locals)])

    def _on_line(self, call: _Call) -> None:
        place = call.effects.place(line) if (line := call.frame.f_lineno) else call.place
        if place != call.place or call.is_new or call.frame.f_lasti in call.effects.repeats:
            self._look(call, is_finished=True)
            call.place, call.is_new = place, False
            self._begin(call)

    def _leave(self, result: Any) -> None:
        self._look(self._calls[-1], is_finished=True)
        depth, left = len(self._calls), self._calls.pop()
        if not self._calls:
            return  # its variables stay, to be seen at the end
        call = self._calls[-1]
        self._begin(call)
        code = call.frame.f_code
        if result is not None and not left.frame.f_code.co_flags & _GENERATOR:
            watch = self._watched.get(id(result))
            copy = watch.copy if watch else self._copier.copy(result)
            self._copier.spend(_CHANGE_BYTES)
            self._recording.returns[self._event] = copy
        self._objects.pop(depth, None)
        for name in left.names:
            holders = self._holders[name]
            holders.pop(depth, None)
            owner = next(reversed(holders), 0)
            if depth - 1 in holders:
                owner = depth - 1
            elif 0 in holders and (name in call.effects.globals or code.co_name == "<module>"):
                owner = 0
            if self._in_view.get(name, (None,))[0] != owner:
                self._note(name, owner)
        rebound = [*code.co_cellvars, *code.co_freevars, *self._objects[depth - 1]]
        if left.thread != call.thread:  # it may have gone on unseen
            rebound += sorted(call.frame.f_locals)
        borrowed = call.effects.borrowed[call.place]
        self._bind(call, [name for name in rebound if name not in borrowed])

    def _begin(self, call: _Call) -> None:
        self._recording.places.append(call.place)
        self._recording.depths.append(len(self._calls))
        self._event += 1
        if self._event + 1 >= self.max_lines:
            raise Full
        if time.monotonic() > self._next_look:  # asking for the processor's time is slow
            self._next_look = time.monotonic() + 0.02
            if time.process_time() > self._deadline:
                raise Full

    def _look(self, call: _Call, is_finished: bool) -> None:
        """Record what the running statement has done so far."""
        effects, place, prints = call.effects, call.place, self._recording.prints
        names = effects.stores.get(place, [])
        if place in effects.mutating or self._reads_write:
            for watch in self._watched.values():
                if differs(watch.value, watch.copy):
                    self._renew(watch)
                self._note_rows(watch)
            if self._objects[0]:
                for name in list(self._objects[0]):
                    self._hold(call, name, call.frame.f_globals.get(name, GONE), 0, False)
            names = [*names, *self._objects[len(self._calls)]]
            printed = self.printed()
            if printed != prints[-1][1]:
                self._copier.spend(_CHANGE_BYTES)
                prints.append((self._event, printed))
                if printed > MAX_PRINTED:
                    raise Full
        if not is_finished:
            names = [name for name in names if name not in effects.borrowed[place]]
        if names:
            self._bind(call, names)

    def _renew(self, watch: _Watch) -> None:
        room = self._copier.room
        copy = self._copier.copy(watch.value, watch.copy)
        if copy == watch.copy:  # some values never equal their copies, such as a set of objects
            self._copier.room = room
            return
        watch.copy = copy
        for name, depth in watch.names.items():
            self._add(name, copy, depth, id(watch.value))

    def _note_rows(self, watch: _Watch) -> None:
        """Copies do not show which rows are one list, and so which cells a line sets."""
        board = watch.value
        if self._event >= MAX_EXPLAINED or type(board) is not list:
            return
        if watch.rows or (0 < len(board) <= _MAX_ROWS and type(board[0]) is list):
            rows = array("Q", map(id, board[:_MAX_ROWS]))
            if rows != watch.rows:
                watch.rows = rows
                self._recording.rows.setdefault(self._event, []).append((id(board), rows))

    def _bind(self, call: _Call, names: Iterable[str]) -> None:
        """Look at what these names hold now. A global belongs to depth 0."""
        frame = call.frame
        own = None if frame.f_code.co_name == "<module>" else frame.f_locals
        for name in names:
            if own is None or name in call.effects.globals:
                self._hold(call, name, frame.f_globals.get(name, GONE), 0)
            else:
                self._hold(call, name, own.get(name, GONE), len(self._calls))

    def _hold(self, call: _Call, name: str, value: Any, depth: int, is_used: bool = True) -> None:
        """An object of their own class is held as its fields, each under a name such as game.board.

        A name that the call does not use must not take the place of one that it does.
        """
        held, objects = {name: value}, self._objects[depth]
        gone = dict.fromkeys(objects.pop(name, ()), GONE)  # the fields that it had
        if callable(value) or isinstance(value, ModuleType):
            held = {name: GONE}
        elif type(value).__module__ == call.frame.f_globals.get("__name__"):
            fields = fields_of(value).items()
            if own := {f"{name}.{key}": item for key, item in fields if not _is_pythons(key)}:
                held = {name: GONE} | own
            objects[name] = list(held)  # even with no fields, since it may get some
        for key, item in (gone | held).items():
            holders = self._holders[key]
            is_same = holders.get(depth, GONE) is item
            if item is GONE:
                holders.pop(depth, None)
            else:
                holders[depth] = item
            shown = self._in_view.get(key, (depth,))[0]
            if shown != depth and (item is GONE or not is_used):
                continue
            if not is_same or shown != depth:
                call.names[key] = None
                self._note(key, depth)

    def _note(self, name: str, depth: int) -> None:
        """Bring into view the variable of that name and depth."""
        value = copy = self._holders[name].get(depth, GONE)
        _, old = self._in_view.pop(name, (0, 0))
        if value is not GONE:
            self._in_view[name] = depth, id(value)
            if id(value) not in self._watched:
                copy = self._copier.copy(value)
                if copy is not value:
                    self._watched[id(value)] = _Watch(value, copy)
                    self._note_rows(self._watched[id(value)])
                    self._reads_write |= isinstance(value, defaultdict)
            if watch := self._watched.get(id(value)):
                watch.names[name], copy = depth, watch.copy
        if old != id(value) and old in self._watched:
            self._watched[old].names.pop(name, None)
            if not self._watched[old].names:
                del self._watched[old]
        self._add(name, copy, depth, id(value))

    def _add(self, name: str, copy: Any, depth: int, identity: int) -> None:
        self._copier.spend(_CHANGE_BYTES)
        self._recording.changes.append((self._event, name, copy, depth, identity))

    def recording(self, error: BaseException | None = None) -> Recording:
        """What has been recorded. After a crash, it ends on the line that raised the error."""
        end = self._raised[1] if error and error is self._raised[0] else self._event + 1
        kept = shallow_copy(self._recording)
        kept.places, kept.depths = kept.places[:end], kept.depths[:end]
        kept.changes = [change for change in kept.changes if change[0] < end]
        kept.indexes = _field_indexes(self._copier.tuple_types)
        kept.tuple_types = {kind.__name__ for kind in self._copier.tuple_types}
        kept.error = _named(error) if error else ""
        # The recorder's own calls reach the limit a moment before an endless recursion does.
        kept.cut = self.cut and not (self._too_deep and isinstance(error, RecursionError))
        if error and end and not kept.cut:
            for frame, line in traceback.walk_tb(error.__traceback__):
                code = frame.f_code
                if code.co_filename in self._offsets and line and not is_inline(code):
                    kept.places[-1] = self._offsets[code.co_filename] + line
        return kept


def _field_indexes(tuple_types: Iterable[type]) -> dict[str, int]:
    """Not of a name that two of them have in different places."""
    places = defaultdict(set)
    for kind in tuple_types:
        for index, name in enumerate(getattr(kind, "_fields", ())):
            places[name].add(index)
    return {name: min(at) for name, at in places.items() if len(at) == 1}


def _is_pythons(field: str) -> bool:
    """Such as an enum's _value_."""
    return field.startswith("_") and field.endswith("_")


def _named(error: BaseException) -> str:
    try:
        message = str(error)
    except Exception:  # such as a KeyError whose key is a very long number
        message = ""
    return f"{type(error).__name__}: {message}".rstrip(": ")[:300]
