"""Run a page's cells inside Pyodide as a notebook would, and give their output as HTML."""

import ast
import io
import linecache
import re
import signal
import sys
import time
import traceback
from collections.abc import Callable, Iterable, Iterator
from contextlib import redirect_stderr, redirect_stdout, suppress
from functools import partial
from itertools import count
from pathlib import Path
from typing import Any, NoReturn

import gridlib
from gridlib.registry import LESSONS, NEEDS_NUMPY
from gridlib.run.cases import Function
from gridlib.run.guard import TICK, Endless, Greedy, guarded, tick
from gridlib.run.outcome import is_learners
from gridlib.tutor.checking.check import CheckReport, check
from gridlib.tutor.leads import STAGE
from gridlib.tutor.parts import Note, Part
from gridlib.tutor.report import Report
from gridlib.view.display import film_of, grids_of, ringed
from gridlib.view.frame import Film, Frame
from gridlib.view.page import fragment, still_html

SECONDS = 2  # for a statement outside any function
SLOWER = 2  # about how many times as long Python takes here
MAX_PRINTED = 20_000
ELSEWHERE = "Download the notebook, and run it in JupyterLab."
_TOOLS = set(gridlib.__all__) - {"grid", "shark", "othello", "puyo", "firestorm"}
_GUARDING = {"check", "stress", "trace", "watch"}  # these stop the reader's code themselves
_ABSENT = {"numpy", "matplotlib", "scipy", "pandas", "IPython", "ipywidgets", "anywidget"}


class NotHere(Exception):
    """Holds what only JupyterLab can do."""


class _Clock:
    """A browser has no processor clock, but worker.js sends its ticks only while Python works."""

    ticks = 0

    def install(self) -> None:
        time.process_time = time.thread_time = self.seconds
        signal.signal(signal.SIGALRM, self.on_tick)

    def on_tick(self, *signalled: object) -> None:
        self.ticks += 1
        tick()

    def seconds(self) -> float:
        """As they would be on the desktop, so that the same code is in time."""
        return self.ticks * TICK / SLOWER


class _Output(io.TextIOBase):
    """What a cell has printed and shown, in order."""

    def __init__(self) -> None:
        self.shown: list[Callable[[], str]] = []
        self._printed, self._room = io.StringIO(), MAX_PRINTED

    def write(self, text: str) -> int:
        if self._room > 0:
            self._printed.write(text if len(text) < self._room else f"{text[: self._room]}…")
        self._room -= len(text)
        return len(text)

    def add(self, html: Callable[[], str]) -> None:
        """It is drawn later, and never if the cell is an earlier one."""
        if printed := self._printed.getvalue():
            self.shown.append(Note([Part("code", printed)])._repr_html_)
        self._printed = io.StringIO()
        self.shown.append(html)


class Kernel:
    def __init__(self, site: str) -> None:
        self._site = site
        self._names = vars(sys.modules["__main__"])
        self._names.update(hint=gridlib.hint, solution=gridlib.solution)
        self._after = [("", dict(self._names))]  # each earlier cell, and the names that it left
        self._absent = set(_ABSENT)
        self._numbers = count(1)
        self._output = _Output()
        self._passed: dict[str, bool] = {}
        self._unfinished: Report | None = None
        vars(gridlib).update(check=self._check, show=self._show, judge=_judge)
        for notebook in NEEDS_NUMPY:
            del LESSONS.places[notebook]
        for notebook in LESSONS:  # a report links to a lesson only if its notebook is there
            Path(f"{notebook}.ipynb").parent.mkdir(exist_ok=True)
            Path(f"{notebook}.ipynb").touch()
        _Clock().install()
        Note([])._repr_html_()  # loads Jinja while the reader is still writing

    def prepare(self, cells: Iterable[str], on_cell: Callable[[str], object]) -> None:
        """Leave just the names that these cells make. Those that have not changed run once."""
        kept = 1
        for cell in cells:
            if kept == len(self._after) or self._after[kept][0] != cell:
                del self._after[kept:]
                self._restore(kept)
                on_cell(cell)
                self._run_earlier(cell)
                self._after.append((cell, dict(self._names)))
            kept += 1
        self._restore(kept)
        on_cell("")

    def _restore(self, kept: int) -> None:
        self._names.clear()
        self._names.update(self._after[kept - 1][1])

    def _run_earlier(self, cell: str) -> None:
        """The page has this cell's pictures and reports already, so they are not made."""
        self._output = _Output()
        with suppress(BaseException), redirect_stdout(self._output), redirect_stderr(self._output):
            file, statements = self._parsed(cell)
            for statement in statements:
                match statement:
                    case ast.Expr(ast.Call(ast.Name(name))) if name in _TOOLS:
                        continue
                try:
                    self._execute(statement, file)
                except ModuleNotFoundError as error:
                    if error.name in _ABSENT:  # a later NameError is then not the reader's fault
                        self._absent.update(_names_made(statement))
                    raise

    def run(self, cell: str) -> dict[str, Any]:
        output = self._output = _Output()
        self._passed, self._unfinished = {}, None
        try:
            with redirect_stdout(output), redirect_stderr(output):
                output.add(partial(self._html, self._last_value(cell)))
        except BaseException as error:
            output.add(partial(_explained, error))
        html = "".join(map(_drawn, output.shown))
        html = re.sub(r'<a href="([\w/]+)\.ipynb">', rf'<a href="{self._site}\1.html">', html)
        return {"html": html, "passed": self._passed, "more": self._unfinished is not None}

    def more(self, is_wanted: Callable[[], bool]) -> str | None:
        """What small edits show about the last report, unless it ceases to be wanted."""

        def progress(stage: str, count: str) -> None:
            if not is_wanted():
                raise KeyboardInterrupt

        assert self._unfinished is not None
        html = self._unfinished._leads(progress)._repr_html_()
        return html if is_wanted() else None

    def _last_value(self, cell: str) -> Any:
        file, statements = self._parsed(cell)
        value = None
        try:
            for statement in statements:
                value = self._execute(statement, file)
        except Exception as error:
            self._excuse(type(error).__name__, str(error))
            raise
        return value

    def _parsed(self, cell: str) -> tuple[str, list[ast.stmt]]:
        file = f"/cell{next(self._numbers)}.py"
        linecache.cache[file] = len(cell), None, io.StringIO(f"{cell}\n", None).readlines(), file
        return file, ast.parse(cell, file).body

    def _execute(self, statement: ast.stmt, file: str) -> Any:
        if isinstance(statement, ast.Expr):
            code = compile(ast.Expression(statement.value), file, "eval")
        else:
            code = compile(ast.Module([statement], []), file, "exec")
        call = partial(eval, code, self._names)
        return guarded(call, SECONDS) if _GUARDING.isdisjoint(code.co_names) else call()

    def _html(self, value: Any) -> str:
        if isinstance(value, Report):
            outputs = value._outputs()
            parts = [
                fragment(one) if isinstance(one, Film) else one["text/html"] for one in outputs
            ]
            if value._has_leads():
                self._unfinished = value
                waiting = Note([Part("aside", f"{STAGE}…")], "sequel")._repr_html_()
                parts.insert(1, f'<div class="gridlib-more">{waiting}</div>')
            return "".join(parts)
        if hasattr(type(value), "_film_"):
            return fragment(film_of(value))
        if value is None:
            return ""
        note = value if isinstance(value, Note) else Note([Part("code", repr(value)[:MAX_PRINTED])])
        return note._repr_html_()

    def _check(self, name: str, function: Function) -> CheckReport:
        report = check(name, function)
        if failure := report._finding.failure:
            self._excuse(failure.outcome.error, failure.outcome.detail)
        self._passed[name] = report.passed
        return report

    def _excuse(self, error: str, detail: str) -> None:
        """Raise NotHere if the error is about a module or a variable that only JupyterLab has."""
        quoted = re.search(r"'(\w+)", detail)
        if error in ("NameError", "ModuleNotFoundError") and quoted and quoted[1] in self._absent:
            raise NotHere(quoted[1])

    def _show(
        self, board: Any, caption: str = "", *, mark: Iterable[Any] = (), look: str | None = None
    ) -> None:
        frame = Frame(caption, [ringed(grids_of([board], look)[0], mark)])
        self._output.add(partial(still_html, frame))


def _judge(*arguments: object, **options: object) -> NoReturn:
    raise NotHere("judge")


def _names_made(statement: ast.stmt) -> Iterator[str]:
    for node in ast.walk(statement):
        match node:
            case ast.Name(name, ast.Store()) | ast.alias(asname=str(name)):
                yield name


def _drawn(html: Callable[[], str]) -> str:
    try:
        return html()
    except Exception as error:
        return _explained(error)


def _explained(error: BaseException) -> str:
    """Why a cell stopped, and at which of the reader's lines."""
    frames = [one for one in traceback.extract_tb(error.__traceback__) if is_learners(one.filename)]
    lines = [f"line {frame.lineno}: {frame.line}" for frame in frames[-1:]]
    match error:
        case NotHere():
            return _failure(f"{error} is not available on this page.", ELSEWHERE)
        case SyntaxError(text=str(text)) if text.lstrip().startswith(("%", "!")):
            return _failure(f"{text.split()[0]} is not available on this page.", ELSEWHERE)
        case SyntaxError():
            *lines, words = "".join(traceback.format_exception_only(error)).splitlines()
            return _failure(f"Python cannot read line {error.lineno}.", words, lines[1:])
        case Greedy() | MemoryError():
            return _failure("This code took too much memory, so it was stopped.")
        case Endless():
            return _failure("This code did not end, so it was stopped.")
    words = "".join(traceback.format_exception_only(error))[:MAX_PRINTED]
    return _failure("This code stopped with an error.", words, lines)


def _failure(headline: str, words: str = "", lines: Iterable[str] = ()) -> str:
    parts = [Part("headline", headline), Part("words", words), Part("code", "\n".join(lines))]
    return Note(parts, "failed")._repr_html_()
