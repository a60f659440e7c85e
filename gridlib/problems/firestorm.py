"""Firestorm as a whole program, for gridlib judge."""

from collections.abc import Iterable, Iterator

import numpy as np

from gridlib.exercises.project_firestorm import cases, mistakes, solutions
from gridlib.firestorm import play, rules, text
from gridlib.locating.steps import Step, Steps
from gridlib.run.cases import Function
from gridlib.tutor.mistake import Unpredictable, carried
from gridlib.tutor.problem import Problem
from gridlib.tutor.teaching.extract import standalone
from gridlib.view.frame import Film

# The side, and the icy cells. A scan that loses its place after the first sheet misses the larger
# one, which lies wholly in the same row. Mirrored, they catch a scan that goes by columns.
_TWO_SHEETS = [
    (4, [(0, 0), (0, 2), (0, 3)]),
    (4, [(3, 0), (3, 2), (3, 3)]),
    (8, [(2, 0), (3, 0), (2, 4), (2, 5), (2, 6)]),
]


def _printed(form: Function) -> Function:
    def printed(ice: text.Ice, levels: list[int]) -> str:
        if len(ice) ** 2 * len(levels) > 100_000:
            raise Unpredictable  # playing every mistake at this size would take minutes
        return "\n".join(map(str, form(ice, levels)))

    return printed


def _opening(ice: text.Ice, levels: list[int]) -> Film:
    """As many storms as a browser can replay: all of them, unless the input is very large."""
    return play(ice, levels)._film_(range(400_000 // len(ice) ** 2))


def _doubt(ice: text.Ice, levels: list[int]) -> str:
    if rules.result(np.array(ice), levels)[1] != 1:
        return ""
    return (
        "This input ends on lone icy cells. The statement does not say whether one is a sheet, so "
        "a second line of 0 may be right too. The judge's own inputs never end like this."
    )


def _clear_cut(storms: Iterable[cases.Storms]) -> Iterator[str]:
    return (text.input_text(ice, levels) for ice, levels in storms if not _doubt(ice, levels))


def _built() -> Iterator[str]:
    sparse = []
    for side, icy in _TWO_SHEETS:
        ice = [[5 if (row, col) in icy else 0 for col in range(side)] for row in range(side)]
        sparse += [(ice, [0]), (np.transpose(ice).tolist(), [0])]
    # A search that settles for a large sheet misses the larger one below it.
    sparse.append(([[0 if row == 7 else 5] * 16 for row in range(16)], [0]))
    return _clear_cut(sorted([*cases.judged_storms(), *sparse], key=lambda case: len(case[0])))


def _smaller(ice: text.Ice, levels: list[int]) -> Iterator[str]:
    return _clear_cut(cases.smaller_storms(ice, levels, least=2**text.MIN_POWER))


def _reference(ice: text.Ice, levels: list[int]) -> Steps:
    yield Step(0, "read", ice)
    melted = np.array(ice)
    for storm, (turned, melted) in enumerate(rules.storms(np.array(ice), levels), 1):
        yield Step(storm, "turn", turned)
        yield Step(storm, "melt", melted)
    return f"{melted.sum()}\n{rules.largest_sheet(melted)}"


PROBLEM = Problem(
    read=text.parse,
    reference=_reference,
    built=_built,
    smaller=_smaller,
    doubt=_doubt,
    look="firestorm",
    program=lambda: standalone(
        solutions.read_storms,
        solutions.storm_result,
        last_line='print(*storm_result(*read_storms(sys.stdin.read())), sep="\\n")',
    ),
    mistakes=carried(mistakes.STORMS, _printed),
    game=_opening,
    seconds=15,  # a right Python program may need half of this for the largest input
)
