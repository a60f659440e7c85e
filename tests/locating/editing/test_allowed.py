import pytest

from gridlib.locating.editing.allowed import objection


@pytest.mark.parametrize(
    "code",
    [
        "import sys\ninput = sys.stdin.readline\nsys.setrecursionlimit(10**6)",
        "from sys import stdin as given\nprint(given.buffer.read())",
        "print(open(0).read())",
        'import sys\nsys.stdin = open("../판.txt", "rt", encoding="utf-8")',
        "from collections import *\nP = namedtuple('P', 'row col')\nprint(P(1, 2).row)",
        "class A:\n  def __init__(self): self.hp = 1\nif __name__ == '__main__': print(A().hp)",
        "print('{} {:.2f}'.format(1, 2))",
        "for dir in range(4): print(dir)",
        "class Bits:\n  def __xor__(self, other): return 1\nprint(Bits() ^ 2)",
        "import copy, heapq\nh = copy.deepcopy([1])\nheapq.heappush(h, type(h) is list)",
        "import time, numpy as np\nfrom random import randint\nprint(1)",
        "from math import *\nif __name__ == '__main__': print(pow(inf, 2))",
        "from queue import Queue\nq = Queue()\nq.put(1)\nwhile not q.empty(): q.get()",
    ],
)
def test_code_that_only_computes_is_allowed(code):
    assert objection(code) is None


@pytest.mark.parametrize(
    ("code", "reason"),
    [
        ("x = 1\nimport shutil", "line 2 imports shutil"),
        ("import os.path", "line 1 imports os.path"),
        ("from . import board", "line 1 imports its own package"),
        ("import random\nrandom.seed(1)", "line 2 uses random.seed"),
        ("from os import remove as f\nf('notes.txt')", "line 1 uses os.remove"),
        ("from os import *\nremove('notes.txt')", "line 1 uses os.remove"),
        ("import sys\nraw = 1\ntype(sys.stdin.buffer.raw)", "line 3 uses raw"),
        ("import sys as s\ns.modules", "line 2 uses sys.modules"),
        ("import sys\ns = sys\ns.modules", "line 3 uses modules"),
        ("open('notes.txt', 'w')", "line 1 opens a file"),
        ("open(0, mode='w')", "line 1 opens a file"),
        ("import sys\nsys.stdin = open('input.txt', 'r+')", "line 2 opens a file"),
        ("import sys\nsys.stdin = open(input())", "line 2 opens a file"),
        ("notes = open('notes.txt')", "line 1 opens a file"),
        ("start = open", "line 1 opens a file"),
        ("getattr(1, 'real')", "line 1 uses getattr"),
        ("print(f'{eval(input())}')", "line 1 uses eval"),
        ("().__class__", "line 1 uses __class__"),
        ("x.__class__ = 1", "line 1 uses __class__"),
        ("__builtins__", "line 1 uses __builtins__"),
        ("gi_frame = 1\n(x for x in []).gi_frame", "line 2 uses gi_frame"),
        ("input().format(1)", "line 1 uses format with a template that may read attributes"),
        ("'{0.real}'.format(1)", "line 1 uses format with a template that may read attributes"),
        ("print(", "it does not compile"),
    ],
)
def test_other_code_is_left_alone_with_a_reason(code, reason):
    line, words = objection(code)
    assert (f"line {line} {words}" if line else f"it {words}") == reason
