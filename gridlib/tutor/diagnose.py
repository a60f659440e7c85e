"""Name a mistake by behaviour: the code does what the mistaken rule does on every case tried."""

import random
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import takewhile

from gridlib.run.answers import Answer
from gridlib.run.cases import Case, Function
from gridlib.run.guard import Endless
from gridlib.run.outcome import Outcome, call_on_copies, read_answer
from gridlib.shrinking.shrink import Budget
from gridlib.tutor.exercise import Exercise
from gridlib.tutor.mistake import Mistake, Unpredictable

ENOUGH = 4  # wrong results that must be foretold, when there is no time to try every case
MAX_ENDLESS = 6  # each of these runs lasts until it is stopped
LARGE, MAX_LARGE = 500, 4  # a case of more characters than this is large: about 12×12


def diagnose(
    exercise: Exercise,
    run: Callable[[Case], Outcome],
    seen: Iterable[tuple[Case, Outcome]],
    budget: Budget,
) -> Mistake | None:
    """The one known mistake that fits, or None. `seen` is the runs so far, a failing one first."""
    diagnosis = _Diagnosis(exercise)
    tried = set()
    for case, outcome in seen:
        tried.add(repr(case))
        diagnosis.add_evidence(case, outcome, diagnosis.forecast(case))
    untried = [case for case in exercise.inputs.cases() if repr(case) not in tried]
    for case, forecast in diagnosis.telling_first(_few_large(untried)):
        if not budget.spend():
            return diagnosis.only_fit(ENOUGH)
        diagnosis.add_evidence(case, run(case), forecast)
    return diagnosis.only_fit(1)


def alike(answer: Answer, one: Outcome, other: Outcome) -> bool:
    if one.fault != other.fault:
        return False
    if one.fault == "crash":  # a whole program's crash may have no name
        return one.error == other.error or not (one.error and other.error)
    if one.fault == "nonsense":
        return one.detail == other.detail
    return one.fault == "endless" or bool(answer.key(one.value) == answer.key(other.value))


def outcome_of(form: Function, case: Case, answer: Answer) -> Outcome | None:
    """What a mistake's function does, or None if it cannot say. It is ours, so needs no guard."""
    try:
        value, _ = call_on_copies(form, case, answer)
    except Unpredictable:
        return None
    except Endless:
        return Outcome(fault="endless")
    except Exception as error:
        return Outcome(fault="crash", error=type(error).__name__)
    return read_answer(value, answer)


def _few_large(cases: list[Case]) -> list[Case]:
    """The small cases and a few large ones, which are slow and say little more."""
    large = [case for case in cases if len(repr(case)) > LARGE]
    small = [case for case in cases if len(repr(case)) <= LARGE]
    return small + large[:: len(large) // MAX_LARGE + 1]


@dataclass(eq=False)
class _Suspect:
    """One way of making one mistake."""

    mistake: Mistake
    form: Function
    foretold: int = 0  # how many of the code's wrong results


Forecast = dict[_Suspect, Outcome]  # on one case, from each suspect that can say


class _Diagnosis:
    def __init__(self, exercise: Exercise) -> None:
        self.exercise = exercise
        self.left = [_Suspect(known, form) for known in exercise.mistakes for form in known.forms]
        self.faults: list[str | None] = []  # how each run ended

    def forecast(self, case: Case) -> Forecast:
        answer = self.exercise.answer
        return {one: told for one in self.left if (told := outcome_of(one.form, case, answer))}

    def add_evidence(self, case: Case, outcome: Outcome, forecast: Forecast) -> None:
        """Drop the suspects that would have done something else."""
        self.faults.append(outcome.fault)
        for suspect in forecast.keys() & self.left:
            if not alike(self.exercise.answer, forecast[suspect], outcome):
                self.left.remove(suspect)
            elif not self.exercise.accepts(case, outcome):
                suspect.foretold += 1

    def telling_first(self, cases: list[Case]) -> Iterator[tuple[Case, Forecast]]:
        """Cases on which a suspect goes wrong, then the rest, while there are suspects."""
        random.Random(0).shuffle(cases)  # so that a short budget still meets every size
        rest = []
        for case in cases:
            forecast = self.forecast(case)
            loops = all(outcome.fault == "endless" for outcome in forecast.values())
            if not forecast or (loops and self.faults.count("endless") >= MAX_ENDLESS):
                continue
            if all(self.exercise.accepts(case, outcome) for outcome in forecast.values()):
                rest.append((case, forecast))
            else:
                yield case, forecast
        yield from takewhile(lambda _: self.left, rest)

    def only_fit(self, needed: int) -> Mistake | None:
        """The one mistake left, if it has foretold that many wrong results."""
        # Code that always crashes or loops could be doing anything.
        has_finished = None in self.faults or "nonsense" in self.faults
        fitting = {suspect.mistake.id for suspect in self.left if suspect.foretold}
        if not has_finished or len(fitting) != 1:
            return None
        best = max(self.left, key=lambda suspect: suspect.foretold)
        return best.mistake if best.foretold >= needed else None
