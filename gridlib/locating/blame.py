"""Decide which step is the first wrong one, or that there is no telling."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import chain
from typing import Any

from gridlib.locating.alignment import Alignment, Playthrough, Span, align
from gridlib.locating.culprit import after_the_end, at_steps, with_no_wrong_board
from gridlib.locating.habits import Habits, has_harmless_negatives
from gridlib.locating.start import own_codes, wrong_start
from gridlib.locating.wrong_step import SCORE, WrongStep


def first_wrong_step(failing: Playthrough, others: Sequence[Playthrough]) -> WrongStep | None:
    """The other attempts, on other inputs, show how the program is built."""
    if not failing.recording.source.loops:  # there is no source to read
        return None
    attempts = [failing, *others]
    found, *rest = align(attempts)
    if failing.codes.free is None and has_harmless_negatives(filter(None, rest)):
        found, *rest = align(_recoded(attempts, free=0))
    if found is None and (own := own_codes(attempts)):
        found, *rest = align(_recoded(attempts, own=own))
        if found is None or not any(other and other.matches for other in [found, *rest]):
            return None  # other codes, or a mistake in reading: there is no telling
    if found is None:
        return wrong_start(failing, others, rest)
    habits = Habits([found, *filter(None, rest)])
    if habits.is_unreadable():
        return None
    wrong = _blamed(found, habits)
    if wrong and wrong.name == SCORE and (failing.steps[0].picture or found.has_skipped()):
        return _shown_elsewhere(habits, wrong)
    if wrong and wrong.yours:
        name = found.layout.name
        held = {str(cell) for _, rows in failing.recording.boards[name] for cell in chain(*rows)}
        return wrong if held >= {*map(str, chain(*wrong.yours))} else replace(wrong, recoded=name)
    return wrong


def _recoded(attempts: Sequence[Playthrough], **changes: Any) -> list[Playthrough]:
    return [replace(attempt, codes=replace(attempt.codes, **changes)) for attempt in attempts]


def _shown_elsewhere(habits: Habits, only_the_score: WrongStep) -> WrongStep | None:
    """A small input may end on right boards although a step, or a position, has gone wrong."""
    failed = [found for found in habits.lost if not found.attempt.passed]
    if not failed:
        return only_the_score
    wrong = _blamed(failed[0], habits)
    if wrong is None or wrong.name == SCORE:
        return None
    return replace(wrong, seen_in=failed[0].attempt.steps)


def _blamed(found: Alignment, habits: Habits) -> WrongStep | None:
    """Go by the first stray: a statement that left a board which matches no step."""
    if not found.strays:
        return with_no_wrong_board(found, habits)
    stray = found.spans[found.strays[0]]
    is_reshaped = stray.board is None and not habits.writers
    if is_reshaped or found.holds_turns(stray):
        return None

    idle = _idle_steps(found, stray)
    for index in idle:
        if found.attempt.steps[index].name == habits.role(stray.statement):
            return at_steps(found, habits, [index])
    due = found.due()
    if due is None:
        return after_the_end(found, habits, idle)
    suspects = _suspects(found, habits, stray, idle, due)
    return at_steps(found, habits, suspects) if suspects else None


def _idle_steps(found: Alignment, stray: Span) -> list[int]:
    """The next steps of the stray's turn that should change nothing. One may have made it."""
    steps, due = found.attempt.steps, found.due()
    unchanging = range(found.last[0] + 1, len(steps) if due is None else due)
    return [index for index in unchanging if stray.turn in (0, steps[index].turn)]


def _suspects(
    found: Alignment, habits: Habits, stray: Span, idle: list[int], due: int
) -> list[int]:
    """The steps that may have made the stray, among the idle ones and the one that is due."""
    due_step = found.attempt.steps[due]
    if 0 < stray.turn < due_step.turn:  # the program has not got that far
        return idle
    doubtful = [index for index in idle if not _is_cleared(found, habits, index)]
    if not doubtful or habits.role(stray.statement) is not None:
        return _fused_with(found, habits)
    is_seen_to_work = habits.shown[due_step.name] > 0
    return doubtful if is_seen_to_work else [*doubtful, due]


def _is_cleared(found: Alignment, habits: Habits, idle: int) -> bool:
    """Whether a step that has nothing to do here is seen to work on other inputs."""
    name = found.attempt.steps[idle].name
    return bool(habits.shown[name]) or any(
        (due := other.due()) is not None
        and other.attempt.steps[due].name == name
        and _in_scratch(other, due)
        for other in habits.lost
        if other.strays
    )


def _fused_with(found: Alignment, habits: Habits) -> list[int]:
    """The next steps, up to the first that the program shows, less any seen in a scratch copy."""
    steps = found.attempt.steps
    suspects: list[int] = []
    for index in found.rest_of_turn():
        name = steps[index].name
        is_last = index == found.rest_of_turn()[-1]
        passes_on = habits.skipped[name] > habits.shown[name]
        if passes_on and not is_last and _in_scratch(found, index):
            suspects.clear()
            continue
        suspects.append(index)
        if not habits.is_fused(name):
            break
    return suspects


def _in_scratch(found: Alignment, step: int) -> bool:
    """Whether another variable held the step's board before the program's own went wrong."""
    first, stray = found.spans[found.last[1] + 1], found.spans[found.strays[0]]
    return stray.turn in (0, found.attempt.steps[step].turn) and any(
        found.reader(value) == found.attempt.steps[step].board
        for values in found.attempt.recording.boards.values()
        for event, value in values
        if first.events[0] <= event <= stray.events[-1]
    )
