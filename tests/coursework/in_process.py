"""Grading without a kernel, for tests of what happens before and after the cells are run."""

import ast
import sqlite3
import zlib
from concurrent.futures import Executor, Future
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

from nbformat import NotebookNode
from nbgrader.preprocessors import SaveCells

from gridlib.coursework import autograde, execute, pages
from gridlib.coursework.execute import Supervise
from gridlib.coursework.running import graded_calls, probe


def run_cell(source, names):
    """Run code with those global names, and return its outputs."""
    outputs = []

    def publish(data):
        outputs.append(NotebookNode(output_type="display_data", data=data, metadata={}))

    with patch.multiple(graded_calls, publish_display_data=publish, is_grading=lambda: True):
        try:
            exec(compile(ast.parse(source), "<cell>", "exec"), names)
        except Exception as error:
            name = type(error).__name__
            facts = {"ename": name, "evalue": str(error), "traceback": [f"{name}: {error}"]}
            outputs.append(NotebookNode(output_type="error", **facts))
    return outputs


@contextmanager
def bare_folder(prefix):
    with TemporaryDirectory() as root:
        yield Path(root)


class InProcess(Supervise):
    def preprocess(self, nb):
        with patch.multiple(execute, scratch_folder=bare_folder, why_unconfined=lambda: "no need"):
            return super().preprocess(nb)

    def _start(self, place):
        self.namespace = {"__name__": "cell"}

    def execute_cell(self, cell, index, store_history):
        if cell.cell_type == "code":
            cell.outputs = run_cell(cell.source, self.namespace)


class AtOnce(Executor):
    def submit(self, function, *arguments):
        future = Future()
        future.set_result(function(*arguments))
        return future


def save_changed_cells(self, nb, resources, save_cells=SaveCells.preprocess):
    """Half of a quick grading goes on saving cells, so a gradebook notes which ones it has."""
    names = resources["nbgrader"]
    digest = zlib.crc32(repr((names["assignment"], nb)).encode()) // 2
    with closing(sqlite3.connect(names["db_url"].removeprefix("sqlite:///"))) as book:
        if book.execute("PRAGMA user_version").fetchone() != (digest,):
            save_cells(self, nb, resources)
            book.execute(f"PRAGMA user_version = {digest}")
    return nb, resources


@contextmanager
def without_kernels():
    with (
        patch.multiple(autograde, Supervise=InProcess, ThreadPoolExecutor=lambda count: AtOnce()),
        patch.object(probe, "why_unconfined", lambda: ""),
    ):
        yield


@contextmanager
def quickly():
    """Notebooks run in this process, and the pages have no chart and no board for the rubric."""
    with (
        without_kernels(),
        patch.object(SaveCells, "preprocess", save_changed_cells),
        patch.multiple(pages, _plot=lambda *_: "", _rubric_board=lambda *_: ""),
    ):
        yield
