"""Leave steps out of a long run, so that the slider gets to the one that matters."""

from collections.abc import Iterable, Iterator

from gridlib.tracing.recorder import MAX_EXPLAINED
from gridlib.tracing.recording import Moment


def reaching(event: int, moments: Iterable[Moment], room: int) -> Iterator[tuple[int, Moment]]:
    """Each moment that is kept, with its number. Fewer than `room` come before that event.

    Those of the innermost loops and calls go first. The last ones before the event all stay.
    """
    numbered, kept, near = enumerate(moments), [], room // 4
    for number, moment in numbered:
        kept.append((number, moment))
        if moment.event >= event or event > MAX_EXPLAINED:
            break
        if len(kept) >= room:
            outermost = sorted(kept[:-near], key=lambda one: (not one[1].printed, len(one[1].path)))
            kept[:-near] = sorted(outermost[:near], key=lambda one: one[0])
    yield from kept
    yield from numbered
