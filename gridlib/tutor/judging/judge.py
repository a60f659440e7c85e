"""The judge, called from a notebook."""

import os

from gridlib.formats.lines import excerpt
from gridlib.tutor.judging.decision import checked_input, judge_file
from gridlib.tutor.judging.verdict import Verdict
from gridlib.tutor.problem import find_problem
from gridlib.tutor.status import StatusLine
from gridlib.tutor.teaching.passes import record_problem


def judge(
    problem: str,
    program: str | os.PathLike[str],
    full_rules: bool = False,
    *,
    input: str | None = None,
) -> Verdict:
    """Judge a Python, C, C++ or Java file. `full_rules` adds Othello's passes and draws.

    Given the text of an `input`, it runs that alone, and shows all that the program printed.
    """
    if not isinstance(program, str | os.PathLike) or "\n" in str(program):
        raise ValueError(
            f'judge takes the name of a file, such as "main.py", but this is {excerpt(program)}; '
            "a cell that begins with %%writefile main.py saves itself as one"
        )
    if not isinstance(input, str | None):
        raise ValueError(
            f"input is the text that the program reads, but this is {excerpt(input)}; "
            "for a file, pass Path(name).read_text()"
        )
    found = find_problem(problem, full_rules)
    only = None if input is None else checked_input(found, input)
    with StatusLine() as progress:
        verdict = judge_file(found, program, progress.show, only)
    record_problem(problem, program, passed=verdict.passed and only is None)
    return verdict
