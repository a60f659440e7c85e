"""gridlib judge: run a Python, C, C++ or Java program on many inputs, and say why it fails."""

import argparse

from gridlib.cli.reporting import parse_with_report_options, print_report
from gridlib.formats.lines import read_file
from gridlib.registry import PROBLEMS
from gridlib.tutor.judging.decision import checked_input, judge_file
from gridlib.tutor.problem import Problem, find_problem
from gridlib.tutor.status import StatusLine
from gridlib.tutor.teaching.passes import record_problem


def main(argv: list[str]) -> int:
    parser = argparse.ArgumentParser(prog="gridlib judge", description=__doc__)
    parser.add_argument("problem", help=f"{', '.join(PROBLEMS)}, or a problem's .py file")
    parser.add_argument("program", help="a .py, .c, .cpp or .java file; it is not run in a sandbox")
    parser.add_argument("--input", metavar="FILE", help="run this input alone, and show all output")
    parser.add_argument(
        "--full-rules", action="store_true", help="add Othello games with passes and draws"
    )
    args = parse_with_report_options(parser, argv)
    problem = find_problem(args.problem, args.full_rules)
    only = None if args.input is None else _input_in(args.input, problem)

    with StatusLine() as progress:
        verdict = judge_file(problem, args.program, progress.show, only)
    record_problem(args.problem, args.program, passed=verdict.passed and only is None)
    print_report(verdict, verdict.counterexample, args, f"The verdict on {verdict.program}")
    if not args.html and verdict._own_run():
        print("\nTo step through your program on this input, add --html run.html.")
    return 0 if verdict.passed else 1


def _input_in(path: str, problem: Problem) -> str:
    text = read_file(path)
    try:
        return checked_input(problem, text)
    except ValueError as error:
        raise ValueError(f"{path}: {error}") from None
