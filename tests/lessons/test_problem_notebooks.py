"""The problems' notebooks, without a kernel. nbval runs them, and tests/problems the judging."""

import ast
import re

import pytest

from gridlib.registry import PROBLEMS
from gridlib.tutor.problem import find_problem
from tests.lessons import test_saved as saved
from tests.lessons.course import PROBLEM_INDEX, PROBLEM_PATHS, ROOT, cells, named_in
from tests.problems.running import NAMES, PLAIN, printed

every_problem = pytest.mark.parametrize("path", PROBLEM_PATHS, ids=lambda path: path.stem)


def text_of(path, kind):
    return "\n".join(cell.source for cell in cells(path, kind))


@every_problem
def test_it_is_saved_as_a_lesson_is(path):
    saved.test_every_cell_was_run_in_order_without_an_error(path)
    saved.test_every_picture_has_alt_text_and_no_widget_is_saved(path)
    saved.test_there_is_a_slider_and_each_has_a_still(path)
    saved.test_nothing_is_answered_for_the_reader(path)
    saved.test_links_lead_somewhere(path)


@every_problem
def test_the_sample_shows_what_a_plain_program_prints(path):
    first = cells(path, "code")[0]
    sample = re.search(r'(?s)"""\\\n(.*)"""', first.source)[1]
    assert first.outputs[0].text.strip() == printed(PLAIN[path.stem], sample)


@every_problem
def test_it_judges_its_own_file_as_its_own_problem(path):
    code, name = text_of(path, "code"), path.stem
    assert named_in(code, "judge") == [name, name]
    assert re.findall(r"\w+\.py\b", code) == [f"from_problem_{name}.py"] * 3
    assert f"time limit is {find_problem(name).seconds:g} seconds" in text_of(path, "markdown")


def test_the_index_lists_every_problem():
    assert [path.stem for path in PROBLEM_PATHS] == NAMES
    listed = re.findall(r"\| `(\w+)` \|", text_of(PROBLEM_INDEX, "markdown"))
    assert sorted(listed) == sorted(PROBLEMS)
    saved.test_links_lead_somewhere(PROBLEM_INDEX)


def test_a_problems_first_cell_has_the_original_title_that_the_index_gives():
    row = r"(?m)^\| \[.+\]\((.+)\) \| `\w+` \|.*\| (.+), (?:BOJ|Codetree) \(?(\d+)\)? \|$"
    rows = re.findall(row, text_of(PROBLEM_INDEX, "markdown"))
    assert len(rows) == len(list(PROBLEMS))
    for link, title, number in rows:
        opening = cells(PROBLEM_INDEX.parent / link, "markdown")[0].source
        assert title in opening and number in opening, link


def test_the_plan_names_every_problem():
    plan = text_of(PROBLEM_INDEX, "markdown").partition("## A plan for six weeks")[2]
    assert set(PROBLEMS) <= set(re.findall(r"[\[`](\w+)[\]`]", plan))


@every_problem
def test_errors_use_the_statements_own_names_in_its_order(path):
    text = "\n".join(cell.source for cell in cells(path, "markdown"))
    words = iter(re.findall(r"\w+", text.partition("## Input")[2].partition("## Output")[0]))
    source = (ROOT / "gridlib" / "problems" / f"{path.stem}.py").read_text(encoding="utf-8")
    calls = [node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Call)]
    for call in sorted(calls, key=lambda call: call.lineno):
        if ast.unparse(call.func) == "reader.values":
            assert all(keyword.arg in words for keyword in call.keywords), ast.unparse(call)
