"""Cut a recording into the statements of its turn loop, and match their boards with the steps.

A board counts only once a statement of that loop has finished with it. So a right board that
turns up halfway through a wrong fall, or in a later turn, is not taken for a right step.
"""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import groupby, pairwise, product
from typing import Any

from gridlib.grid import Board
from gridlib.locating.codes import ORIENTATIONS, Codes, Placement, ReadBoard, values_in
from gridlib.locating.steps import Step
from gridlib.tracing.recording import Path, Recording
from gridlib.view.plain import changed

Statement = tuple[int, ...]  # its line, after those of the calls that lead to it
Slice = tuple[Statement, int, range]  # one run of it: the pass of the turn loop, and the events


@dataclass(frozen=True, eq=False)
class Playthrough:
    """The learner's run on one input, and the right solution's steps on it."""

    recording: Recording
    steps: Sequence[Step]
    codes: Codes
    passed: bool
    _cuts: dict[tuple[int, int | None], list[Slice]] = field(default_factory=dict, init=False)

    @cached_property
    def paths(self) -> list[Path]:
        return list(self.recording.paths(recursion_as_loop=True))

    def start(self, layout: Placement) -> tuple[int, ReadBoard] | None:
        """The event at which the variable first holds the starting board, and how to read it."""
        start = self.steps[0].board
        for event, value in self.recording.boards.get(layout.source or layout.name, ()):
            if reader := self.codes.reader(layout, value, start):
                return event, reader
        return None

    def holds_start(self, layout: Placement) -> bool:
        """Whether the variable ever holds the starting board in the input's own codes."""
        start, values = self.steps[0].board, self.recording.boards.get(layout.name, ())
        plain = Codes(self.codes.known)
        return any(plain.translated(layout.cells(value, start)) == start for _, value in values)

    def statements(self, start: int, loop: int | None) -> list[Slice]:
        """The events after start, cut wherever one statement of that loop gives way to another."""
        passes: dict[int, int] = {}

        def position(event: int) -> tuple[Statement, int]:
            lines, turn = [], 0
            for place, began in self.paths[event]:
                lines.append(place)
                if place == loop and began > start and not turn:
                    turn = passes.setdefault(began, len(passes) + 1)
                elif began > start:
                    break
            return tuple(lines), turn

        if (start, loop) not in self._cuts:
            groups = groupby(range(start + 1, len(self.paths)), position)
            runs = ((key, list(events)) for key, events in groups)
            self._cuts[start, loop] = [(*key, range(run[0], run[-1] + 1)) for key, run in runs]
        return self._cuts[start, loop]


@dataclass(frozen=True)
class Span:
    """One run of a statement, with all the loops inside it."""

    statement: Statement
    turn: int  # the pass of the turn loop, from 1; 0 outside it
    events: range
    writes: list[int]  # the events that changed the board
    board: Board[Any] | None  # as they left it


@dataclass
class Alignment:
    attempt: Playthrough
    layout: Placement
    reader: ReadBoard
    spans: list[Span]
    matches: list[tuple[int, int]] = field(default_factory=list)  # (a step, the span that made it)
    strays: list[int] = field(default_factory=list)  # later spans, whose boards match nothing

    @property
    def last(self) -> tuple[int, int]:
        """The last step that is right, and the span that made it."""
        return self.matches[-1] if self.matches else (0, -1)

    def due(self) -> int | None:
        """The next step that changes the board."""
        steps, (done, _) = self.attempt.steps, self.last
        later = range(done + 1, len(steps))
        return next((index for index in later if steps[index].board != steps[done].board), None)

    def has_skipped(self) -> bool:
        """Whether some step's board never showed, although a later one was right."""
        steps = self.attempt.steps[: self.last[0] + 1]
        return sum(a.board != b.board for a, b in pairwise(steps)) > len(self.matches)

    def rest_of_turn(self) -> list[int]:
        steps, due = self.attempt.steps, self.due()
        if due is None:
            return []
        return [index for index in range(due, len(steps)) if steps[index].turn == steps[due].turn]

    def holds_turns(self, span: Span) -> bool:
        """Whether one statement makes right boards of several turns, so that it cannot be cut."""
        values = self.attempt.recording.boards[self.layout.name]
        seen = [self.reader(value) for event, value in values if event in span.events]
        turns = set()
        for old, new in pairwise(self.attempt.steps[self.last[0] :]):
            if new.board == old.board:
                continue
            if new.board not in seen:
                break
            turns.add(new.turn)
        return len(turns) > 1

    def counts_turns(self) -> bool:
        """Whether each pass of the program's loop is one turn of the right solution."""
        steps = self.attempt.steps
        return all(self.spans[span].turn in (0, steps[step].turn) for step, span in self.matches)

    def renumber(self) -> None:
        """Count the passes after the last right board as the turn that is due."""
        due, steps = self.due(), self.attempt.steps
        turn = steps[-1].turn + 1 if due is None else steps[due].turn
        for index in range(self.last[1] + 1, len(self.spans)):
            if self.spans[index].turn:
                self.spans[index] = replace(self.spans[index], turn=turn)


def align(attempts: Sequence[Playthrough]) -> list[Alignment | None]:
    """Each attempt, in whichever layout explains the most steps. None if it lacks that start."""
    best = _best(attempts, _layouts(attempts))
    found = [alignment for alignment in best if alignment]
    if found and not any(span.writes for alignment in found for span in alignment.spans):
        other = _best(attempts, _successors(attempts, found[0].layout))
        best = other if _merit(other)[0] > 1 else best
    if not all(alignment.counts_turns() for alignment in best if alignment):
        for alignment in filter(None, best):
            alignment.renumber()
    return best


def _best(attempts: Sequence[Playthrough], layouts: Iterable[Placement]) -> list[Alignment | None]:
    best: list[Alignment | None] = [None] * len(attempts)
    for layout in layouts:
        starts = [attempt.start(layout) for attempt in attempts]
        # The first loop that changes the board may be only a part of a turn.
        for loop in dict.fromkeys([_turn_loop(attempts, starts, layout.name), None]):
            found = [
                start and _matched(attempt, layout, *start, loop)
                for attempt, start in zip(attempts, starts)
            ]
            if _merit(found) > _merit(best):
                best = found
            if _is_complete(found):
                break
    return best


def _layouts(attempts: Sequence[Playthrough]) -> Iterator[Placement]:
    """Those that hold the most varied starting board. A plainer one could be matched by chance."""
    varied = max(attempts, key=lambda attempt: len(values_in([attempt.steps[0].board])))
    names = dict.fromkeys([*attempts[0].recording.own_boards, *varied.recording.own_boards])
    ways = [(0, 0), (1, 0), (2, 0), *((0, way) for way in range(1, len(ORIENTATIONS)))]
    for (border, orientation), name in product(ways, names):
        layout = Placement(name, border, orientation)
        # If the start looks the same both ways, only right answers tell this from a mix-up.
        if (
            orientation
            and varied.start(Placement(name, border))
            and not any(a.passed for a in attempts)
        ):
            continue
        if varied.start(layout) or (not orientation and attempts[0].holds_start(layout)):
            yield layout


def _successors(attempts: Sequence[Playthrough], first: Placement) -> Iterator[Placement]:
    """Where the game may go on, if the variable that holds its start never changes."""
    steps = [pair for attempt in attempts for pair in pairwise(attempt.steps)]
    written = {new.board[r][c] for old, new in steps for r, c in changed(old.board, new.board)}
    for name in attempts[0].recording.own_boards:
        yield replace(first, name=name, source=first.name)
        if written == {attempts[0].codes.free}:
            yield replace(first, name=name, source=first.name, only_marks=True)


def _merit(alignments: Sequence[Alignment | None]) -> tuple[int, int, bool]:
    found = [alignment for alignment in alignments if alignment]
    matches = sum(len(alignment.matches) for alignment in found)
    if found and found[0].layout.orientation and not matches:
        start = found[0].attempt.steps[0].board
        if len(start) == len(start[0]):  # then it may just as well be a wrong start
            return 0, 0, False
    return matches, len(found), any(alignment.strays for alignment in found)


def _is_complete(alignments: Sequence[Alignment | None]) -> bool:
    """Whether some game of several steps has been followed from one turn into the next."""
    return any(
        alignment and len({alignment.spans[span].turn for _, span in alignment.matches} - {0}) > 1
        for alignment in alignments
    )


def _turn_loop(
    attempts: Sequence[Playthrough], starts: Sequence[tuple[int, ReadBoard] | None], name: str
) -> int | None:
    """The outermost loop that begins after the board is read, and that changes it first."""
    loops: Counter[int] = Counter()
    for attempt, start in zip(attempts, starts):
        if start:
            later = (
                event for event, _ in attempt.recording.boards.get(name, ()) if event > start[0]
            )
            stops = (stop for event in later for stop in attempt.paths[event])
            loops.update([stop.place for stop in stops if stop.began > start[0]][:1])
    if not loops and (start := starts[0]):  # nothing changes it, so go by where the time is spent
        for path in attempts[0].paths[start[0] :]:
            loops.update([stop.place for stop in path if stop.began > start[0]][:1])
    return max(loops, key=loops.__getitem__, default=None)


def _spans(
    attempt: Playthrough, name: str, start: int, read: ReadBoard, loop: int | None
) -> list[Span]:
    values = attempt.recording.boards.get(name, [])
    changes = [event for event, _ in values]
    spans = []
    for statement, turn, events in attempt.statements(start, loop):
        first, last = bisect_left(changes, events.start), bisect_left(changes, events.stop)
        board = read(values[last - 1][1]) if last > first else None
        spans.append(Span(statement, turn, events, changes[first:last], board))
    return spans


def _matched(
    attempt: Playthrough, layout: Placement, start: int, read: ReadBoard, loop: int | None
) -> Alignment:
    spans, steps = _spans(attempt, layout.name, start, read, loop), attempt.steps
    found = Alignment(attempt, layout, read, spans)
    for index, span in enumerate(spans):
        if found.strays and span.turn != spans[found.strays[0]].turn:
            break  # a turn has ended on a wrong board
        if not span.writes:
            continue
        made = next(
            (step for step in found.rest_of_turn() if steps[step].board == span.board), None
        )
        if not span.turn and any(earlier.turn for earlier in spans[:index]):
            made = None  # after the turn loop, a search's marks may look like a step
        if span.board == steps[found.last[0]].board:
            found.strays.clear()  # marks that a search has taken off again
        elif made is None:
            found.strays.append(index)
        else:
            found.matches.append((made, index))
            found.strays.clear()
    if attempt.recording.cut and found.strays and spans[found.strays[0]].turn == spans[-1].turn:
        found.strays.clear()  # the recording stops in the middle of that turn
    return found
