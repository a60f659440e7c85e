"""Follow a learner's code on the input that it fails, to find where it first goes wrong."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, TypeVar

from gridlib.locating.alignment import Playthrough
from gridlib.locating.blame import first_wrong_step
from gridlib.locating.codes import Codes, codes_of, values_in
from gridlib.locating.printouts import Printout, first_wrong_printed, printed_boards
from gridlib.locating.step_film import step_film
from gridlib.locating.steps import Step, finish
from gridlib.locating.wrong_step import UNSEEN, WrongStep
from gridlib.run.cases import Case, Function
from gridlib.run.programs import output
from gridlib.run.programs.process import Run
from gridlib.run.programs.program import Program
from gridlib.run.programs.runner import WORKERS
from gridlib.run.values import copied
from gridlib.tracing.film import film_of_run
from gridlib.tracing.recording import Recording
from gridlib.tracing.running import record_function, record_program
from gridlib.tutor.both_runs import beside_steps, ends_apart, first_wrong_print, known_steps
from gridlib.tutor.problem import Problem
from gridlib.view.frame import Film

T = TypeVar("T")
Allowance = tuple[int, float]

OTHERS, SAMPLED = 6, 24  # inputs that show how the code is built, and those they are chosen from
# Cells in all the right solution's steps: of another input, and of a failing one.
SMALL, LARGE = 750, 100_000
FEW_TURNS = 40  # in a game that is short enough to show how a loop counts
FAILING, OTHER = (100_000, 1.5), (30_000, 0.6)  # limits on a run: lines recorded, and seconds

UNKNOWN = "Its boards do not show for sure which step goes wrong first."
PRINT_BOARDS = (
    "To find the first wrong step, print the board to standard error after every step, one row a "
    "line. The judge will line those boards up with the right ones."
)


@dataclass(frozen=True)
class Followed:
    """What following the code has found: perhaps a step, and perhaps a run to replay."""

    wrong: WrongStep | None = None
    recording: Recording | None = None
    facts: str = ""
    look: str = "plain"
    other_input: Any = None  # the input that the wrong step is seen on, if not the failing one
    parts_at: int | None = None  # with no wrong step: the event at which one game has ended
    beside: Callable[..., Film] | None = None  # (a film, its recording, seek): adds the right run
    expected: str = ""  # what the right run prints

    @property
    def step(self) -> str | None:
        return self.wrong.name if self.wrong else None

    def film(self) -> Film | None:
        """The learner's own run, beside the right one if there is one, opened where they part."""
        recording = self.recording
        if recording is None or not recording.places:
            return None
        event = self.wrong.event if self.wrong else self.parts_at
        seek = event is None and not (recording.error or recording.stopped or recording.cut)
        if seek and self.beside:
            event = first_wrong_print(recording, self.expected)
        yours = film_of_run(recording, "Your own run", look=self.look, opens_at=event)
        return self.beside(yours, recording, seek=seek) if self.beside else yours


def follow_program(
    problem: Problem, program: Program, text: str, endless: bool = False
) -> Followed:
    """Trace a Python program on the failing input, and on a few others.

    If it is known to be endless, less is recorded, and no run is left to go on after that.
    """

    def record(text: str, limits: Allowance) -> Recording | None:
        try:
            max_lines, seconds = limits
            kept = max_lines // 4 if endless else max_lines
            return record_program(program, text, kept, seconds, stop_at_cut=endless)
        except ValueError:
            return None

    def passed(text: str, recording: Recording) -> bool:
        return recording.output.split() == problem.answer(text).split()

    with ThreadPoolExecutor(WORKERS) as pool:
        return _follow(problem, problem.read, text, problem.inputs, record, passed, pool.map)


def follow_function(
    problem: Problem,
    function: Function,
    case: Case,
    cases: Sequence[Case],
    is_right: Callable[[Case], bool],
) -> Followed:
    """Trace a function that plays the whole game, on the failing case and a few others."""

    def record(case: Case, limits: Allowance) -> Recording:
        return record_function(function, case, *limits)

    return _follow(problem, tuple, case, cases, record, lambda case, _: is_right(case), map)


def follow_printed(problem: Problem, text: str, run: Callable[[str], Run]) -> Followed:
    """Read the boards that a program prints to standard error."""
    games = _games(problem, problem.read, text, problem.inputs)
    if not games or run(text).status != 0:  # after a crash, the last boards may be lost
        return Followed()

    def printout(text: str, steps: list[Step], codes: Codes) -> Printout:
        done = run(text)
        boards = printed_boards(done.stderr.decode(errors="replace"), steps[0].board, codes)
        return Printout(boards, steps, output.status(done, problem.answer(text)) == output.ACCEPTED)

    failing, *others = (printout(*game) for game in games)
    if not any(printed.boards for printed in [failing, *others]):
        return Followed(facts=PRINT_BOARDS)
    return _followed(problem, first_wrong_printed(failing, others), None)


def _follow(
    problem: Problem,
    read: Callable[[T], Case],
    failing: T,
    inputs: Sequence[T],
    record: Callable[[T, Allowance], Recording | None],
    passed: Callable[[T, Recording], bool],
    each: Callable[..., Iterable[Any]],
) -> Followed:
    games = _games(problem, read, failing, inputs)
    chosen = [failing, *(given for given, _, _ in games[1:])]
    first, *rest = each(record, chosen, [FAILING] + [OTHER] * len(games))
    if first is None:
        return Followed()
    case = read(failing)
    followed, known = Followed(recording=first, look=problem.look), None
    if games:
        mine = Playthrough(first, *games[0][1:], passed=False)
        others = [
            Playthrough(recording, steps, codes, passed(given, recording))
            for (given, steps, codes), recording in zip(games[1:], rest)
            if recording
        ]
        wrong = first_wrong_step(mine, others)
        other = next((given for given, steps, _ in games if wrong and steps is wrong.seen_in), None)
        followed = replace(_followed(problem, wrong, first), other_input=other)
        known = partial(known_steps, mine, None if other is not None else wrong)

    def right_runs() -> Iterator[tuple[Recording, int]]:
        turns = {_turns(problem, read(given)): given for given in _sample(inputs, failing)}
        counts = sorted(count for count in turns if 0 < count < FEW_TURNS)
        del counts[OTHERS // 2 : -OTHERS // 2]  # the shortest and the longest end in most ways
        recordings = each(record, [turns[count] for count in counts], [OTHER] * len(counts))
        for count, recording in zip(counts, recordings):
            if recording and not recording.cut and passed(turns[count], recording):
                yield recording, count

    if followed.wrong is None and not (first.error or first.cut or first.stopped):
        apart = ends_apart(first, _turns(problem, case), right_runs(), problem.unit)
        if apart:
            followed = replace(followed, facts=apart.words, parts_at=apart.event)

    def beside(yours: Film, recording: Recording, seek: bool) -> Film:
        steps = step_film(problem.reference(*copied(case)), problem.unit, problem.look)
        return beside_steps(yours, recording, steps, known() if known else [], seek)

    if next(problem.reference(*copied(case)), None) is None:  # it has no steps to show
        return followed
    return replace(followed, beside=beside, expected=finish(problem.reference(*copied(case))))


def _followed(problem: Problem, wrong: WrongStep | None, recording: Recording | None) -> Followed:
    if wrong is None:
        # A crash has its own line, and with no board there was nothing to compare.
        is_plain = recording and (recording.error or recording.stopped or not recording.boards)
        return Followed(None, recording, "" if is_plain else UNKNOWN, problem.look)
    facts = wrong.facts(problem.explain)
    if wrong.right and wrong.right.picture and wrong.right.turn:  # there is more than the board
        facts = f"{facts} {UNSEEN}".strip()
    return Followed(wrong, recording, facts, problem.look)


def _games(
    problem: Problem, read: Callable[[T], Case], failing: T, inputs: Sequence[T]
) -> list[tuple[T, list[Step], Codes]]:
    """The failing input and the longest small games, each with its steps. Empty if it has none."""
    first = _steps(problem, read(failing), LARGE) if problem.comparable else None
    if not first:
        return []
    sample = _sample(inputs, failing)
    games = [(given, steps) for given in sample if (steps := _steps(problem, read(given), SMALL))]
    games = [(failing, first), *sorted(games, key=lambda game: -len(game[1]))[:OTHERS]]
    boards = [[step.board for step in steps] for _, steps in games]
    everywhere = set().union(*map(values_in, boards))
    return [
        (*game, codes_of(own, everywhere, problem.free_value)) for game, own in zip(games, boards)
    ]


def _sample(inputs: Sequence[T], failing: T) -> list[T]:
    short = [given for given in inputs if len(repr(given)) <= 400 and given != failing]
    return short[:: len(short) // SAMPLED + 1]


def _turns(problem: Problem, case: Case) -> int:
    return max((step.turn for step in problem.reference(*copied(case))), default=0)


class _TooLong(Exception):
    pass


def _steps(problem: Problem, case: Case, most_cells: int) -> list[Step] | None:
    """Copies of the right solution's steps, unless they hold more cells than that."""
    steps: list[Step] = []

    def keep(step: Step) -> None:
        if (len(steps) + 1) * len(step.board) * len(step.board[0]) > most_cells:
            raise _TooLong
        rows = step.board.tolist() if hasattr(step.board, "tolist") else step.board
        steps.append(step._replace(board=[list(line) for line in rows], unit=problem.unit))

    try:
        finish(problem.reference(*copied(case)), keep)
    except _TooLong:
        return None
    return steps
