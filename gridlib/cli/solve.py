"""gridlib solve: print what the judge expects for an input."""

import sys
from argparse import ArgumentParser

from gridlib.formats.lines import read_file
from gridlib.registry import PROBLEMS
from gridlib.tutor.problem import find_problem
from gridlib.tutor.status import StatusLine

PROBLEM_HELP = f"{', '.join(PROBLEMS)}, or a problem's .py file"


def solve(parser: ArgumentParser, argv: list[str]) -> int:
    parser.add_argument("problem", help=PROBLEM_HELP)
    parser.add_argument("file", nargs="?", help="the input (default: standard input)")
    parser.add_argument("--size", type=int, metavar="N", help="the side of an Othello board")
    args = parser.parse_intermixed_args(argv)
    problem = find_problem(args.problem)
    if args.size is not None and not problem.solve:
        parser.error("--size is for othello only")
    text = read_input(args.file)

    if not problem.solve:
        with StatusLine() as line:
            output = problem.answer(text, lambda step: line.show("Turn", str(step.turn)))
        print(output)
        return 0

    status, separator = 0, ""
    # One bad game must not cost the rest of its file, so its error arrives as a value.
    for answer in problem.solve(text, args.size):
        if isinstance(answer, ValueError):
            print(f"gridlib: {answer}", file=sys.stderr)
            status = 2
        else:
            print(separator + answer)
            separator = "\n"
    return status


def read_input(name: str | None) -> str:
    """The text of that file, or of standard input for none or for "-"."""
    path = None if name == "-" else name
    if path is None and sys.stdin.isatty():
        print("Paste the input, then press Ctrl-D (on Windows, Ctrl-Z, Enter).", file=sys.stderr)
    return read_file(path)
