"""Let a learner's function stand in for one step of a game."""

from collections.abc import Mapping
from typing import Any

from gridlib.formats.lines import excerpt
from gridlib.run.answers import Answer
from gridlib.run.cases import Case, Function
from gridlib.run.errors import fault_words, wrong_parameters
from gridlib.run.literal import call, cut_short
from gridlib.run.outcome import attempt
from gridlib.run.stack import DEPTH

SECONDS, CELLS_A_SECOND, MAX_SECONDS = 2, 50, 20  # a call gets longer on a larger board


def adapted(steps: Mapping[Function, Answer], *given: Function | None) -> dict[str, Function]:
    """Each rule with its kind of answer, then a function or None for each. Returns them by name."""
    return {
        rule.__name__: adapt(function, rule, answer)
        for (rule, answer), function in zip(steps.items(), given, strict=True)
        if function is not None
    }


def adapt(function: Function, rule: Function, answer: Answer) -> Function:
    """The function in the rule's place: given copies, stopped if it loops, its result tidied.

    A wrong result goes through, for the replay to show. One that no game could use is refused.
    """
    name = rule.__name__
    if not callable(function):
        raise ValueError(
            f"{name}= needs a function, but got {excerpt(function)}; "
            f"write {name}=my_{name}, with no brackets after it"
        )

    def step(*case: Any) -> Any:
        cells = len(case[0]) * len(case[0][0])
        seconds = min(SECONDS + cells / CELLS_A_SECOND, MAX_SECONDS)
        try:
            outcome = attempt(function, case, answer, seconds, DEPTH + cells)
        except NotImplementedError:
            raise ValueError(
                f"your {name} is not started: put your code in place of NotImplementedError"
            ) from None
        if outcome.printed:
            print(outcome.printed, end="")
        if outcome.fault:
            if parameters := wrong_parameters(function, rule, case):
                raise ValueError(f"your {name} must take the parameters {parameters}")
            words = fault_words(outcome, answer)
            raise _refusal(name, case, f"{words}\n    {outcome.line}".rstrip())
        try:
            answer.vet(case, outcome.value)
        except ValueError as error:
            raise _refusal(name, case, f"The game cannot use its result: {error}.") from None
        return outcome.value

    return step


def _refusal(name: str, case: Case, words: str) -> ValueError:
    return ValueError(
        f"your {name} failed in this game. {words}\n"
        f"The call was:\n{cut_short(call(name, case), 30)}\n"
        f'check("{name}", ...) looks for the smallest input that fails.'
    )
