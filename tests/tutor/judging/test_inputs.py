"""The four games' inputs catch a reused loop variable, and test no reading that is left open."""

import random

import pytest

from gridlib.tutor.problem import find_problem
from tests.tutor.judging import programs
from tests.tutor.judging.program_mutants import first_wrong, reuses
from tests.tutor.judging.wider import WIDER


@pytest.mark.slow
@pytest.mark.parametrize(
    "source", [programs.PUYO, programs.PUYO_BY_COLUMNS, programs.PUYO_FROM_BELOW], ids=len
)
@pytest.mark.sample(1)
def test_a_scan_that_loses_its_place_after_a_group_is_caught(source):
    problem = find_problem("puyo")
    answers = {text: problem.answer(text) for text in problem.inputs}
    erasing = source[source.index("for r in") : source.index("    if not popped")]
    for row, col in ["ij", "ic", "rj"]:
        reused = erasing.replace("for r", f"for {row}").replace("for c", f"for {col}")
        reused = reused.replace("(r, c)", f"({row}, {col})").replace("[r][c]", f"[{row}][{col}]")
        mutant = source.replace(erasing, reused)
        inner = "i" if source == programs.PUYO_BY_COLUMNS else "j"
        harmless = {row, col} <= {"r", "c", inner}  # a for loop sets its own variable afresh
        assert (first_wrong(mutant, answers) is None) == harmless, (row, col)


@pytest.mark.slow
@pytest.mark.parametrize("name", list(WIDER))
@pytest.mark.sample(1)
def test_no_wrong_reuse_of_a_loop_variable_is_accepted(name):
    problem, rng = find_problem(name), random.Random(0)
    judged = {text: problem.answer(text).strip() for text in problem.inputs if len(text) < 200}
    others = {text: problem.answer(text).strip() for text in (WIDER[name](rng) for _ in range(40))}
    mutants = reuses(getattr(programs, name.upper()))
    accepted = [source for source in mutants if first_wrong(source, judged) is None]
    assert len(accepted) < len(mutants)
    assert [source for source in accepted if first_wrong(source, others)] == []


def test_no_firestorm_input_ends_on_lone_cells():
    problem = find_problem("firestorm")
    small = [text for text in problem.inputs if len(text) < 60]
    shrunk = [smaller for text in small[::3] for smaller in problem.smaller_than(text)]
    sheets = {problem.answer(text).split()[1] for text in [*problem.inputs[:-1], *shrunk]}
    assert "1" not in sheets and {"0", "2"} <= sheets
