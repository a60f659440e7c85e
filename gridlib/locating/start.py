"""A starting board that is already wrong."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from gridlib.locating.alignment import Alignment, Playthrough
from gridlib.locating.codes import Codes, Placement, code_pairs, values_in
from gridlib.locating.wrong_step import WrongStep, first_wrong
from gridlib.view.plain import changed


def wrong_start(
    failing: Playthrough, others: Sequence[Playthrough], rest: Sequence[Alignment | None]
) -> WrongStep | None:
    """No variable ever holds the starting board. That may be a way of storing it that we miss."""
    recording, start = failing.recording, failing.steps[0]
    layouts = [found.layout for found in rest if found and found.matches][:1]
    if not layouts and not all(attempt.passed for attempt in others):
        names = [name for name in recording.boards if name in recording.source.indexed]
        layouts = [Placement(name, border) for name in names[:1] for border in (0, 1)]
    tried = []
    for layout in layouts:
        for event, value in recording.boards.get(layout.name, ()):
            yours = Codes(failing.codes.known).translated(layout.cells(value, start.board)) or []
            values = values_in([yours]) if all(map(_is_flat, yours)) else set()
            # A table of one value may be no more than visited.
            if len(values) > 1 and values.issubset(failing.codes.known):
                tried.append((len(changed(yours, start.board)), event, yours))
    if not tried or recording.error:
        return None
    wrong, event, yours = min(tried, key=lambda entry: entry[:2])
    if 2 * wrong > len(yours) * len(yours[0]):
        return None
    return replace(first_wrong(start), right=start, yours=yours, event=event)


def own_codes(attempts: Sequence[Playthrough]) -> dict[str, Any] | None:
    """What each code means, if a variable holds the starting boards in the same other codes."""
    for name in attempts[0].recording.own_boards:
        votes: Counter[tuple[str, Any]] = Counter()
        for attempt in attempts:
            start, seen = attempt.steps[0].board, set()
            for _, value in attempt.recording.boards.get(name, ()):
                seen |= code_pairs(Placement(name).cells(value, start) or [], start)
            votes.update(seen)
        codes = {right: mine for (mine, right), _ in reversed(votes.most_common())}
        is_other = any(mine != str(right) for right, mine in codes.items())
        if is_other and len(codes) > 2 and len(set(codes.values())) == len(codes):
            return {mine: right for right, mine in codes.items()}
    return None


def _is_flat(row: list[Any]) -> bool:
    return all(isinstance(cell, int | str) for cell in row)
