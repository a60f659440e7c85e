"""Runs in a student's kernel before their notebook does: caps it, and keeps the tests as they are.

This defeats shortcuts, such as replacing one of gridlib's functions. It does not stop an attack.
"""

import builtins
import os
import sys
from contextlib import suppress
from functools import partial
from types import BuiltinFunctionType, FunctionType
from typing import Any

import gridlib
from gridlib.tutor.edit_search import SWITCH

MAX_MEMORY = 2_000_000_000
MAX_OUTPUT = 20_000  # characters from one cell
CUT = "\n[The rest of this output was cut.]\n"

_shells: list[Any] = []


def is_grading() -> bool:
    return bool(_shells)


def prepare(shell: Any) -> None:
    _shells.append(shell)
    os.environ[SWITCH] = "1"  # feedback offers neither lines nor a fix
    _cap_memory()
    _cap_output(shell)
    _protect_gridlib(shell)
    for name in ("pip", "uv", "conda", "mamba", "micromamba"):
        shell.register_magic_function(_install_nothing, "line", name)
    # IPython runs `!command` in a terminal, and the right to those would include the teacher's.
    shell.system = lambda command: print(shell.getoutput(command, split=False, depth=1), end="")
    if sys.platform != "win32":
        os.register_at_fork(after_in_child=_print_directly)
    # IPython's own exit() would stop the kernel a moment later, in some innocent cell.
    shell.user_ns.update(exit=sys.exit, quit=sys.exit)


def _install_nothing(line: str) -> None:
    print("Nothing is installed while a notebook is graded.")


def _print_directly() -> None:
    """A forked child would send its output to the kernel over TCP, which it may not use."""
    sys.stdout, sys.stderr = sys.__stdout__, sys.__stderr__


def _cap_memory() -> None:
    if sys.platform != "win32":
        import resource

        with suppress(ValueError, OSError):  # there is a lower cap already, or none is allowed
            resource.setrlimit(resource.RLIMIT_DATA, (MAX_MEMORY, MAX_MEMORY))


def _cap_output(shell: Any) -> None:
    """Cut each cell's output in the kernel, before it can fill the grader's memory."""
    streams: Any = sys.stdout, sys.stderr
    written = 0

    def write_some(stream: Any, text: str) -> int:
        nonlocal written
        room = MAX_OUTPUT - written
        written += len(text)
        if room >= 0:
            type(stream).write(stream, text if len(text) <= room else text[:room] + CUT)
        return len(text)

    def reset() -> None:
        nonlocal written
        written = 0
        sys.stdout, sys.stderr = streams
        for stream in streams:  # each time, because IPython puts its own write back after a cell
            stream.write = partial(write_some, stream)

    for event in ("pre_execute", "post_execute"):
        shell.events.register(event, reset)


def _protect_gridlib(shell: Any) -> None:
    """Between cells, undo whatever they did to gridlib or to Python's built-ins."""
    for name in gridlib.__all__:  # these load on first use, and only what is loaded can be restored
        setattr(gridlib, name, getattr(gridlib, name))
    modules = {
        name: module for name, module in sys.modules.items() if name.split(".")[0] == "gridlib"
    }
    members: list[tuple[Any, str, Any]]
    members = [(owner, *item) for owner in modules.values() for item in vars(owner).items()]
    ours = [value for _, _, value in members if getattr(value, "__module__", "") in modules]
    classes = {value for value in ours if isinstance(value, type)}
    members += [(owner, *item) for owner in classes for item in vars(owner).items()]
    # A variable that gridlib itself rebinds starts as None, and is left alone.
    members = [member for member in members if member[2] is not None]
    members += [
        (builtins, name, value)
        for name, value in vars(builtins).items()
        if isinstance(value, type | BuiltinFunctionType) and name != "input"
    ]
    codes = [(value, value.__code__) for value in ours if isinstance(value, FunctionType)]
    namespaces = [(vars(owner), owner, name, value) for owner, name, value in members]
    put = setattr  # which may itself have been replaced by then

    def restore() -> None:
        sys.modules.update(modules)
        for namespace, owner, name, value in namespaces:
            if namespace.get(name) is not value:
                put(owner, name, value)
        for function, code in codes:
            if function.__code__ is not code:
                function.__code__ = code

    for event in ("pre_execute", "post_execute"):  # the kernel itself needs the built-ins at once
        shell.events.register(event, restore)
