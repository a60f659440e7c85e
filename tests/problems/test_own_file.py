"""Follow docs/adding-a-problem.md: one file outside the package is a judged problem."""

import re
from pathlib import Path

import pytest

from gridlib import judge, replay
from gridlib.cli import main
from gridlib.tutor.problem import find_problem

PAGE = Path(__file__).parents[2] / "docs" / "adding-a-problem.md"
PROGRAM = """
import sys
rows = sys.stdin.read().split()[2:]
land = {(r, c) for r, row in enumerate(rows) for c, cell in enumerate(row) if cell == "#"}
count = 0
while land:
    count += 1
    stack = [land.pop()]
    for r, c in stack:
        found = land & {(r + dr, c + dc) for dr, dc in [(0, 1), (1, 0), (0, -1), (-1, 0)]}
        land -= found
        stack += found
print(count)
"""


@pytest.fixture(autouse=True)
def islands(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    code = re.search(r"(?ms)^```py\n(.*?)^```$", PAGE.read_text("utf-8"))[1]
    Path("islands.py").write_text(code, "utf-8")


def test_solve(capsys):
    Path("good.txt").write_text("2 3\n#.#\n.##\n")
    Path("bad.txt").write_text("2 2\n#.\n#x\n")
    assert [main(["solve", "islands.py", name]) for name in ("good.txt", "bad.txt")] == [0, 2]
    out, err = capsys.readouterr()
    assert out == "2\n" and "line 3" in err


@pytest.mark.slow
def test_judge():
    Path("right.py").write_text(PROGRAM)
    Path("corners.py").write_text(PROGRAM.replace("[(0, 1),", "[(1, 1), (-1, -1), (0, 1),"))
    assert judge("islands.py", "right.py").passed
    verdict = judge("islands.py", "corners.py")
    assert (verdict.status, verdict.counterexample.count("#")) == ("wrong answer", 2)


def test_the_steps_replay():
    shown = repr(replay(find_problem("islands.py").replayable("1 3\n#.#\n")))
    assert "steps 0 to 2" in shown and "# . #" in shown and "Turn 2, sink." in shown


@pytest.mark.parametrize(
    ("source", "words"), [("x = 1", "should make one Problem"), ("1 / 0", "ZeroDivisionError")]
)
def test_a_file_that_is_no_problem_is_refused(source, words):
    Path("other.py").write_text(source)
    with pytest.raises(ValueError, match=words):
        find_problem("other.py")
