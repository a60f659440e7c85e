"""Name a mistake by behaviour: the code does what the mistaken rule does on every case tried."""

import random
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from itertools import takewhile

from gridlib.practice.budget import Budget
from gridlib.practice.exercise import Answer, Case, Exercise, Function, Mistake
from gridlib.practice.outcome import Outcome, predict

ENOUGH = 4  # wrong results that must be foretold, when there is no time to try every case
MAX_ENDLESS = 6  # each of these runs lasts until it is stopped


def diagnose(
    exercise: Exercise,
    run: Callable[[Case], Outcome],
    seen: Iterable[tuple[Case, Outcome]],
    budget: Budget | None = None,
) -> Mistake | None:
    """The one known mistake that fits, or None. `seen` is the runs so far, a failing one first."""
    inquiry = _Inquiry(exercise)
    tried = set()
    for case, outcome in seen:
        tried.add(repr(case))
        inquiry.hear(case, outcome)
    budget = budget or Budget()
    untried = [case for case in exercise.inputs.cases() if repr(case) not in tried]
    for case in inquiry.telling_first(untried):
        if not budget.spend():
            return inquiry.verdict(ENOUGH)
        inquiry.hear(case, run(case))
    return inquiry.verdict(1)


def alike(answer: Answer, one: Outcome, other: Outcome) -> bool:
    if one.fault != other.fault:
        return False
    if one.fault == "crash":  # a whole program's crash may have no name
        return one.error == other.error or not (one.error and other.error)
    if one.fault == "nonsense":
        return one.detail == other.detail
    return one.fault == "endless" or bool(answer.key(one.value) == answer.key(other.value))


class _Inquiry:
    def __init__(self, exercise: Exercise) -> None:
        self.exercise = exercise
        self.suspects = [(each, form) for each in exercise.mistakes for form in each.forms]
        self.foretold: Counter[Function] = Counter()  # wrong results that each form got right
        self.endless = 0
        self.finished = False  # code that always crashes or loops could be doing anything
        self._predicted: tuple[Case | None, dict[Function, Outcome | None]] = None, {}

    def hear(self, case: Case, outcome: Outcome) -> None:
        """Drop the suspects that would have done something else."""
        if not self.suspects:
            return
        self.endless += outcome.fault == "endless"
        self.finished |= outcome.fault in (None, "nonsense")
        wrong = self._is_wrong(case, outcome)
        for suspect in self.suspects[:]:
            predicted = self._predict(suspect[1], case)
            if predicted and alike(self.exercise.answer, predicted, outcome):
                self.foretold[suspect[1]] += wrong
            elif predicted:
                self.suspects.remove(suspect)

    def telling_first(self, cases: list[Case]) -> Iterator[Case]:
        """Cases on which a suspect goes wrong, then the rest, while there are suspects."""
        random.Random(0).shuffle(cases)  # so that a short budget still meets every size
        rest = []
        for case in cases:
            if not self.suspects:
                return
            predicted = [each for _, form in self.suspects if (each := self._predict(form, case))]
            loops = all(each.fault == "endless" for each in predicted)
            if not predicted or (loops and self.endless >= MAX_ENDLESS):
                continue
            if any(self._is_wrong(case, each) for each in predicted):
                yield case
            else:
                rest.append(case)
        yield from takewhile(lambda case: self.suspects, rest)

    def verdict(self, needed: int) -> Mistake | None:
        fitting = {each.id: each for each, form in self.suspects if self.foretold[form]}
        proven = any(self.foretold[form] >= needed for _, form in self.suspects)
        return fitting.popitem()[1] if len(fitting) == 1 and proven and self.finished else None

    def _is_wrong(self, case: Case, outcome: Outcome) -> bool:
        if outcome.fault:
            return True
        if self.exercise.objection:
            return self.exercise.objection(case, outcome.value) is not None
        right = self._predict(self.exercise.solution, case)
        return right is None or not alike(self.exercise.answer, right, outcome)

    def _predict(self, form: Function, case: Case) -> Outcome | None:
        if self._predicted[0] is not case:
            self._predicted = case, {}
        known = self._predicted[1]
        if form not in known:
            known[form] = predict(form, case, self.exercise.answer)
        return known[form]
