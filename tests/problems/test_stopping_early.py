"""Every search has a mutant that stops looking too soon, and the judge's inputs catch it."""

from itertools import permutations

import pytest

from gridlib.tutor.problem import find_problem
from tests.problems.running import PLAIN, fails
from tests.tutor.judging import programs

SOURCES = PLAIN | {
    name: getattr(programs, name.upper()) for name in ("shark", "othello", "puyo", "firestorm")
}
POPS = "for _ in range(CAP):\n        if not q: break"

# The problem, a piece of its program, that piece giving up at CAP, and the values to try.
STOPS = [
    ("babyshark", "while q:", "while q and len(fish) < CAP:", range(1, 9)),
    ("babyshark", "while q:", "while q and dist[q[0][0]][q[0][1]] < CAP:", [20]),
    ("babyshark", "while True:", "for _ in range(CAP):", [100, 398]),
    ("tomatoes", "while q:", "while q and a[q[0][0]][q[0][1]] < CAP:", [100, 1000]),
    ("tomatoes", "bfs(ripe)", "bfs(ripe[:CAP])", [1, 5]),
    ("walls", "while q:", "while q and q[0][3] < CAP:", [20, 1000]),
    ("walls", "while q:", "while q and len(q) < CAP:", [10, 100]),
    ("lab", "while q:", POPS, [10, 30]),
    ("lab", "for i in range(len(empty)):", "for i in range(len(empty))[:CAP]:", [10, 40]),
    ("lab", "            best =", "            if best < CAP: best =", [1, 40]),
    ("tiles", "        best = max", "        if best < CAP: best = max", [64]),
    ("tiles", "    best = 0\n",
     "    best = max(map(max, a))\n"
     "    if depth >= CAP and best == max(map(max, start)): return best\n", [1, 2, 3, 4]),
    ("teenshark", "        best = max", "        if best < CAP: best = max", [1, 20, 40]),
    ("teenshark", "    best = 0\n",
     "    best = 0\n    if 17 - len(where) >= CAP: return score\n",
     [3, 5, 7, 8, 9]),
    ("shark", "while q:", "while q and len(blocks + rainbows) < CAP:", [5, 50, 390]),
    ("shark", "max(groups,", "max(groups[:CAP],", [2, 10, 50]),
    ("othello", "while 0 <= x < 6", "while len(run) < CAP and 0 <= x < 6", [2, 3, 4]),
    ("puyo", "y in group:\n", "y in group:\n                    if len(group) >= CAP: break\n",
     [4, 8, 20, 40]),
    ("puyo", "    popped = True", "    popped += 1\n                    if popped > CAP: continue",
     [1, 2, 4, 8]),
    ("firestorm", "in sheet:\n", "in sheet:\n                if len(sheet) >= CAP: break\n",
     [10, 200, 1000]),
    ("firestorm", "if a[i][j] > 0:", "if a[i][j] > 0 and best < CAP:", [1, 10, 100]),
]  # fmt: skip


def is_caught(name, source):
    return any(fails(name, source, text, 30) for text in sorted(find_problem(name).inputs, key=len))


@pytest.mark.slow
@pytest.mark.parametrize(("name", "old", "new", "caps"), STOPS)
@pytest.mark.sample(5)
def test_a_search_that_gives_up_is_caught(name, old, new, caps):
    def capped(cap):
        return SOURCES[name].replace(old, new.replace("CAP", str(cap)))

    assert not any(fails(name, capped(10**9), text) for text in find_problem(name).inputs[:5])
    assert [cap for cap in caps if not is_caught(name, capped(cap))] == []


@pytest.mark.slow
@pytest.mark.parametrize("cap", [3, 8])
@pytest.mark.sample(1)
def test_a_shark_that_settles_for_a_few_fish_is_caught_whichever_way_it_looks_first(cap):
    source = SOURCES["babyshark"].replace("while q:", f"while q and len(fish) < {cap}:")
    orders = permutations(range(4))
    missed = [o for o in orders if not is_caught("babyshark", source.replace("range(4)", str(o)))]
    assert missed == []
