"""trace(...): replay an unchanged program or function beside its source."""

import os
import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import groupby
from pathlib import Path
from typing import Any

from gridlib.formats.lines import each_line, excerpt, plural
from gridlib.grid import Board
from gridlib.run.errors import wrong_parameters
from gridlib.run.programs.process import Run
from gridlib.run.programs.program import CompileError, Program
from gridlib.run.programs.scratch import scratch_folder
from gridlib.run.stack import DEPTH, MAX_DEPTH
from gridlib.tracing.captions import ending
from gridlib.tracing.film import film_of_run
from gridlib.tracing.layers import rows_of
from gridlib.tracing.positions import Positions
from gridlib.tracing.printed_film import film_of_printed
from gridlib.tracing.recording import Recording
from gridlib.tracing.running import MAX_OUTPUT, SECONDS, as_text, record_function, record_program
from gridlib.view.display import replay
from gridlib.view.frame import Film

Boards = dict[str, list[Board[Any]]]


@dataclass(frozen=True, eq=False, repr=False)
class Trace:
    """A recorded run. As the last line of a cell, it shows its slider."""

    output: str  # all that it printed
    result: Any  # what a function returned
    _summary: str
    _boards: Callable[[], Boards]
    _film: Callable[[], Film]
    _large: bool

    @cached_property
    def boards(self) -> Boards:
        """For each variable that held a board, by name: its successive values."""
        return self._boards()

    def __repr__(self) -> str:
        return f"<{self._summary}>"

    def _film_(self, turns: range) -> Film:
        return self._film()

    def _repr_mimebundle_(self, **options: Any) -> dict[str, Any]:
        return replay(self, large=self._large)._repr_mimebundle_(**options)


def trace(
    code: Any,
    *arguments: Any,
    boards: Sequence[str] | None = None,
    look: str = "plain",
    large: bool = False,
) -> Trace:
    """Run trace("main.py", text) or trace(function, *arguments), and record every change.

    boards names the boards to show at first, and look is a game whose tiles to use.
    large=True suits a projector. Of a C, C++ or Java file, it shows the boards that are printed.
    """
    if isinstance(code, str | os.PathLike) and "\n" not in str(code):
        recording, title = _program(code, arguments), Path(code).name
        if isinstance(recording, Run):
            return _printed(recording, f"A run of {title}", large)
    elif callable(code):
        if wrong_parameters(code, code, arguments):
            raise ValueError(
                f"this function cannot be called with {plural(len(arguments), 'argument')}; "
                "give its arguments after it, as in trace(flood_fill, board, 0, 0)"
            )
        recording = record_function(code, arguments, depth=_depth_for(code))
        title = getattr(code, "__name__", "function")
    else:
        raise ValueError(
            f"trace takes a function or the name of a program's file, but this is {excerpt(code)}; "
            'write trace(flood_fill, board, 0, 0) or trace("main.py", text)'
        )
    title, positions, look = f"A run of {title}", Positions(recording), look or "plain"
    found = [*recording.boards, *positions.row_in_key]
    names = [name for name in found if name not in positions.records]
    lines = plural(len(recording.places), "line")
    return Trace(
        recording.output,
        recording.result,
        f"{title}: {lines} run; boards: {', '.join(names) or 'none'}. {ending(recording)}",
        partial(_histories, names, recording, positions),
        partial(film_of_run, recording, title, boards=boards, look=look, positions=positions),
        large,
    )


def _histories(names: list[str], recording: Recording, positions: Positions) -> Boards:
    lists: dict[int, list[Any]] = {}  # a row that has not changed is one list in them all

    def as_list(row: Any) -> list[Any]:
        if type(row) is not list and id(row) not in lists:
            lists[id(row)] = list(row)
        return lists.get(id(row), row)

    def history(name: str) -> list[Board[Any]]:
        if name not in positions.row_in_key:
            return [list(map(as_list, board)) for _, board in recording.boards[name]]
        boards = (rows_of(value, positions.row_in_key[name]) for value in recording.values[name])
        return [board for board, _ in groupby(filter(None, boards))]

    return {name: history(name) for name in names}


def _printed(run: Run, title: str, large: bool) -> Trace:
    boards, end, film = film_of_printed(run, title)
    summary = f"{title}: {plural(len(boards), 'board')} printed. {end}"
    named = {"printed": boards} if boards else {}
    return Trace(as_text(run.stdout), None, summary, lambda: named, lambda: film, large)


def _depth_for(function: Any) -> int:
    """The recursion limit, which is fixed while the function runs."""
    names = getattr(getattr(function, "__code__", None), "co_names", ())
    return MAX_DEPTH if "setrecursionlimit" in names else max(DEPTH, sys.getrecursionlimit())


def _program(path: "str | os.PathLike[str]", arguments: tuple[Any, ...]) -> Recording | Run:
    text = arguments[0] if arguments else ""
    if len(arguments) > 1 or not isinstance(text, str):
        raise ValueError(
            f'a program takes one text as its input, as in trace("main.py", "3 3\\n..."), '
            f"but this is {excerpt(arguments[-1])}"
        )
    with scratch_folder("gridlib-trace-") as folder:
        program = Program.load(path, folder)
        program.max_output = MAX_OUTPUT
        try:
            program.build()
        except CompileError as error:
            raise ValueError(f"{program.name} cannot be run:\n{error}") from None
        tidy, literal = _tidied(text), _as_typed(text)
        if program.language != "Python":
            return program.run(tidy, SECONDS)
        recording = record_program(program, tidy)
        if recording.error and not recording.cut and tidy != literal:
            # In some problems a blank line or a space means something.
            other = record_program(program, literal)
            return recording if other.error else other
        return recording


def _tidied(text: str) -> str:
    """An input as the judge gives it: plain characters, single spaces and no blank line."""
    lines = [line.text for line in each_line(text)] if text.strip("\ufeff \t\r\n") else []
    tidy = []
    for _, alike in groupby(lines, len):
        rows = list(alike)
        spaced = [" ".join(row.split()) for row in rows]
        has_digits = any(map(str.isdigit, "".join(rows)))
        spaces_are_cells = len(set(map(len, spaced))) > 1 and not has_digits
        tidy += rows if spaces_are_cells else spaced
    return "".join(f"{line}\n" for line in tidy)


def _as_typed(text: str) -> str:
    """The input with nothing changed but its line ends."""
    lines = text.replace("\r\r\n", "\n").strip("\ufeff\r\n").splitlines()
    return "".join(f"{line}\n" for line in lines)
