"""Gather the boards of what is to blame: a step, the game's end, or only its score."""

from collections.abc import Sequence
from dataclasses import replace

from gridlib.locating.alignment import Alignment, Span
from gridlib.locating.habits import Habits
from gridlib.locating.wrong_step import (
    END,
    ONLY_THE_ANSWER,
    WrongStep,
    among,
    first_wrong,
    goes_on,
    stops_early,
)

_UNSURE = "Its boards do not show which of these steps it is."


def at_steps(found: Alignment, habits: Habits, suspects: Sequence[int]) -> WrongStep:
    """One of these steps, with the boards of the last, and the spans that did them."""
    steps, spans, index = found.attempt.steps, found.spans, suspects[-1]
    step, before = steps[index], steps[found.last[0]].board
    names = {other.name for other in steps[suspects[0] : index + 1]}
    own = _own_strays(found, habits, index, names)
    end = own[-1] + 1 if own else found.strays[0] if found.strays else len(spans)
    window = [span for span in spans[found.last[1] + 1 : end] if span.turn <= step.turn]
    if any(span.turn for span in window):  # not what follows the turn loop
        window = window[: max(n for n, span in enumerate(window) if span.turn) + 1]
    window = [span for span in window if _may_belong(habits, span.statement, names)] or window
    # Where there is more to a game than its board, a step that leaves no mark may be the cause.
    unseen = steps[found.last[0] + 1 : index + 1] if step.picture else [step]
    if len(suspects) > 1:
        wrong = among([steps[suspect] for suspect in suspects], _UNSURE)
    elif any(other.name != step.name for other in unseen):
        wrong = among(unseen, _UNSURE)
    else:
        wrong = first_wrong(step)
    yours = spans[own[-1]].board if own else before
    return _placed(replace(wrong, before=before, right=step, yours=yours), found, window)


def _own_strays(found: Alignment, habits: Habits, index: int, names: set[str]) -> list[int]:
    """The strays that the steps of these names made, up to any that belongs to a later step."""
    steps, spans = found.attempt.steps, found.spans
    turn = steps[index].turn
    is_last = all(other.turn > turn for other in steps[index + 1 :])
    later = {other.name for other in steps[index + 1 :] if other.turn <= turn + 1} - names
    own: list[int] = []
    for stray in found.strays:
        role = habits.role(spans[stray].statement)
        is_later = spans[stray].turn > turn or role in later
        earlier = spans[found.last[1] + 1 : stray]
        is_done = any(_would_write(found, habits, span, index) for span in earlier)
        if is_later or (role not in names and not is_last and (own or is_done)):
            break
        own.append(stray)
    return own


def _placed(wrong: WrongStep, found: Alignment, spans: Sequence[Span]) -> WrongStep:
    """With where the slider opens, and the functions that these spans call, or else stand in."""
    recording, source = found.attempt.recording, found.attempt.recording.source
    events = [event for span in spans for event in span.events]
    openings = [event for span in spans for event in span.writes]
    if wrong.name != END:  # a step that wrote nothing opens where its work begins
        openings += [span.events[0] for span in spans if span.turn and len(span.events) > 1]
    ran = dict.fromkeys(source.function(recording.places[event]).name for event in events)
    around = {source.function(span.statement[-1]).name for span in spans}
    functions = [name for name in ran if name not in around] or list(ran)
    event = next(iter(openings or events[-1:]), None)
    return replace(wrong, event=event, functions=[name for name in functions if name])


def _would_write(found: Alignment, habits: Habits, span: Span, index: int) -> bool:
    """Whether this span is the code for that step, although it left the board alone."""
    steps, source = found.attempt.steps, found.attempt.recording.source
    if habits.role(span.statement):
        return span.statement in habits.writers and habits.role(span.statement) == steps[index].name
    if steps[index - 1].turn < steps[index].turn:  # a search often comes first, and may mark cells
        return False
    inside = [place for place, loops in source.loops.items() if span.statement[-1] in loops]
    return any(found.layout.name in source.updates[place] for place in inside)


def _may_belong(habits: Habits, statement: tuple[int, ...], names: set[str]) -> bool:
    roles = habits.roles.get(statement)
    return not roles or not names.isdisjoint(roles)


def with_no_wrong_board(found: Alignment, habits: Habits) -> WrongStep | None:
    """The board never went wrong, but it may have stopped changing too soon."""
    recording, steps, due = found.attempt.recording, found.attempt.steps, found.due()
    if recording.error:
        return None  # the error's own line says more
    if recording.cut or recording.stopped:
        if not _is_stuck(found):
            return None
        return _going_on(found, habits) if due is None else _never_finished(found, habits, due)
    if due is None:
        return replace(ONLY_THE_ANSWER, event=len(recording.places) - 1)
    step, before = steps[due], steps[due - 1].board
    opens_turn = steps[found.last[0]].turn < step.turn and steps[due - 1].turn < step.turn
    passes = max((span.turn for span in found.spans), default=0)
    # Where there is more to a game than its board, it may go on and leave the board alone.
    if opens_turn and passes <= step.turn and not step.picture:
        window = found.spans[found.last[1] + 1 :]
        window = [span for span in window if _may_belong(habits, span.statement, {step.name})]
        return _placed(replace(stops_early(step), before=before, right=step), found, window)
    turn = [span for span in found.spans if span.turn == passes]
    last_line = recording.source.lines[turn[-1].statement[-1]] if passes else ""
    if passes == step.turn and not opens_turn and last_line.split()[:1] == ["break"]:
        return _placed(replace(stops_early(step, midway=True), before=before), found, turn)
    return at_steps(found, habits, [due])


def _is_stuck(found: Alignment) -> bool:
    """Whether it had to be stopped in its turn loop, long after its last right board."""
    rest, recording = found.spans[found.last[1] + 1 :], found.attempt.recording
    if not rest or not rest[-1].turn:
        return False
    return bool(recording.stopped) and rest[0].events[0] < len(recording.places) / 5


def _never_finished(found: Alignment, habits: Habits, due: int) -> WrongStep | None:
    """It is stuck in some statement, or it goes round the turn loop and changes nothing."""
    steps, last = found.attempt.steps, found.spans[-1]
    role = habits.role(last.statement) if last.turn <= steps[due].turn else steps[due].name
    waiting = [
        index
        for index in range(found.last[0] + 1, due + 1)
        if last.turn <= steps[index].turn or index == due
    ]
    stuck = [index for index in waiting if steps[index].name == role] or waiting
    return at_steps(found, habits, stuck) if len(stuck) == 1 else None


def after_the_end(found: Alignment, habits: Habits, suspects: Sequence[int]) -> WrongStep | None:
    """The right game has no more changes to make, but the program's board changed."""
    stray, steps = found.spans[found.strays[0]], found.attempt.steps
    if stray.turn > steps[-1].turn:
        return _going_on(found, habits)
    if stray.turn and suspects:
        unproved = [index for index in suspects if not habits.shown[steps[index].name]]
        return at_steps(found, habits, unproved or suspects)
    if stray.turn or not any(span.turn for span in found.spans):
        return None
    # After the turn loop, a search may use the board for its marks.
    return with_no_wrong_board(found, habits)


def _going_on(found: Alignment, habits: Habits) -> WrongStep:
    steps, spans = found.attempt.steps, found.spans
    end = found.strays[0] + 1 if found.strays else len(spans)
    first = {steps[1].name} if steps[1:] else set()
    window = [
        span
        for span in spans[found.last[1] + 1 : end]
        if span.turn == steps[-1].turn + 1
        or (span.turn <= steps[-1].turn and _may_belong(habits, span.statement, first))
    ]
    last, yours = steps[-1], spans[end - 1].board if found.strays else None
    wrong = replace(goes_on(last), before=last.board, right=last, yours=yours)
    return _placed(wrong, found, window)
