"""Whole programs against the two games' cases. They run in this process, which is far quicker."""

from functools import cache

import pytest

from gridlib import othello, shark
from gridlib.othello.text import answers
from gridlib.run.programs.process import Run
from gridlib.run.programs.program import Program
from gridlib.tutor.judging.judge import judge_file
from gridlib.tutor.problem import find_problem
from tests.tutor.judging import programs
from tests.tutor.judging.programs import OTHELLO, SHARK, edited


@cache
def compiled(source):
    return compile(source, "main.py", "exec")


def execute(source, text):
    lines, printed = iter(text.splitlines()), []

    def write(*values):
        printed.append(" ".join(map(str, values)))

    try:
        exec(compiled(source), {"input": lines.__next__, "print": write})
    except Exception as error:
        return Run(1, b"", type(error).__name__.encode(), None)
    return Run(0, "\n".join(printed).encode(), b"", None)


@pytest.fixture
def judged(monkeypatch, saved):
    """Judges a source, and makes sure that it is given only what the real judge could give."""

    def judge(name, source, full_rules=False):
        inputs = []

        def run(program, text, *limits, command=None):  # so it leaves no trace to follow
            if (
                not text.startswith("1\n") or text[2:] not in find_problem(name).inputs
            ):  # a count of cases
                inputs.append(text)
            return execute(program.source, text)

        monkeypatch.setattr(Program, "build", lambda program: None)
        monkeypatch.setattr(Program, "run", run)
        monkeypatch.setattr("gridlib.run.programs.runner.sharing_command", lambda program: None)
        verdict = judge_file(find_problem(name, full_rules), saved(source))
        assert full_rules or all(is_real(name, text) for text in inputs)
        return verdict

    return judge


@cache
def is_real(name, text):
    if name == "shark":
        return len(shark.parse(text)) <= 20 and int(text.split()[1]) <= 5
    game = othello.play(text)
    return game.turns and game.winner != "Draw" and not any(t.after_pass for t in game.turns)


def cases(*groups):
    rows = [(name, source, each) for name, source, group in groups for each in group]
    return [pytest.param(*row, id=f"{row[0]}-{number}") for number, row in enumerate(rows)]


@pytest.mark.slow
@pytest.mark.parametrize(("name", "source"), [("shark", SHARK), ("othello", OTHELLO)], ids=len)
def test_a_right_program_is_accepted(judged, name, source):
    assert judged(name, source).passed


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "source", "mistake"),
    cases(
        ("shark", SHARK, programs.SHARK_MISTAKES), ("othello", OTHELLO, programs.OTHELLO_MISTAKES)
    ),
)
@pytest.mark.sample(3)
def test_a_known_mistake_is_caught_and_named(judged, name, source, mistake):
    words, *edits = mistake
    wrong = edited(source, *edits)
    verdict = judged(name, wrong)
    assert words in str(verdict.mistake)
    assert verdict.smallest
    assert execute(source, verdict.counterexample).stdout.decode() == verdict.expected
    assert execute(wrong, verdict.counterexample).stdout.decode() != verdict.expected
    assert name == "othello" or len(shark.parse(verdict.counterexample)) <= 4


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "source", "edits"),
    cases(
        ("shark", SHARK, programs.SHARK_ODDITIES), ("othello", OTHELLO, programs.OTHELLO_ODDITIES)
    ),
)
@pytest.mark.sample(1)
def test_an_unknown_mistake_is_caught_but_not_named(judged, name, source, edits):
    verdict = judged(name, edited(source, *edits))
    assert (verdict.passed, verdict.mistake) == (False, None)
    assert ("No known mistake fits" in repr(verdict)) == (verdict.status == "wrong answer")


@pytest.mark.slow
def test_an_othello_log_is_cut_to_its_shortest_failing_prefix(judged):
    verdict = judged("othello", edited(OTHELLO, "range(n)", "range(min(n, 30))"))
    assert verdict.counterexample.split()[0] == "31"


@pytest.mark.slow
def test_full_rules_add_draws(judged):
    verdict = judged("othello", OTHELLO, full_rules=True)
    assert (verdict.expected[-4:], verdict.actual[-5:]) == ("Draw", "Black")
    assert "draw is given to Black" in verdict.mistake and "alternate" in verdict.mistake


@pytest.mark.slow
def test_full_rules_add_passes(judged):
    source = edited(OTHELLO, 'print("Black"', 'print("Draw" if black == white else "Black"')
    verdict = judged("othello", source, full_rules=True)
    assert othello.play(verdict.counterexample).turns[-1].after_pass
    assert verdict.expected == next(answers(verdict.counterexample))
    assert verdict.mistake.startswith("The colours simply alternate")
