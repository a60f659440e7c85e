"""Follow docs/adding-a-problem.md on a copy of the package."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
FILE = re.compile(r"(?ms)^`(gridlib/islands/\w+\.py)`\n\n```py\n(.*?)^```$")
WITH_CORNERS = "SIDES = [(-1, -1), (-1, 1), (1, -1), (1, 1), "


@pytest.fixture(scope="module")
def python(tmp_path_factory):
    folder = tmp_path_factory.mktemp("teacher")
    shutil.copytree(ROOT / "gridlib", folder / "gridlib")
    (folder / "gridlib" / "islands").mkdir()
    for name, code in FILE.findall((ROOT / "docs/adding-a-problem.md").read_text(encoding="utf-8")):
        (folder / name).write_text(code, encoding="utf-8")
    problems = folder / "gridlib" / "problems.py"
    listed = problems.read_text(encoding="utf-8").replace("PROBLEMS = (", 'PROBLEMS = ("islands", ')
    problems.write_text(listed, encoding="utf-8")

    def run(*arguments, stdin=""):
        command = [sys.executable, "-X", "utf8", *arguments]
        return subprocess.run(
            command, cwd=folder, input=stdin, capture_output=True, encoding="utf-8"
        )

    return run


def test_solve(python):
    assert python("-m", "gridlib", "solve", "islands", stdin="#.#\n.##\n").stdout == "2\n"
    refused = python("-m", "gridlib", "solve", "islands", stdin="#.\n#x\n")
    assert refused.returncode == 2 and "line 2" in refused.stderr


def test_check(python):
    script = f"""
from gridlib import check, solution
model = repr(solution("count_islands"))
exec(model)
assert check("count_islands", count_islands).passed
exec(model.replace("SIDES = [", {WITH_CORNERS!r}))
report = check("count_islands", count_islands)
assert "<img" in report._repr_html_()
print(len(report.counterexample[0]), report.mistake)
"""
    run = python("-c", script)
    assert run.stdout == "2 Land that touches only at a corner is joined.\n", run.stderr


def test_judge(python, tmp_path):
    model = python("-c", "from gridlib import solution; print(solution('islands_program'))").stdout
    program = tmp_path / "main.py"
    program.write_text(model, encoding="utf-8")
    assert python("-m", "gridlib", "judge", "islands", program).stdout.startswith("Accepted")
    program.write_text(model.replace("SIDES = [", WITH_CORNERS), encoding="utf-8")
    assert "only at a corner" in python("-m", "gridlib", "judge", "islands", program).stdout
