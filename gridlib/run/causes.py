"""Causes of failure that lie outside any one problem, each found by trying it out."""

import copy
import inspect
import operator
import random
import sys
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import partial, wraps
from itertools import chain
from types import CellType, CodeType, FrameType, FunctionType, GeneratorType
from typing import Any, NamedTuple, TypeVar

from gridlib.formats.arrays import is_array
from gridlib.run.answers import ANYTHING
from gridlib.run.cases import Case, Function
from gridlib.run.outcome import Outcome, attempt, is_learners

Given = TypeVar("Given")
Call = Callable[[], Outcome]
UNSTEADY = "gives different results when it is called twice with the same input."
MAX_CALLS, CONFIRMATIONS = 20, 4
_MISSING = object()
_MUTABLE = (list, set, dict, deque)
_USED_UP = (zip, map, filter, enumerate, GeneratorType)


class _Variable(NamedTuple):
    name: str  # empty for the state of the random numbers
    get: Callable[[], Any]
    set: Callable[[Any], object]


_CHANCE = [_Variable("", random.getstate, random.setstate)]
if sys.platform != "emscripten":
    import numpy.random

    _CHANCE.append(_Variable("", numpy.random.get_state, numpy.random.set_state))


class _Saved:
    """A variable's value, and what each list, set, dictionary or array inside it holds."""

    def __init__(self, variable: _Variable) -> None:
        self.variable, self.value = variable, variable.get()
        inside = _collections(self.value) if variable.name else []
        self.contents = [(collection, copy.copy(collection)) for collection in inside]

    def changed(self) -> bool:
        rebound = self.variable.get() is not self.value
        return rebound or not all(_same(*pair) for pair in self.contents)

    def restore(self) -> None:
        if self.variable.get() is not self.value:
            self.variable.set(self.value)
        for collection, contents in self.contents:
            if not _same(collection, contents):
                _refill(collection, contents)


class Memory:
    """All that a function may keep from one call to the next, as it was before the first."""

    def __init__(self, function: Function) -> None:
        self._function = function
        self._before = [_Saved(variable) for variable in [*_variables(function, set()), *_CHANCE]]

    def unsteadiness(
        self,
        run: Callable[[Given], Outcome],
        agree: Callable[[Outcome, Outcome], bool],
        seen: Iterable[tuple[Given, Outcome]],
    ) -> str:
        """Completes "Your function ...", if it does not repeat what it was seen to do.

        The failing case comes first in `seen`. A variable that is to blame is put back as it was,
        so that the next check says the same.
        """

        def differ(one: Outcome, other: Outcome) -> bool:
            return "endless" not in (one.fault, other.fault) and not agree(one, other)

        after, blamed = self._now(), []
        try:
            for number, (case, earlier) in enumerate(seen):
                first = _from(self._before, partial(run, case))
                again = (run(case) for _ in range(1 if number else CONFIRMATIONS))
                if any(differ(first, other) for other in chain([earlier], again)):
                    blamed = self._to_blame(partial(run, case), partial(differ, first), after)
                    return f"{UNSTEADY} {_cause(blamed)}".strip()
            return ""
        finally:
            for saved in [*after, *(saved for saved in blamed if saved.variable.name)]:
                saved.restore()

    def remark(self, case: Case) -> str:
        """A fact about the function's variables that often explains a failure, if one holds."""
        for saved in self._before:
            if isinstance(saved.value, _USED_UP):
                return (
                    f"{saved.variable.name} is a {type(saved.value).__name__} object, which one "
                    "loop uses up, so later loops find it empty. list(...) makes one that lasts."
                )
        return _shared_rows(self._function, case)

    def restore(self) -> None:
        for saved in self._before:
            if saved.variable.name:
                saved.restore()

    def _now(self) -> list[_Saved]:
        return [_Saved(saved.variable) for saved in self._before]

    def _to_blame(
        self, call: Call, differs: Callable[[Outcome], bool], state: list[_Saved]
    ) -> list[_Saved]:
        """The variables whose later value, alone, changes the result every time."""
        for _ in range(MAX_CALLS):
            if differs(_from(state, call)):
                break
            state = self._now()

        def changes_result(*later: _Saved) -> Iterator[bool]:
            return (differs(_from([*self._before, *later], call)) for _ in range(CONFIRMATIONS))

        if any(changes_result()):  # so the cause is something that is not saved here
            return []
        pairs = zip(self._before, state)
        return [old for old, new in pairs if all(changes_result(new)) and old.changed()]


def _cause(blamed: list[_Saved]) -> str:
    if names := sorted({saved.variable.name for saved in blamed} - {""}):
        return (
            f"Something outlives the call: it changes {' and '.join(names)}, and the next call "
            "starts from what is left. So this input may well pass on a first call."
        )
    return "It draws random numbers, and its result depends on them." if blamed else ""


def _from(state: list[_Saved], call: Call) -> Outcome:
    for saved in state:
        saved.restore()
    return call()


def _variables(function: Any, visited: set[int]) -> Iterator[_Variable]:
    """The globals, enclosing variables and defaults of a learner's function and its helpers."""
    function = inspect.unwrap(function) if callable(function) else None
    if not isinstance(function, FunctionType) or id(function) in visited:
        return
    visited.add(id(function))
    code, names = function.__code__, function.__globals__
    if not is_learners(code.co_filename):
        return
    variables = [_global(names, name) for name in _names(code)]
    variables += map(_enclosing, code.co_freevars, function.__closure__ or ())
    for name, parameter in inspect.signature(function).parameters.items():
        default = partial(getattr, parameter, "default")
        variables.append(_Variable(f"the default value of {name}", default, lambda value: None))
    for variable in variables:
        yield variable
        if isinstance(variable.get(), FunctionType):
            yield from _variables(variable.get(), visited)


def _names(code: CodeType) -> list[str]:
    inner = (name for part in code.co_consts if isinstance(part, CodeType) for name in _names(part))
    return list(dict.fromkeys([*code.co_names, *inner]))


def _global(names: dict[str, Any], name: str) -> _Variable:
    def put(value: Any) -> None:
        names[name] = value
        if value is _MISSING:
            del names[name]

    return _Variable(name, partial(names.get, name, _MISSING), put)


def _enclosing(name: str, cell: CellType) -> _Variable:
    def get() -> Any:
        with suppress(ValueError):  # it has no value yet
            return cell.cell_contents
        return _MISSING

    return _Variable(name, get, partial(setattr, cell, "cell_contents"))


def _collections(value: Any) -> list[Any]:
    """Whatever can be changed in place in a value, however deep."""
    found, waiting = {}, [value]
    while waiting:
        item = waiting.pop()
        if (isinstance(item, (*_MUTABLE, tuple)) or is_array(item)) and id(item) not in found:
            found[id(item)] = item
            waiting += [] if is_array(item) else _items(item)
    return [item for item in found.values() if not isinstance(item, tuple)]


def _items(collection: Any) -> list[Any]:
    return [*collection, *collection.values()] if isinstance(collection, dict) else [*collection]


def _same(collection: Any, contents: Any) -> bool:
    if is_array(collection):
        return bool(collection.tobytes() == contents.tobytes())
    if isinstance(collection, set):
        return bool(collection == contents)
    now, then = _items(collection), _items(contents)
    return len(now) == len(then) and all(map(operator.is_, now, then))


def _refill(collection: Any, contents: Any) -> None:
    if is_array(collection):
        collection[...] = contents
        return
    collection.clear()
    fill = collection.update if isinstance(collection, set | dict) else collection.extend
    fill(contents)


def _shared_rows(function: Function, case: Case) -> str:
    """A sentence, if the function makes a table whose rows are all one list."""
    tables: list[str] = []

    def on_event(frame: FrameType, event: str, returned: Any) -> None:
        if event == "return" and is_learners(frame.f_code.co_filename):
            values = {f"what {frame.f_code.co_name} returns": returned, **frame.f_locals}
            tables.extend(name for name, value in values.items() if _is_one_row(value))

    @wraps(function)
    def observed(*arguments: Any) -> None:
        profiler = sys.getprofile()
        sys.setprofile(on_event)
        try:
            function(*arguments)
        finally:
            sys.setprofile(profiler)

    with suppress(NotImplementedError):
        attempt(observed, case, ANYTHING, seconds=0.2)
    named = [name for name in tables if "<" not in name and not name.startswith(".")]
    if not named:
        return ""
    return (
        f"The rows of {named[-1]} are all the same list, so a change to one row shows in every "
        "row. This is called aliasing, and [[0] * w] * h does it. "
        "[[0] * w for _ in range(h)] makes separate rows."
    )


def _is_one_row(value: Any) -> bool:
    if type(value) is not list or len(value) < 2 or type(value[0]) is not list:
        return False
    return all(row is value[0] for row in value)
