"""Puyo Puyo as a whole program, for gridlib judge."""

from gridlib.exercises.project_puyo import cases as fields
from gridlib.exercises.project_puyo import mistakes, solutions
from gridlib.locating.steps import Step, Steps
from gridlib.puyo import play, rules, text
from gridlib.puyo.rules import Field
from gridlib.tutor.mistake import carried
from gridlib.tutor.problem import Problem
from gridlib.tutor.teaching.extract import standalone

# Rows are parted by spaces. Two groups pop at once, and a scan that loses its place after one
# of them meets the other nowhere else: it lies wholly in the same row, or the same column.
_TWO_AT_ONCE = [
    "PRRRR PGBGB PBGBG PGBGB",
    "RRRRP GBGBP BGBGP GBGBP",
    "P.... P.... P.... PRRRR GBGBG",
    "....P ....P ....P RRRRP GBGBG",
    "PPPP RGBG RBGB RGBG RBGB",
    "R... R... R... R... PPPP",
    ".R .R .R .R GP BP GP BP",
    "R R R R P P P P",
]
# A search that gives up after so many groups, or so many cells, gets another count of rounds.
_MUCH_AT_ONCE = [
    "RRGGBB RRGGBB YYPPRR YYPPRR " * 3,
    "RRRRGR RRRRRR GGGRRG RRRRRR RRRRRR RRRRRG RRRRRR RRRRRR RRRRRR RRRRRG RRRRRR RRRRRR",
]


def _built() -> list[str]:
    typed = [[list(line) for line in rows.split()] for rows in _TWO_AT_ONCE + _MUCH_AT_ONCE]
    chosen = fields.resting()[:30] + typed + fields.resting()[-55:]
    return [text.input_text(fields.padded(field)) for field in chosen]


def _reference(field: Field) -> Steps:
    yield Step(0, "read", field)
    rounds = 0
    for rounds, (cells, removed, settled) in enumerate(rules.rounds(field), 1):
        yield Step(rounds, "pop", removed, marks=cells)
        yield Step(rounds, "fall", settled)
    return str(rounds)


PROBLEM = Problem(
    read=lambda given: (text.parse(given),),
    reference=_reference,
    built=_built,
    free_value=rules.EMPTY,
    look="puyo",
    smaller=lambda field: map(text.input_text, fields.emptier(field)),
    program=lambda: standalone(
        solutions.read_field,
        solutions.chain_length,
        last_line="print(chain_length(read_field(sys.stdin.read())))",
    ),
    mistakes=carried(mistakes.CHAIN, lambda form: lambda field: str(form(field))),
    game=play,
)
