"""The teacher's commands, assign and grade. They check for nbgrader before they load it."""

import re
from argparse import ArgumentParser, ArgumentTypeError
from pathlib import Path

from gridlib.cli.installation import require_nbgrader
from gridlib.coursework.papers import PAPERS


def assign(parser: ArgumentParser, argv: list[str]) -> int:
    _add_paper(parser)
    parser.add_argument("--variant", type=int, metavar="N", help="other rules (default: 1)")
    parser.add_argument("--new", action="store_true", help="start a paper of your own")
    options = parser.parse_args(argv)
    if options.new and options.name.casefold() in PAPERS:
        parser.error(f"{options.name} is a built-in paper; give --new another name")
    if options.variant is not None and options.name not in PAPERS:
        parser.error(f"only {', '.join(PAPERS)} have variants")
    if options.variant is not None and options.variant < 0:
        parser.error("--variant cannot be negative")
    require_nbgrader()
    from gridlib.coursework.assigning.assign import assign

    assign(**vars(options))
    return 0


def grade(parser: ArgumentParser, argv: list[str]) -> int:
    _add_paper(parser)
    parser.add_argument(
        "submissions", type=Path, metavar="SUBMISSIONS", help="a folder or a zip, as downloaded"
    )
    parser.add_argument(
        "--roster", type=Path, metavar="FILE", help="a Canvas or Moodle export, or a list of names"
    )
    parser.add_argument(
        "--column", metavar="TITLE", help="the assignment in a Canvas export that takes the marks"
    )
    parser.add_argument(
        "--trust",
        action="store_true",
        help="grade even where the students' code cannot be kept from your files and the network",
    )
    options = parser.parse_args(argv)
    if options.column and not options.roster:
        parser.error("--column goes with --roster")
    require_nbgrader()
    from gridlib.coursework.grade import grade

    try:
        grade(**vars(options))
    except KeyboardInterrupt:
        print("What has been graded is saved. Run the same command to carry on.")
        raise
    return 0


def _add_paper(parser: ArgumentParser) -> None:
    names = f"{', '.join(PAPERS)}, or a paper of your own"
    parser.add_argument("name", type=_paper_name, metavar="NAME", help=names)
    parser.add_argument("--course", type=Path, required=True, metavar="DIR", help="assign makes it")


def _paper_name(text: str) -> str:
    if not re.fullmatch(r"[^\W_][\w-]{0,39}", text):
        raise ArgumentTypeError("use up to 40 letters, digits, - and _")
    if text.casefold() == "term":
        raise ArgumentTypeError("term.csv joins the papers, so choose another name")
    return text
