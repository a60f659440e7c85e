"""Name the mistake in a whole program, by how it behaves on many inputs."""

import re
from collections.abc import Callable
from dataclasses import replace

from gridlib.registry import GAMES
from gridlib.run.answers import Answer
from gridlib.run.cases import Inputs
from gridlib.run.outcome import Outcome
from gridlib.run.programs import output
from gridlib.run.programs.extra_output import PICKERS, last_words
from gridlib.run.programs.process import Run
from gridlib.shrinking.shrink import Budget
from gridlib.tutor.diagnose import diagnose
from gridlib.tutor.exercise import Exercise
from gridlib.tutor.judging.submission import Failure, Submission
from gridlib.tutor.problem import Mixup

PATIENCE = 60  # seconds
EXTRA_OUTPUT = "The answer is there, but so is other output, such as a prompt or a debugging print."
TEST_CASES = (
    "The program first reads a count of test cases, but the input has no such count: it holds one "
    "case. Take out that line and its loop, and print the answer alone."
)
_NO_OUTPUT = (
    "The program prints nothing here. A judge sees only what is printed, not what is returned."
)
_AS_LISTS = (
    "The answer is right, but its rows are printed as lists. The judge expects no brackets, "
    "commas or quotes."
)
OF_PRINTING = {EXTRA_OUTPUT, _NO_OUTPUT, _AS_LISTS}


def _is_listed(expected: str, actual: str) -> bool:
    bare = re.sub(r"""[][(),'"\s]""", "", actual)
    return "[" in actual and bare == "".join(expected.split())


def _has_more(expected: str, actual: str) -> bool:
    wanted, words = expected.split(), actual.split()
    return 0 < len(wanted) < len(words) and wanted in (words[-len(wanted) :], words[: len(wanted)])


# Mistakes in printing, which any problem allows: the sentence, and a test of (expected, actual).
_MISPRINTS: dict[str, Callable[[str, str], bool]] = {
    _NO_OUTPUT: lambda expected, actual: not actual,
    _AS_LISTS: _is_listed,
    "The answer is right, but its spaces or line breaks are not where the judge expects them.": (
        lambda expected, actual: "".join(expected.split()) == "".join(actual.split())
    ),
    "The answer is right, but its capital letters are not as the judge expects them.": (
        lambda expected, actual: expected.lower() == actual.lower()
    ),
    EXTRA_OUTPUT: _has_more,
    "The output is right as far as it goes, but its last line is missing.": (
        lambda expected, actual: bool(actual) and expected.rpartition("\n")[0] == actual
    ),
}


def name_mistake(submission: Submission, failure: Failure) -> str | None:
    """The sentence for the one known mistake that fits, if there is one."""
    if failure.right_answers:
        return EXTRA_OUTPUT
    submission.progress("Diagnosing", "")
    return (
        _borrowing(failure.run)
        or _mistaken_rule(submission, failure)
        or _misprint(submission, failure)
        or _test_cases(submission, failure)
        or _mixup(submission)
    )


def name_at_sight(submission: Submission, failure: Failure) -> str | None:
    """The same, from this run alone."""
    if any(submission.is_right(failure.text, failure.run, pick) for pick in PICKERS):
        return EXTRA_OUTPUT
    return _borrowing(failure.run)


def _borrowing(run: Run) -> str | None:
    """The mistake, if a run ended because it relied on this package."""
    said = output.trimmed(run.stderr) if output.crashed(run) else ""
    if "ModuleNotFoundError: No module named 'gridlib'" in said:
        return (
            "The program imports gridlib, which no real judge has, so this one refuses it too. "
            "Take out the import, and paste in your own functions."
        )
    for name in ("gridlib", "grid", *GAMES):
        used = re.search(rf"\b{name}\.\w", said)  # and not just a variable's name
        if used and f"NameError: name '{name}' is not" in said:
            return (
                f"The program uses the course's `{name}`, which no real judge has. Paste in your "
                f"own function, and call it without `{name}.` in front."
            )
    return None


def _mistaken_rule(submission: Submission, failure: Failure) -> str | None:
    """The sentence for the problem's own mistake that the program behaves like."""
    problem = submission.problem
    if not problem.mistakes:
        return None
    loops = failure.run.exceeded is not None
    inputs = submission.short_inputs() if loops else problem.inputs
    seconds = submission.code.brief if loops else problem.seconds
    tried = [failure.text, *reversed(problem.inputs[: failure.number])]
    cases = {text: problem.read(text) for text in [*inputs, *tried]}
    texts = {repr(case): text for text, case in cases.items()}

    def outcome(text: str) -> Outcome:
        run = submission.run(text, seconds)
        return replace(submission.code.outcome(run), value=submission.answer(text, run))

    exercise = Exercise(
        name="",
        lesson="",
        solution=lambda *case: submission.expected(texts[repr(case)]),
        inputs=Inputs(lambda: [cases[text] for text in inputs], valid=""),
        answer=Answer("its output", output.trimmed),
        mistakes=problem.mistakes,
    )
    seen = [(cases[text], outcome(text)) for text in tried]
    budget = Budget(seconds=PATIENCE)
    mistake = diagnose(exercise, lambda case: outcome(texts[repr(case)]), seen, budget)
    return mistake.sentence if mistake else None


def _misprint(submission: Submission, failure: Failure) -> str | None:
    """The sentence for the way of printing that explains every wrong output."""
    if failure.run.exceeded:
        return None

    def explains(fits: Callable[[str, str], bool], text: str, run: Run) -> bool:
        if run.exceeded or output.crashed(run):
            return False
        return submission.is_right(text, run) or fits(
            submission.expected(text), output.trimmed(run.stdout)
        )

    for sentence, fits in _MISPRINTS.items():
        runs = submission.run_each(submission.short_inputs()[::3], submission.problem.seconds)
        if explains(fits, failure.text, failure.run) and all(explains(fits, *one) for one in runs):
            return sentence
    return None


def _test_cases(submission: Submission, failure: Failure) -> str | None:
    """The sentence, if a program that fails at once is mostly right after a first line of 1."""
    if failure.number > 1:
        return None
    inputs = submission.short_inputs()
    sample = inputs[:: len(inputs) // 8 + 1]
    cured: list[str] = []  # the answers that it then gives, and otherwise does not
    for tried, text in enumerate(sample):
        if tried - len(cured) > len(sample) // 3:
            return None
        counted = submission.code.run(f"1\n{text}", submission.code.brief)
        if submission.is_right(text, counted, last_words):
            if submission.is_right(text, submission.run(text, submission.code.brief), last_words):
                return None
            cured.append(submission.expected(text))
    return TEST_CASES if len(set(cured)) > 1 else None


def _mixup(submission: Submission) -> str | None:
    mixups = submission.problem.mixups
    return next((mixup.sentence for mixup in mixups if _mixes_up(submission, mixup)), None)


def _mixes_up(submission: Submission, mixup: Mixup) -> bool:
    """Whether it is right whenever the two numbers are equal, yet often wrong otherwise."""
    read, seconds = submission.problem.read, submission.code.brief
    equalised = {text: mixup.equalised(*read(text)) for text in submission.short_inputs()}
    equal = [changed for changed in equalised.values() if changed]
    if not all(submission.is_right(*one) for one in submission.run_each(equal, seconds)):
        return False
    unequal = [text for text, changed in equalised.items() if changed not in (None, text)][:24]
    wrong = sum(not submission.is_right(*one) for one in submission.run_each(unequal, seconds))
    return wrong > 1 and wrong >= mixup.often * len(unequal)
