"""The two sides of a stress test, as functions or as programs, run on one input."""

import sys
import time
from dataclasses import replace
from typing import Any

from gridlib.run.answers import ANYTHING, Answer
from gridlib.run.cases import Case, Function
from gridlib.run.causes import UNSTEADY
from gridlib.run.literal import max_digits
from gridlib.run.outcome import Outcome, first_board
from gridlib.run.programs import output
from gridlib.run.programs.process import MB
from gridlib.run.stack import DEPTH
from gridlib.run.values import same, settled
from gridlib.shrinking.generated import size
from gridlib.tutor.code_under_test import BuiltProgram, GuardedFunction, returned
from gridlib.tutor.stressing.difference import Comparison, Pair

MAX_OUTPUT = 16 * MB  # nothing tells how long a right answer is
HURRY = 20  # while shrinking, a run may take this many times the longest that has ended


def _agree(one: Outcome, other: Outcome) -> bool:
    return one.error == other.error and same(one.value, other.value)


class Functions(Comparison[GuardedFunction]):
    kind = tuple
    tries, offered, patience = 1000, 60, 20.0

    def __init__(self, mine: Function, reference: Function, seconds: float | None) -> None:
        super().__init__(GuardedFunction(mine, seconds or 2))
        self.reference = GuardedFunction(reference, seconds or 2)
        self.digits = sys.get_int_max_str_digits()  # the caller's, which our own code lifts
        self.in_place = False
        self.longest = 0.0

    def prepare(self, inputs: list[Case]) -> None:
        """A reference that only ever returns None gives its answer by changing its board."""
        self.in_place, changes = True, False
        for case in inputs:
            outcome = self.outcome(self.reference, case, hurry=False)
            self.in_place = outcome.returned_none
            if not self.in_place:
                break
            changes = changes or not same(outcome.value, settled(first_board(case)))
        self.in_place = self.in_place and changes
        self.reference.memory.restore()

    def outcome(
        self, code: GuardedFunction, given: Case, hurry: bool, wanted: Any = None
    ) -> Outcome:
        answer = self._answer(given, wanted)
        seconds = max(0.03, HURRY * self.longest) if hurry else code.limits.seconds
        began = time.process_time()
        with max_digits(self.digits):
            outcome = code.outcome(given, answer, seconds, DEPTH + 3 * size(given))
        taken = time.process_time() - began
        self.spent += taken
        if not outcome.fault:
            self.longest = max(self.longest, taken)
        return outcome

    def accepts(self, given: Case, raw: tuple[Any, Case]) -> bool:
        mine = returned(*raw, self._answer(given, self.expected(given)))
        return not Pair(given, mine, self.right(given)).failed

    def _answer(self, case: Case, wanted: Any) -> Answer:
        """None stands for the first board, as it was left, if the answer is to be a board."""
        wants_board = isinstance(wanted, list) and size(wanted) == size(first_board(case))
        return replace(ANYTHING, in_place=self.in_place or wants_board, settle=settled)

    def unsteadiness(self, code: GuardedFunction, seen: list[tuple[Pair, Outcome]]) -> str:
        def run(pair: Pair) -> Outcome:
            wanted = pair.reference.value if code is self.code else None
            return self.outcome(code, pair.given, True, wanted)

        return code.memory.unsteadiness(run, _agree, seen)

    def note(self, given: Case) -> str:
        return self.code.memory.remark(given)


class Programs(Comparison[BuiltProgram]):
    kind = str
    tries, offered, patience = 200, 20, 60.0

    def __init__(self, mine: BuiltProgram, reference: BuiltProgram) -> None:
        super().__init__(mine)
        self.reference = reference
        for code in mine, reference:
            code.program.max_output = MAX_OUTPUT
            code.allow(3 * code.brief)  # nothing says that the inputs are short

    def outcome(self, code: BuiltProgram, given: str, hurry: bool, wanted: Any = None) -> Outcome:
        run = code.run(given, code.brief if hurry else code.seconds)
        if output.exception(run) == "NotImplementedError":
            raise NotImplementedError
        self.spent += run.seconds
        if not (hurry or run.exceeded):
            code.allow(4 * run.seconds)
        return code.outcome(run)

    def accepts(self, given: str, raw: str) -> bool:
        return bool(output.trimmed(raw) == self.expected(given))

    def confirms(self, given: str) -> bool:
        return self.code.confirms(given) and self.reference.confirms(given)

    def unsteadiness(self, code: BuiltProgram, seen: list[tuple[Pair, Outcome]]) -> str:
        pair, first = seen[0]
        again = code.program.run(pair.given, code.seconds)  # the runner would recall the first
        return "" if again.exceeded or _agree(first, code.outcome(again)) else UNSTEADY
