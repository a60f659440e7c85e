"""The references agree with the real judge's samples, and with solutions written apart."""

import ast
from collections import Counter

import pytest

from gridlib import hint
from gridlib.cli import main
from gridlib.tutor.problem import GENERATED, find_problem
from gridlib.tutor.teaching.help import solution_source
from tests.problems.running import NAMES, PLAIN, edited, expected, fails, printed, small_inputs
from tests.problems.traps import SLOW, WRONG

every_problem = pytest.mark.parametrize("name", NAMES)


@pytest.mark.slow
@every_problem
def test_every_outside_sample_gives_its_answer(name, outside_data, capsys):
    samples = sorted(outside_data.glob(f"problems/{name}-*.in"))
    assert samples
    for sample in samples:
        assert main(["solve", name, str(sample)]) == 0
        assert capsys.readouterr().out.strip() == sample.with_suffix(".out").read_text().strip()


@pytest.mark.slow
@every_problem
def test_the_plain_program_and_the_model_agree_with_the_reference(name):
    model = solution_source(name)
    assert "gridlib" not in model and "Step" not in model and "yield" not in model
    for text in small_inputs(name)[::4]:
        assert printed(PLAIN[name], text) == printed(model, text) == expected(name, text), text


@pytest.mark.slow
@every_problem
@pytest.mark.sample(4)
def test_the_plain_program_agrees_on_the_built_inputs(name):
    for text in find_problem(name).built():
        assert printed(PLAIN[name], text) == expected(name, text), text[:200]


@pytest.mark.slow
@every_problem
@pytest.mark.sample(3)
def test_the_inputs_catch_every_trap(name):
    inputs = find_problem(name).inputs
    likeliest = [text for text in inputs[GENERATED:] if len(text) < 100]  # first, to save time
    missed = []
    for trap, *edits in WRONG[name]:
        source = edited(name, *edits)
        if not any(fails(name, source, t, 1 if len(t) < 400 else 10) for t in likeliest + inputs):
            missed.append(trap)
    assert missed == []


@pytest.mark.parametrize("name", SLOW)
def test_a_slow_program_is_only_slow(name):
    for _, *edits in SLOW[name]:
        assert not any(fails(name, edited(name, *edits), text) for text in small_inputs(name)[:20])


@pytest.mark.parametrize("asked", ["robot", "robot_program"])
def test_hints_are_the_problems_own_and_come_one_at_a_time(asked, monkeypatch):
    monkeypatch.setattr("gridlib.tutor.teaching.help._asked", Counter())
    first, second = (" ".join(repr(hint(asked)).split()) for _ in range(2))
    assert "The whole state" in first and "List the four steps" not in first
    assert "List the four steps" in second


@every_problem
def test_the_model_has_nothing_left_over_from_the_replay(name):
    tree = ast.parse(solution_source(name))
    imported = {node.name for node in ast.walk(tree) if isinstance(node, ast.alias)}
    functions = [node for node in tree.body if isinstance(node, ast.FunctionDef)]
    assert imported | {function.name for function in functions} <= names(tree, ast.Load)
    for function in functions:
        assert names(function, ast.Store) - names(function, ast.Load) <= {"_"}, function.name


def names(tree, use):
    return {
        node.id for node in ast.walk(tree) if isinstance(node, ast.Name) and type(node.ctx) is use
    }
