from contextlib import closing

import psutil
import pytest

from gridlib.locating.editing.editable import Editable
from gridlib.locating.editing.evidence import Evidence
from gridlib.locating.editing.ledger import Example, Ledger
from gridlib.locating.editing.pool import Pool, Request
from gridlib.locating.editing.search import find_clues
from gridlib.run.programs.process import Limits

pytestmark = pytest.mark.slow
TOTAL = (
    "n = int(input())\ntotal = 0\nfor i in range(n):  # up to n\n    total += i * i\nprint(total)\n"
)


def squares(n):
    return sum(i * i for i in range(n + 1))


def accepts(example, output):
    return output.strip() == example.expected


def searched(code, right, failing, tests, fresh=(), **options):
    def examples(numbers):
        return [Example(f"{n}\n", str(right(n))) for n in numbers]

    [shrunk] = examples([failing])
    return find_clues(
        code, shrunk, examples(tests), accepts, lambda n: examples(fresh[:n]), **options
    )


def test_the_line_and_its_fix_are_found_each_time():
    found, again = (searched(TOTAL, squares, 1, range(12), [20, 30]) for _ in range(2))
    clue = found.clues[0]
    assert (clue.edit.lines, len(clue.fixed), clue.breaks, clue.passes_all) == ((3,), 11, 0, True)
    assert clue.edit.text == TOTAL.replace("range(n)", "range(1, n + 1)")
    assert [each.edit.text for each in again.clues] == [each.edit.text for each in found.clues]


@pytest.mark.parametrize(("count", "lines"), [(12, [(2,)]), (60, [])])
def test_a_line_is_not_blamed_for_a_few_of_many_failing_tests(count, lines):
    def right(n):
        return 7 if n < 3 else 1000 + pow(3, n, 1009)

    found = searched("n = int(input())\nprint(6)\n", right, 0, range(count), frozen=[1])
    assert [clue.edit.lines for clue in found.clues] == lines


def test_what_a_run_leaves_behind_does_not_fill_a_workers_memory():
    code = "def main():\n  big = [0] * 10**6\n  def f(): return f, big\nmain()\nprint(1)"
    with closing(Pool("", Limits(5, memory=200 * 2**20))) as pool:
        replies = pool.run([Request([code], b"", 100)] * 120)
    assert {reply.answer for reply in replies} == {"1\n"}


def test_a_frozen_line_is_not_edited():
    found = searched(TOTAL, squares, 1, range(12), [20, 30], frozen=[3])
    assert found.clues and all(3 not in clue.edit.lines for clue in found.clues)


def test_an_interrupt_leaves_no_process():
    def interrupt(share):
        raise KeyboardInterrupt

    before = psutil.Process().children()
    with pytest.raises(KeyboardInterrupt):
        searched(TOTAL, squares, 1, range(12), progress=interrupt)
    assert psutil.Process().children() == before


def test_two_bugs_are_fixed_together():
    code = "n = int(input())\nif n % 2:\n    print(n + 2)\nelse:\n    print(max(n, 9))\n"
    found = searched(code, lambda n: n + 3 if n % 2 else min(n, 9), 0, range(24), range(24, 30))
    assert found.clues[0].edit.text == code.replace("+ 2", "+ 3").replace("max", "min")


def test_one_lucky_answer_is_no_evidence():
    code = "n = int(input())\nprint(int(n > 10))\n"
    assert searched(code, lambda n: int(n > 10 or n in (3, 10)), 3, range(22)).clues == []


def test_a_program_that_is_only_slow_gets_no_line():
    assert searched("print(int(input()) + 0)", int, 1, range(5)).clues == []


def test_an_endless_loop_is_mended_but_its_failures_are_not_counted():
    code = "n = int(input())\nsteps = 0\nwhile n > 0:\n    n += 1\n    steps += 2\nprint(steps)\n"
    found = searched(code, lambda n: 2 * n, 1, range(6), [6, 7, 8])
    assert (found.clues[0].edit.text, found.failing) == (code.replace("n += 1", "n -= 1"), [])


def test_a_test_that_the_bug_cuts_short_is_left_to_the_judge():
    code = TOTAL.replace("total += i * i", "if i % 2:\n        break\n    total += i")
    found = searched(code, lambda n: sum(range(0, n, 2)), 3, [*range(12), 9000, 300_000], [20, 30])
    assert found.clues[0].passes_all and found.clues[0].edit.text == code.replace(
        "break", "continue"
    )


def test_each_line_with_a_fix_is_given_and_the_most_natural_comes_first():
    code = "n = int(input())\nside = n\nif side > 5:\n    print(n)\nelse:\n    print(0)\n"
    found = searched(code, lambda n: n * (n >= 5), 5, range(12), [20, 30])
    assert [clue.edit.lines for clue in found.clues[:2]] == [(3,), (2,)]
    assert all(clue.passes_all for clue in found.clues) and ">= 5" in found.clues[0].edit.text


def test_a_long_test_is_left_to_the_judge():
    found = searched(TOTAL, squares, 1, [*range(12), 200_000], [20, 30])
    assert (found.tried, len(found.failing)) == (12, 11)


def test_an_absent_guard_is_found_and_named_once():
    code = "n = int(input())\ntotal = 0\nfor i in range(-3, n):\n    total += i\nprint(total)\n"
    found = searched(code, lambda n: sum(range(n)), 2, range(12), [20, 30], frozen=[2, 3, 5])
    assert [clue.edit.text for clue in found.clues] == [
        code.replace("total += i", "if i < 0: continue\n    total += i")
    ]


def test_an_edit_that_does_not_compile_spoils_no_other():
    source = Editable("print(1)\n")
    edits = [source.replace(source.tree.body[0].value.args[0], new, 0) for new in "2?3"]
    example = Example("", "3")
    with closing(Pool("", Limits(5))) as pool:
        ledger = Ledger(source.text, pool, accepts)
        ledger.run(edits, [example])
    assert [edit for edit in edits if ledger.passed(edit, [example])] == edits[2:]


def test_a_line_that_runs_only_after_a_long_loop_is_edited():
    code = "n = int(input())\nfor _ in range(30_000): pass\nprint(n + 1)\n"
    found = searched(code, lambda n: n - 1, 1, range(4), [20], frozen=[1, 2], effort=0.1)
    assert found.clues[0].edit.text == code.replace("+", "-")


def test_an_input_that_crashes_is_given_the_steps_of_those_like_it():
    code = "n = int(input())\nfor _ in range(n): pass\nprint(1 // (n - 3))\n"
    examples = [Example(f"{n}\n", "0") for n in (3, 1, 2, 4, 5, 6, *range(9000, 9009))]
    with closing(Pool("", Limits(5))) as pool:
        ledger = Ledger(code, pool, accepts)
        ledger.measure(examples)
    assert (ledger.cost(examples[0]), ledger.cost(examples[-1])) == (4, 9008)


def test_an_edit_that_breaks_more_than_it_fixes_is_not_run_on_the_other_tests():
    source = Editable("print(int(int(input()) < 50))\n")
    edit = source.replace(source.tree.body[0].value.args[0], "1", 0)
    tests = [Example(f"{n}\n", str(int(n < 53))) for n in range(150)]
    with closing(Pool("", Limits(5))) as pool:
        ledger = Ledger(source.text, pool, accepts)
        ledger.measure([tests[50]])
        evidence = Evidence(ledger, tests[50], tests, lambda count: [])
        evidence.check(edit)
    assert len(evidence.clues[edit].fixed) == 3 and evidence.leaders(evidence.clues) == []
    assert len(ledger.unfinished(edit, tests)) > 100


def test_a_costly_failing_test_does_not_use_up_the_steps_of_a_cheap_one():
    code = "n = int(input())\nk = n // 7\nfor _ in range(n // 9 * 900): pass\nprint(n * 3 + 1)\n"
    tests = [*range(7), *range(900, 910)]
    found = searched(code, lambda n: n * 3 + 1 + n // 7, 7, tests, [8, 15], frozen=[1, 2, 3])
    assert found.clues[0].edit.text == code.replace("+ 1", "+ 1 + k")
