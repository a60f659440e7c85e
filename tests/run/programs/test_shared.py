"""A run in a shared process goes as it does in a process of its own."""

from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gridlib.run.programs import runner as runners
from gridlib.run.programs import shared
from gridlib.run.programs.program import Program

pytestmark = pytest.mark.slow

# Each prints what it finds, and then spoils it for the next run.
HARMLESS = [
    "print(input('? '), repr(sys.stdin.read()))",
    "print(sys.stdin.buffer.readline()); sys.stdout.buffer.write(b'raw')",
    "print(open(0).read())",
    "print('판', end='', file=sys.stderr); print(list({'a', 'b', 'c', 'd'}), end='')",
    "print(1); sys.stdout.close()",
    "try: runs += 1\nexcept NameError: runs = 1\nprint(runs); exit()",
    "def down(n): return n and down(n - 1)\ntry: down(1500)\nexcept Exception: print('deep')\n"
    "sys.setrecursionlimit(9999)",
    "def late():\n try: yield\n finally: print('late')\nkept = late(); next(kept)",
    "import copy, dataclasses\n@dataclasses.dataclass\nclass A: n: int\nprint(copy.deepcopy(A(1)))",
    "sys.stdin = open('data/input.txt', 'r'); print(input())",
    "class A:\n __slots__ = ['_n']\n def _set(self): self._n = 1\na = A(); a._set(); print(a._n)",
    "import re, numpy as np; from random import seed; print('unused')",
    "import queue\nq = queue.Queue()\nfor __ in 'ab': q.put(1)\nprint(q.qsize())",
]
HARMFUL = [
    "from random import *; print(getstate() == Random(1).getstate()); seed(1)",
    "import math; print(math.pi); math.pi += 1",
    "from collections import Counter as C; print(hasattr(C, 'n')); C.n = 1",
    "import copy; print(int in copy.dispatch_table); copy.dispatch_table[int] = 0",
    "print(hasattr(sys, 'n')); setattr(sys, 'n', 1)",
    "import builtins; print(abs(-1)); builtins.abs = str",
    "print(abs(-1)); __builtins__.abs = str",
    "print(1); sys.stdout = sys.stderr",
    "import typing\nclass A:\n def f(self): pass\ntyping.List[A]; f = open(0); print(f.read())",
    "import random; print(random.getstate() == random.Random(1).getstate()); random.seed(1)",
    "import os; print('d' in os.listdir(), os.getenv('N')); os.mkdir('d'); os.environ['N'] = ''",
    "import collections as c; print(c._sys.getswitchinterval()); c._sys.setswitchinterval(1)",
    "import atexit; atexit.register(print, 'bye')",
    "import gc; print(gc.isenabled()); gc.disable()",
    "import signal; print(signal.signal(signal.SIGTERM, signal.SIG_IGN))",
    "import threading; threading.Timer(0.01, print, [1]).start()",
    "import os; print('lost'); os.write(1, os.read(0, 9)); os._exit(0)",
    "print(sys.get_int_max_str_digits()); sys.set_int_max_str_digits(0)",
    "print(len('a') is 1)",
    "print(1); exit(3)",
    "print(1 // (int(input()) - 2))",
]
INPUTS = ["1\r\n판\n", "2\n", "3"]


@contextmanager
def running(source):
    with TemporaryDirectory() as name, pytest.MonkeyPatch.context() as patch:
        patch.setattr(runners, "WORKERS", 1)  # so that each run follows the last
        folder = Path(name).resolve()
        (folder / "given.py").write_text(f"import sys\n{source}\n", "utf-8")
        program = Program.load(folder / "given.py", folder)
        (folder / "main.py").write_text(program.source, "utf-8")
        with closing(runners.Runner(program)) as runner:
            yield runner


def assert_as_alone(runner):
    def seen(run):
        return run.status, run.stdout, runner.program.own_words(run.stderr), run.exceeded

    for text in INPUTS:
        assert seen(runner.run(text, 10)) == seen(runner.program.run(text, 10))


@pytest.mark.parametrize("source", HARMLESS + HARMFUL)
def test_a_run_starts_as_if_alone(source):
    with running(source) as runner:
        assert_as_alone(runner)


@settings(max_examples=8, deadline=None)
@given(st.lists(st.sampled_from(3 * HARMLESS + HARMFUL), min_size=2, max_size=3))
def test_so_does_one_that_does_several_such_things(parts):
    with running("\n".join(parts)) as runner:
        assert_as_alone(runner)


@pytest.mark.parametrize("source", HARMLESS)
def test_an_ordinary_program_needs_no_process_of_its_own(source):
    with running(source) as runner:
        runner.program.run = None
        assert [runner.run(text, 10).status for text in INPUTS] == [0, 0, 0]


def test_a_close_call_is_decided_alone(monkeypatch):
    monkeypatch.setattr(shared, "CLOSE_CALL", -1)
    with running("print(1)") as runner:
        runner.program.run = lambda *_: shared.Run(0, b"alone", b"", None)
        assert runner.run("", 10).stdout == b"alone"


def test_a_run_that_differs_alone_ends_the_sharing():
    with running("print('__file__' in dir())") as runner:
        assert runner.run("1", 10).stdout == runner.run("2", 10).stdout
        assert not runner.confirms("1")
        assert runner.run("2", 10).stdout.strip() == b"True" and runner.confirms("2")


def test_a_run_after_an_endless_one_is_confirmed():
    with running("n = int(input())\nwhile n == 1: pass\nprint(n)") as runner:
        assert runner.run("1", 0.1).exceeded == "time"
        assert runner.run("2", 10).stdout.strip() == b"2" and runner.confirms("2")
