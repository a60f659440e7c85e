"""What a verdict says of a Python program: its prints, its crashes, its time, and one input."""

import pytest

from gridlib import judge
from gridlib.cli import main
from gridlib.locating.steps import Step
from gridlib.tutor.judging.whole_mistakes import EXTRA_OUTPUT, TEST_CASES
from gridlib.tutor.problem import find_problem
from tests.problems.running import edited, printed
from tests.tutor.judging.programs import OTHELLO, SHARK
from tests.tutor.judging.test_command import displayed
from tests.tutor.judging.test_programs import RIGHT

pytestmark = pytest.mark.slow
READ = "import os, sys, time\nn = int(input())\n"
WRONG_FROM_7 = "print(2 * n if n < 7 else n)\n"


@pytest.mark.parametrize(
    "body",
    [
        "print(n)\n" + WRONG_FROM_7,
        WRONG_FROM_7 + "print(n)",
        f"print([n])\n{WRONG_FROM_7}print('a')",
    ],
)
def test_a_debugging_print_keeps_the_failing_input(doubling, body):
    verdict = doubling(READ + body)
    assert (verdict.status, verdict.counterexample, verdict.answer) == ("wrong answer", "7\n", "7")
    assert "prints more than the answer" in repr(verdict)


def test_a_right_program_with_a_debugging_print_is_not_accepted(doubling):
    verdict = doubling(READ + "if n > 5: print('big')\nprint(2 * n)")
    assert (verdict.passed, verdict.counterexample, verdict.mistake) == (False, "6\n", EXTRA_OUTPUT)
    assert "Without the extra output it passes every test" in repr(verdict)


def test_standard_error_is_shown_for_the_failing_input(doubling, shell):
    verdict = doubling(READ + "print('<n> is', n, file=sys.stderr)\nprint([0, 2, 4][n])")
    assert "Standard error:\n<n> is 3\n\n" in repr(verdict)
    assert "&lt;n&gt; is 3" in displayed(verdict)[0]["text/html"]


def test_a_crash_in_a_thread_shows_its_line(doubling):
    verdict = doubling("import threading\nthreading.Thread(target=lambda: [][0]).start()")
    assert (verdict.status, verdict.mistake) == ("runtime error", None)
    assert "line 2" in verdict.detail and "threading.py" not in verdict.detail


@pytest.mark.parametrize("path", ['"output.txt"', r'r"C:\풀이\boj.out"', '"/no/such/a.txt"'])
def test_an_answer_written_to_a_file_is_accepted_with_a_warning(doubling, path):
    verdict = doubling(f"import sys\nsys.stdout = open({path}, 'w')\n{RIGHT}")
    assert verdict.passed and "writes its answer to" in verdict.warnings[0]


def test_pasted_spaces_are_mended_only_in_code(doubling):
    verdict = doubling("if ord('\u00a0') == 160:  # \u3000\n\u00a0\u00a0\u200b" + RIGHT)
    assert verdict.passed and "first on line 2" in verdict.warnings[0]


def test_a_loop_over_test_cases_is_named(doubling):
    source = "for case in range(int(input())):\n    print(f'#{case + 1}', 2 * int(input()))"
    assert doubling(source).mistake == TEST_CASES
    verdict = doubling("input()\ninput()\nprint(0)")
    assert verdict.mistake is None and "after the input has ended" in repr(verdict)


def test_a_slow_run_on_a_short_input_is_no_endless_loop(doubling):
    assert doubling(READ + "while n == 2 and time.process_time() < 0.6: pass\nprint(2 * n)").passed


def test_an_endless_loop_is_given_the_full_limit_only_once(doubling, tmp_path):
    marks = tmp_path / "marks"
    marks.mkdir()
    loop = "while time.process_time() < 1: pass\n"
    loop += f"if not sys.gettrace(): os.mkdir({str(marks)!r} + f'/{{time.time()}}')\n"
    verdict = doubling(READ + loop + "while True: pass", seconds=1.3)
    assert (verdict.status, len(list(marks.iterdir()))) == ("time limit", 1)


@pytest.mark.parametrize("usual", [True, False])
def test_a_late_time_limit_says_what_was_right_and_whether_pypy_may_do(doubling, usual):
    source = READ + "while n == 40: pass\nprint(2 * n)"
    said = repr(doubling(source, smaller=None, seconds=0.4, pypy_is_usual=usual))
    assert "right so far, on 2 tests" in said and ("PyPy" in said) == usual


def echoed(text):
    yield Step(0, "read", [[0]])
    return text


def test_a_very_large_input_gives_a_short_verdict_with_the_first_difference(doubling, shell):
    large = ("1 " * 999 + "1\n") * 700 + "1 " * 500 + "2\n"
    changes = {"read": lambda text: (text,), "reference": echoed, "smaller": None}
    source = "print(open(0).read().replace('2', '3'))"
    verdict = doubling(source, built=lambda: ["1\n", large], **changes)
    assert "line 701, word 501: expected '2', got '3'" in repr(verdict)
    assert len(repr(verdict)) < 3000 and not verdict.smallest
    assert len(displayed(verdict)) == 1


def test_one_input_shows_all_that_was_printed(saved):
    source = SHARK + "import sys\nfor i in range(99): print('step', i, file=sys.stderr)"
    verdict = judge("shark", saved(source), input="\r\n  2 1\r\n\r\n  1  1\r\n  1 -1")
    assert (verdict.passed, verdict.counterexample, verdict.actual) == (True, None, "9")
    assert all(f"step {i}" in repr(verdict) for i in range(99))


def test_one_input_is_not_shrunk(saved, capsys):
    given = "2 1\n1 1\n1 -1\n"
    command = ["judge", "shark", str(saved("for i in range(99): print(i)"))]
    assert main([*command, "--input", str(saved(given, "in.txt", "utf-16"))]) == 1
    out = capsys.readouterr().out
    assert f"Input:\n{given}" in out and "\n".join(map(str, range(99))) in out
    assert main([*command, "--input", str(saved("2 1\n\n1 1\n1\n", "bad.txt"))]) == 2
    assert "bad.txt: line 4: row 2 of 2 has 1 number" in capsys.readouterr().err


def test_one_input_must_be_one_that_the_real_judge_could_give(saved):
    draw = "2\n3 2\n2 2\n"
    with pytest.raises(ValueError, match="line 3: the game ends in a draw"):
        judge("othello", saved(OTHELLO), input=draw)
    assert judge("othello", saved(OTHELLO), full_rules=True, input=draw).expected.endswith("Draw")


def test_a_wrong_indent_is_shown_with_its_line(doubling):
    verdict = doubling(READ + "  print(2 * n)")
    assert verdict.status == "compile error"
    assert "line 3\n    print(2 * n)\nIndentationError" in verdict.detail


def test_a_forgotten_breakpoint_is_explained(doubling):
    assert "A breakpoint() has been left in" in repr(doubling(READ + "breakpoint()\nprint(2 * n)"))


def test_printing_that_goes_over_a_limit_is_not_counted_as_a_failed_answer(doubling):
    source = READ + "print('x' * (3_000_000 if n > 2 else 1))\nprint(2 * n)"
    verdict = doubling(source, built=lambda: ["1\n", "2\n", "4" * 300 + "\n"])
    assert "passes the first 2 tests. On the next it goes over a limit" in repr(verdict)


def test_an_input_that_cannot_shrink_is_run_once(doubling, tmp_path):
    marks = tmp_path / "marks"
    marks.mkdir()
    mark = f"if n == 40 and not sys.gettrace(): os.mkdir({str(marks)!r} + f'/{{time.time()}}')\n"
    verdict = doubling(READ + mark + "while n == 40: pass\nprint(2 * n)", smaller=None, seconds=1)
    assert len(list(marks.iterdir())) == 1 and "may be too slow, or never end" in repr(verdict)


def test_an_input_with_two_readings_is_pointed_out(saved):
    lone = "2 1\n" + "0 0 0 0\n" * 3 + "0 0 0 5\n0\n"
    verdict = judge("firestorm", saved("print(4)\nprint(0)"), input=lone)
    assert "may be right too" in verdict.warnings[0]


def test_a_wrong_step_is_told_of_the_input_that_is_shown(saved):
    """A count goes wrong on the smallest input, and the moves only on a larger one."""
    source = edited("robot", "(d + 3)", "(d + 1)", "print(answer)", "print(answer + 1)")
    verdict = judge("robot", saved(source))
    assert verdict.failed_test > 1 and verdict.step and "larger" not in repr(verdict)
    assert verdict.counterexample == find_problem("robot").inputs[verdict.failed_test - 1]
    assert verdict.actual == printed(source, verdict.counterexample) != verdict.expected
