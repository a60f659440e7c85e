"""Notice when a student's answer calls one of gridlib's own solutions.

The calls are watched as they happen. So it does not matter how the solution was imported or
renamed, and a comment, a string or a comparison in a spare cell raises no alarm.
"""

import functools
import linecache
import os
import re
import sys
from collections.abc import Iterator
from types import FrameType
from typing import Any

import gridlib
from gridlib.practice.exercise import Function
from gridlib.problems import PROBLEMS

PERMITTED = ("inside", "neighbours", "parse", "random_board", "start_board")

_PACKAGE = os.path.dirname(gridlib.__file__) + os.sep
_SOLUTIONS = tuple(
    _PACKAGE + place
    for place in ("grid.py", os.path.join("coursework", "papers"), *(p + os.sep for p in PROBLEMS))
)
_LIBRARY = os.path.dirname(os.__file__) + os.sep


class Lookout:
    """Watches over one task. Afterwards, `seen` describes the first borrowing."""

    def __init__(self, name: str) -> None:
        self.name, self.seen = name, ""

    def watching(self, function: Function) -> Function:
        @functools.wraps(function)
        def watched(*arguments: Any) -> Any:
            tracer = sys.gettrace()
            sys.settrace(self.on_call)
            try:
                value = function(*arguments)
                return list(value) if isinstance(value, Iterator) else value
            finally:
                sys.settrace(tracer)

        return watched

    def on_call(self, frame: FrameType, event: str, arg: Any) -> None:
        if frame.f_code.co_filename.startswith(_SOLUTIONS) and not self.seen:
            self.seen = self._blame(frame)

    def _blame(self, called: FrameType) -> str:
        name = called.f_code.co_name
        if name in PERMITTED or name.startswith("<"):
            return ""
        solution = f"{called.f_globals['__name__']}.{name}"
        caller = called.f_back
        while caller and _in_library(caller.f_code.co_filename):
            caller = caller.f_back
        if caller is None:
            return ""
        file, number = caller.f_code.co_filename, caller.f_lineno
        if file == __file__:
            return f"{self.name} is {solution} under another name{_binding(self.name)}"
        if file.startswith((_PACKAGE, "<frozen")):  # show() at work, or an import
            return ""
        line = linecache.getline(file, number).strip()[:200]
        return f"{self.name} calls {solution} at line {number}: {line}"


def _in_library(file: str) -> bool:
    return file.startswith(_LIBRARY) and not file.startswith(_PACKAGE)  # which may lie inside it


def _binding(name: str) -> str:
    """The last line of the notebook that gave the name its value."""
    binds = re.compile(rf"\s*({name}\s*=[^=]|from\s.*\simport\s.*(\b{name}\b|\*))")
    for cell in reversed(getattr(sys.modules["__main__"], "In", [])):
        for number, line in reversed(list(enumerate(cell.splitlines(), 1))):
            if binds.match(line):
                return f", at line {number}: {line.strip()[:200]}"
    return ""
