"""The commands that run a learner's program: judge, stress and trace."""

from argparse import ArgumentParser, Namespace
from itertools import count
from pathlib import Path

import gridlib
from gridlib.cli.solve import PROBLEM_HELP, read_input
from gridlib.formats.lines import read_file
from gridlib.tutor.judging.judge import checked_input, judge_file
from gridlib.tutor.problem import find_problem
from gridlib.tutor.report import Report
from gridlib.tutor.status import StatusLine
from gridlib.tutor.teaching.passes import record_problem
from gridlib.view.display import film_of
from gridlib.view.frame import Film

PROGRAM_HELP = "a .py, .c, .cpp or .java file; it is not run in a sandbox"
_OURS = b"<!-- Written by gridlib, which replaces this page when it is run again. -->\n"


def judge(parser: ArgumentParser, argv: list[str]) -> int:
    parser.add_argument("problem", help=PROBLEM_HELP)
    parser.add_argument("program", help=PROGRAM_HELP)
    parser.add_argument("--input", metavar="FILE", help="run this input alone, and show all output")
    parser.add_argument(
        "--full-rules", action="store_true", help="add Othello games with passes and draws"
    )
    args = _parse_with_report_options(parser, argv)
    problem = find_problem(args.problem, args.full_rules)
    text = None if args.input is None else read_file(args.input)
    try:
        only = None if text is None else checked_input(problem, text)
    except ValueError as error:
        raise ValueError(f"{args.input}: {error}") from None

    with StatusLine() as progress:
        verdict = judge_file(problem, args.program, progress.show, only)
    record_problem(args.problem, args.program, passed=verdict.passed and only is None)
    _print_report(verdict, verdict.counterexample, args, f"The verdict on {verdict.program}")
    if not args.html and verdict._own_run():
        print("\nTo step through your program on this input, add --html run.html.")
    return 0 if verdict.passed else 1


def stress(parser: ArgumentParser, argv: list[str]) -> int:
    parser.add_argument("program", help=PROGRAM_HELP)
    parser.add_argument("reference", help="a program that you trust, however slow")
    parser.add_argument("generator", help="a .py file that prints one input, using random")
    parser.add_argument("--tries", type=int, metavar="N", help="inputs to make (default: 200)")
    parser.add_argument("--seconds", type=float, metavar="S", help="for each run (default: 5)")
    args = _parse_with_report_options(parser, argv)
    files = args.program, args.reference, args.generator
    report = gridlib.stress(*files, tries=args.tries, seconds=args.seconds)
    title = f"A stress test of {Path(args.program).name}"
    _print_report(report, report.counterexample, args, title)
    if report.passed:
        return 0
    return 2 if report.counterexample is None else 1


def trace(parser: ArgumentParser, argv: list[str]) -> int:
    parser.add_argument("program", help=PROGRAM_HELP)
    parser.add_argument("input", nargs="?", help="its input (default: standard input)")
    parser.add_argument("--html", type=Path, required=True, metavar="FILE", help="the page")
    args = parser.parse_intermixed_args(argv)
    _check_save_path(args.html)
    recording = gridlib.trace(args.program, read_input(args.input))
    print(repr(recording).strip("<>"))
    film = film_of(recording)
    _save_page(args.html, film.title, film)
    return 0


def _parse_with_report_options(parser: ArgumentParser, argv: list[str]) -> Namespace:
    parser.add_argument("--save", type=Path, metavar="FILE", help="write the failing input here")
    parser.add_argument("--html", type=Path, metavar="FILE", help="write a page with the slider")
    parser.add_argument("--fix", action="store_true", help="print the small change, as a diff")
    args = parser.parse_args(argv)
    _check_save_path(args.save)
    _check_save_path(args.html)
    return args


def _print_report(report: Report, failing: str | None, args: Namespace, title: str) -> None:
    print(report._note(), flush=True)
    if args.save and failing is not None:
        _save("input", args.save, failing.encode())
    if report._has_leads():
        print(f"\n{report._leads()!r}", flush=True)
    diff = report._search.diff(args.program) if report._search else []
    if diff and args.fix:
        print("", *diff, sep="\n")
    elif diff:
        print("\nTry to find the change yourself. To see it, add --fix.")
    elif args.fix and not report.passed:
        print("\nThere is no fix to show.")
    if args.html:
        _save_page(args.html, title, *report._page_parts())


def _check_save_path(path: Path | None) -> None:
    if path and (path.is_dir() or not path.parent.is_dir()):
        raise ValueError(f"cannot save to {path}: name a file in a folder that exists")


def _save_page(wanted: Path, title: str, *parts: str | Film) -> None:
    """Write the page, over an earlier one but over nothing else, and say where."""
    from gridlib.view.page import page  # matplotlib is slow to load

    data = page(title, *parts).encode() + _OURS
    if wanted.is_file() and wanted.read_bytes().endswith(_OURS):
        wanted.unlink()
    _save("page", wanted, data)


def _save(noun: str, wanted: Path, data: bytes) -> None:
    """Write beside a file that holds anything else, never over it, and say where."""
    numbered = (wanted.with_name(f"{wanted.stem}-{number}{wanted.suffix}") for number in count(2))
    path = wanted
    while path.exists() and path.stat().st_size:
        if path.is_file() and path.stat().st_size == len(data) and path.read_bytes() == data:
            break
        path = next(numbered)
    else:
        path.write_bytes(data)
    kept = "" if path == wanted else f", because {wanted} holds something else"
    print(f"\nThe {noun} is saved in {path}{kept}.")
