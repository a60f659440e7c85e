"""Run notebooks side by side, and read from each what it earned and why it lost the rest."""

import os
import re
from collections.abc import Callable, Generator, Sequence
from concurrent.futures import FIRST_COMPLETED, ThreadPoolExecutor, wait
from itertools import islice
from typing import Any, TypeVar

from nbformat import NotebookNode
from nbgrader.utils import determine_grade

from gridlib.coursework.execute import DIED, TIMED_OUT, CutShort, Supervise, paper_names
from gridlib.coursework.folder import QUIET, Folder
from gridlib.coursework.handed_in import belongs, binds, cells_of, parse_notebook
from gridlib.coursework.layout import Layout, is_plain_code, is_test, name_of, variant_of
from gridlib.coursework.records import Result
from gridlib.coursework.repair import repaired
from gridlib.coursework.running.tries import NOT_RUN, checks_in, errors_in, task_of
from gridlib.formats.lines import excerpt

T = TypeVar("T")

# Errors that the student's own computer may not give.
_REFUSED = ("PermissionError", "URLError", "ConnectionError", "gaierror")
_ABSENT = ("ModuleNotFoundError", "FileNotFoundError", "StdinNotImplementedError")
_LOCAL = (*_REFUSED, *_ABSENT, TIMED_OUT)
_BELOW = "A name is defined below the tests that need it, so it does not exist yet when they run."


def mark_all(
    folder: Folder, items: Sequence[T], read: Callable[[T], bytes]
) -> Generator[tuple[T, Result, NotebookNode | None], None, None]:
    """Each item as it is finished. Only a few are in hand at once, so memory stays level."""
    names = paper_names(folder)  # here, because working out the layout changes directory
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    workers = min(cores or 1, 8)
    waiting = iter(items)
    running: dict[Any, tuple[T, Supervise]] = {}
    with ThreadPoolExecutor(workers) as pool:  # threads will do: the work happens in the kernels
        try:
            while True:
                for item in islice(waiting, 2 * workers - len(running)):
                    runner = Supervise(config=folder.config, log=QUIET)
                    runner.files, runner.names = folder.layout.files, names
                    running[pool.submit(_mark, folder, runner, read, item)] = item, runner
                if not running:
                    return
                for future in wait(running, timeout=0.5, return_when=FIRST_COMPLETED).done:
                    result, notebook = future.result()
                    yield running.pop(future)[0], result, notebook
        finally:
            for future, (_, runner) in running.items():
                future.cancel()
                runner.stop()


def _mark(
    folder: Folder, runner: Supervise, read: Callable[[T], bytes], item: T
) -> tuple[Result, NotebookNode | None]:
    layout = folder.layout
    try:
        handed_in = parse_notebook(read(item))
        cells, variant = cells_of(handed_in), variant_of(handed_in)
        del handed_in  # its outputs may be 50 MB
        if not belongs(cells, layout):
            raise ValueError("it has none of this assignment's tasks")
        notebook, _ = runner.preprocess(repaired(cells, layout))
        result = read_result(notebook, layout)
    except ValueError as error:
        return Result(review=str(error), cut_short=isinstance(error, CutShort)), None
    except OSError:  # the machine's fault, so the next student would fare no better
        raise
    except Exception as error:  # one strange notebook must not stop the class
        return Result(review=f"it upset the grader ({excerpt(error, 100)})"), None
    expected = variant_of(layout.master)
    if None not in (variant, expected) and variant != expected and not result.review:
        result.review = f"it answers variant {variant}, but this course has variant {expected}"
    return result, notebook


def read_result(notebook: NotebookNode, layout: Layout) -> Result:
    result = Result()
    for cell in notebook.cells:
        errors = errors_in(cell)
        if errors and errors[-1].ename == DIED:
            result.review = result.review or f"it killed its kernel in {_place(cell)}"
        if is_test(cell):
            _read_test(result, cell, notebook.cells)
        elif errors and errors[-1].ename != "NotPassed" and len(result.own_errors) < 10:
            result.own_errors.append(f"In {_place(cell)}: {_cause(errors[-1])}")
    for cell in filter(is_plain_code, notebook.cells):
        for task in [check["task"] for check in checks_in(cell) if check["status"] == "passed"]:
            if task in layout.tasks and not any(map(result.scores.get, layout.tasks[task])):
                doubt = f"{task} passes the student's own call of check, but none of the tests"
                result.review = result.review or doubt
    return result


def _read_test(result: Result, test: NotebookNode, cells: list[NotebookNode]) -> None:
    name, errors = name_of(test), errors_in(test)
    result.scores[name] = float(determine_grade(test)[0])
    if not errors:
        return
    if errors[-1].ename == "BrokenTest":
        result.review = result.review or errors[-1].evalue.partition(";")[0]
    failed = next((check for check in checks_in(test) if check["status"] != "passed"), None)
    outcome = failed["outcome"] if failed else {}
    kind, detail = outcome.get("error", errors[-1].ename), outcome.get("detail", errors[-1].evalue)
    cause, is_local = _why_undefined(detail, test, cells) if kind == "NameError" else ("", False)
    if failed and kind in _LOCAL:
        cause, is_local = f"It stops with {kind}: {detail}.", True
    elif kind in _REFUSED:  # the detail may be a hidden test's
        cause, is_local = f"It stops with {kind}.", True
    if is_local:
        doubt = f"{task_of(test)} may work on the student's computer. {cause}".removesuffix(".")
        result.review = result.review or doubt
    if failed and cause:
        mistake_id = "defined-below" if cause == _BELOW else ""
        result.failures[name] = {**failed, "mistake": cause, "mistake_id": mistake_id}
    elif failed:
        result.failures[name] = failed
    else:
        result.errors[name] = cause or _test_error(errors[-1], task_of(test))


def _why_undefined(message: str, test: NotebookNode, cells: list[NotebookNode]) -> tuple[str, bool]:
    """Why a name that the student did define was missing, and whether only here."""
    missing = re.match(r"name '(\w+)'", message)
    for number, cell in enumerate(cells):
        if missing and is_plain_code(cell) and binds(cell.source, missing[1]):
            if errors := errors_in(cell):
                words = f"A cell that it needs stops with an error: {_cause(errors[-1])}."
                return words, errors[-1].ename in _LOCAL
            if number > cells.index(test):
                return _BELOW, False
    return "", False


def _place(cell: NotebookNode) -> str:
    first_line = cell.source.strip().partition("\n")[0][:60]
    return f"the tests of {task_of(cell)}" if is_test(cell) else f"the cell `{first_line}`"


def _cause(error: NotebookNode) -> str:
    cause = "it did not finish" if error.ename == TIMED_OUT else error.traceback[-1][:300]
    return re.sub(r"\(\d+\.py, (?=line)", "(", cause)  # IPython's name for the cell


def _test_error(error: NotebookNode, task: str) -> str:
    """Say what went wrong, without quoting the test, which may be hidden."""
    if error.ename == TIMED_OUT:
        return "It did not finish in time, on either of two tries."
    if error.ename in (DIED, NOT_RUN, "NotPassed"):
        return f"{error.evalue.capitalize()}."
    if error.ename == "NameError" and f"'{task}'" in error.evalue:
        return f"Your notebook does not define {task}."
    return f"One of your teacher's tests did not pass ({error.ename})."
