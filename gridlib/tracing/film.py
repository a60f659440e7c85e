"""A recording as a film: its boards beside its source, its variables and its output."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import islice, pairwise
from typing import Any

from gridlib.formats.lines import plural
from gridlib.registry import unknown_name
from gridlib.tracing.captions import call_text, caption, ending, short_from_change
from gridlib.tracing.copying import PLAIN
from gridlib.tracing.cropping import cropped
from gridlib.tracing.layers import Layer, layers_by_interest, liveliest
from gridlib.tracing.panels import drawers_for
from gridlib.tracing.positions import Positions
from gridlib.tracing.recording import GONE, Moment, Recording, moments
from gridlib.tracing.source import PER_FILE
from gridlib.tracing.thinning import reaching
from gridlib.tracing.why import Answers
from gridlib.view.frame import Film, Frame, Panel, Text, fitting

MAX_STEPS, MAX_TILES = 10_000, 20_000
SHOWN, OFFERED = 2, 6  # boards: at first, and behind the tick boxes
IN_VIEW, MAX_VARIABLES = 10, 30  # the rest are reached by scrolling
WIDTH, RECORDS_WIDTH = 56, 200  # of a variable's line, in characters
OUTPUT_LINES = 4


def film_of_run(
    recording: Recording,
    title: str,
    *,
    boards: Sequence[str] | None = None,
    look: str = "plain",
    opens_at: int | None = None,
    positions: Positions | None = None,
    is_narrow: bool = False,
) -> Film:
    """The film, with those boards in view, or just one if it is narrow. It opens at that event."""
    if not recording.places:
        return Film(title, lambda: [Frame(f"No line of your own ran. {ending(recording)}", [])])
    repeats = recording.repeats_from() if recording.stopped and opens_at is None else None
    if repeats is not None:
        opens_at = repeats
    positions = positions or Positions(recording)
    boards = liveliest(recording, positions) if is_narrow else boards
    layers, shown = _chosen(recording, positions, boards)
    drawers = drawers_for(layers, positions, recording, look)
    drawn = {field.name for one in drawers for marker in one.markers for field in marker.holder}
    drawn |= positions.row_in_key.keys()
    texts, answers = _Texts(recording, layers, shown), Answers(recording, layers)
    stages = []  # for each frame: its outer pass, its inner pass and its call

    def each_frame() -> Iterator[Frame]:
        goal = opens_at or (len(recording.places) - 1 if recording.error else 0)
        kept, before = reaching(goal, moments(recording, opens_at, drawn), MAX_STEPS), -1
        for number, moment in islice(kept, MAX_STEPS):
            passes = [stop.began for stop in moment.path if stop.began]
            stages.append((passes[:1], passes[:2], moment.calls[-1].event))
            listed, total = texts.listed(moment)
            answers.add(moment, listed)
            panels: list[Panel] = [one.grid(moment) for one in drawers]
            panels += texts.panels(moment, listed, total)
            function = recording.function(moment.event).name
            words = caption(moment, recording)
            if left_out := number - before - 1:
                words = f"({plural(left_out, 'step')} left out.) {words}"
            before = number
            yield Frame(words, panels, function and f"In {function}")
            if sum(drawer.work for drawer in drawers) > MAX_TILES:
                return

    frames = cropped(list(fitting(each_frame())))
    why = answers.packed(texts.indexes, len(frames))
    events = [step["event"] for step in why["steps"]]
    if events[-1] < len(recording.places) - 1:
        note = f"The slider is full, and stops here after {len(frames):,} steps."
        if recording.error or recording.stopped:
            note += f" Later: {ending(recording)}"
        if not recording.stopped:
            note += " Try a smaller input."
        frames[-1] = replace(frames[-1], caption=f"{frames[-1].caption} {note}")
    start = sum(event < (opens_at or 0) for event in events)
    if opens_at is None and (recording.error or recording.stopped):
        start = len(frames) - 1
    if repeats is not None and start < len(frames) - 1:
        note = "From here the same lines run again and again, until the code is stopped."
        frames[start] = replace(frames[start], caption=f"{frames[start].caption} {note}")
    return Film(
        title,
        lambda: frames,
        start=min(start, len(frames) - 1),
        poster=len(frames) // 3,
        jumps=_jumps(stages[: len(frames)]),
        hidden=range(shown, len(layers)) if len(layers) > 1 else None,
        why=why,
    )


def _chosen(
    recording: Recording, positions: Positions, names: Sequence[str] | None
) -> tuple[list[Layer], int]:
    """The boards to offer, and how many of the first of them to show."""
    names = [names] if isinstance(names, str) else list(names or ())
    for name in names:
        if name not in recording.boards and name not in positions.row_in_key:
            raise unknown_name("board", name, [*recording.boards, *positions.row_in_key])
    layers = layers_by_interest(recording, positions, names)
    in_view = set(names) or list(dict.fromkeys(layer.name for layer in layers))[:SHOWN]
    shown = sum(layer.name in in_view for layer in layers)
    return layers[: max(shown, OFFERED)], shown


class _Texts:
    """The source, the variables, the calls and the output, moment after moment."""

    def __init__(self, recording: Recording, layers: list[Layer], shown: int) -> None:
        self._recording = recording
        self._listing, self.indexes = _listing(recording)
        self._is_recursive = any(one.recursive for one in recording.source.functions.values())
        self._boards = recording.boards.keys() & recording.source.indexed
        self._boards |= {layer.name for layer in layers}
        self._in_view = {layer.name for layer in layers[:shown]}
        self._written: dict[str, tuple[Any, str]] = {}  # by name: its last value, and that line
        self._tail, self._output = "", Text([], "Output")  # the start of each of its last lines

    def listed(self, moment: Moment) -> tuple[list[str], int]:
        """The variables in the panel's order, and how many they were chosen from.

        In view are those of this line, and the newest. The function's come before the globals.
        """
        variables, recording = moment.variables, self._recording
        used = recording.source.names[recording.places[moment.event]]
        names = [name for name in variables if self._is_listed(name, moment)]
        names.sort(key=lambda name: (name.rpartition(".")[2] in used, variables[name].depth))
        names.sort(key=moment.changed.__contains__)
        room = max(IN_VIEW, len(moment.changed))
        in_order = partial(sorted, key=lambda name: (-variables[name].depth, name))
        return [*in_order(names[-room:]), *in_order(names[-MAX_VARIABLES:-room])], len(names)

    def panels(self, moment: Moment, listed: list[str], total: int) -> Iterator[Text]:
        yield replace(self._listing, current=self.indexes.get(self._recording.places[moment.event]))
        lines = [self._line(name, moment.variables[name].value) for name in listed]
        flagged = [index for index, name in enumerate(listed) if name in moment.changed]
        count = f"{len(listed)} of {total}" if total > len(listed) else total
        title = f"Variables ({count})" if total > IN_VIEW else "Variables"
        yield Text(lines, title, flagged=flagged)
        if self._is_recursive:
            calls = [call_text(call) for call in moment.calls if call.name]
            yield Text([" " * depth + call for depth, call in enumerate(calls)], "Calls")
        if moment.printed:
            last = (self._tail + moment.printed).split("\n")[-OUTPUT_LINES - 1 :]
            self._tail = "\n".join(line[:80] for line in last)
            self._output = Text(self._tail.removesuffix("\n").split("\n")[-OUTPUT_LINES:], "Output")
        if self._recording.output:
            yield self._output

    def _is_listed(self, name: str, moment: Moment) -> bool:
        value, depth, *_ = moment.variables[name]
        if name in moment.changed and name not in self._in_view:
            return True
        if name.startswith("_") or (name in self._boards and type(value) not in PLAIN):
            return False
        return depth in (0, self._recording.depths[moment.event]) or name in moment.changed

    def _line(self, name: str, value: Any) -> str:
        old, _ = self._written.get(name, (GONE, ""))
        if old is not value:
            room = (RECORDS_WIDTH if _holds_records(value) else WIDTH) - len(name)
            self._written[name] = value, f"{name} = {short_from_change(old, value, room)}"
        return self._written[name][1]


def _holds_records(value: Any) -> bool:
    """Such as knights or fireballs, which are often all the state that there is."""
    items = value.values() if type(value) is dict else value if type(value) is list else ()
    first: Any = next(iter(items), None)
    return hasattr(first, "fields") or (type(first) in (list, tuple, dict) and len(first) > 2)


def _listing(recording: Recording) -> tuple[Text, dict[int, int]]:
    """The source of every function that ran, and the index in it of each place."""
    source = recording.source
    functions = {source.function(place) for place in set(recording.places)}
    places = {place for function in functions for place in function.places}
    lines: list[str] = []
    numbers: list[int | None] = []
    indexes = {}
    for place in sorted(places & source.lines.keys()):
        if lines and place - 1 not in places:
            lines.append("")
            numbers.append(None)
        indexes[place] = len(lines)
        lines.append(source.lines[place].expandtabs(4))
        numbers.append(place % PER_FILE)
    return Text(lines, "Source", numbers, flagged=[]), indexes


def _jumps(stages: Sequence[tuple[object, ...]]) -> dict[str, list[int]]:
    """Where each pass of the two outermost loops begins, and each call."""
    jumps: dict[str, list[int]] = {}
    for label, keys in zip(["outer pass", "inner pass", "call"], zip(*stages)):
        starts = [step for step, (a, b) in enumerate(pairwise(keys), 1) if a != b]
        if len(starts) > 1 and [0, *starts] not in jumps.values():
            jumps[label] = [0, *starts]
    if "inner pass" not in jumps:
        return {label.removeprefix("outer "): starts for label, starts in jumps.items()}
    return jumps
