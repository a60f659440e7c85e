import pickle
from contextlib import closing

import pytest

from gridlib.locating.editing.pool import Pool, Request
from gridlib.run.programs.process import Limits


@pytest.fixture(scope="module")
def pool():
    with closing(Pool("", Limits(5, output=100))) as pool:
        yield pool


def run(pool, code):
    return pool.run([Request([code], b"3\n", 1000)])[0]


@pytest.mark.parametrize(
    "code",
    [
        "print(input())",
        "input(3)\ntry: input()\nexcept EOFError: print()",
        "import sys\nsys.stdout.write(sys.stdin.buffer.read().decode())",
        "print(int(open(0).read()))\nexit()\nprint(4)",
        "import numpy\nfrom time import sleep\nprint(sleep or 3)",
        "from queue import Queue\nq = Queue()\nq.put(input())\nprint(q.get())",
        "from enum import Enum\nclass Way(Enum):\n  UP = 3\nprint(Way.UP.value)",
        "from dataclasses import dataclass\n@dataclass\nclass A:\n  n: int\nprint(A(3).n)",
    ],
)
def test_each_way_to_read_and_print(pool, code):
    assert run(pool, code).answer == "3\n"


@pytest.mark.parametrize(
    "code",
    [
        "while True: pass",
        "from copy import deepcopy\nprint(len(deepcopy([[] for _ in range(99)])))",
        "while True:\n  try:\n    while True: pass\n  except: pass",
        "try:\n  while True: pass\nexcept: print(3)",
        "def f(n): return n and f(n - 1) + f(n - 1)\nf(99)",
        "x = [0 for _ in range(10**12)]",
    ],
)
def test_an_endless_run_ends_by_its_count(pool, code):
    assert run(pool, code)[:2] == (None, 1000)


@pytest.mark.parametrize(
    "code",
    [
        *("exit(1)", "print('x' * 200)", "eval('1')", "open(1)", "import shutil"),
        *("import os\nos.getcwd()", "from queue import Queue\nQueue().get()"),
    ],
)
def test_a_bad_run_has_no_answer(pool, code):
    assert run(pool, code).answer is None


def test_an_edited_name_cannot_write_a_file(pool, tmp_path):
    assert run(pool, f"open({str(tmp_path / 'made')!r}, 'w')").answer is None
    assert not list(tmp_path.iterdir())


def test_a_run_leaves_nothing_for_the_next(pool):
    run(pool, "import math\nmath.pi = 3\nprint = None")
    assert run(pool, "import math\nprint(math.pi > 3)").answer == "True\n"


@pytest.mark.slow
def test_a_worker_that_stalls_is_replaced(pool):
    codes = ["sum(range(10**15))", "print(1)", "print(2)"]
    replies = pool.run([Request([code], b"", 10) for code in codes])
    assert [each.answer for each in replies] == [None, "1\n", "2\n"]


def test_a_function_gives_its_result_and_its_arguments():
    code = "def f(row):\n  row.pop()\n  return (x + 1 for x in row)"
    with closing(Pool("f", Limits(5))) as pool:
        [reply] = pool.run([Request([code], pickle.dumps(([1, 2],)), 100)])
    assert reply.answer == ([2], ([1],))
