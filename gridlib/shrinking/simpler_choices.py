"""Edits of a generator's recorded choices that give a simpler input."""

import math
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator
from itertools import accumulate, cycle, pairwise, product
from typing import NamedTuple

from gridlib.shrinking.choices import FRACTIONS, Choice
from gridlib.shrinking.reductions import Cut

MAX_CELLS = 10_000  # a larger limit is a range of values, and not a table


class Shrinkage(NamedTuple):
    """How many cells a table has before and after it loses a line, or a square loses two."""

    before: int
    after: int

    @property
    def lost(self) -> int:
        return self.before - self.after

    @property
    def side(self) -> int:
        return math.isqrt(self.before)

    def is_square(self) -> bool:
        return self.before == self.side**2 and self.after == (self.side - 1) ** 2

    def fits_a_table(self) -> bool:
        if self.lost <= 0 or self.before > MAX_CELLS:
            return False
        return self.is_square() or self.before % self.lost == 0

    def cuts(self) -> list[Cut]:
        """The ways in which it may come about, edges first."""
        if self.is_square():
            last = self.side - 1
            corners = [Cut((row,), (col,)) for row, col in product((last, 0), repeat=2)]
            return corners + [Cut((line,), (line,)) for line in range(1, last)]
        last = self.before // self.lost - 1
        lines = [last, *range(last)]
        return [cut for line in lines for cut in (Cut((line,), ()), Cut((), (line,)))]

    def kept(self, cut: Cut) -> list[int]:
        """The cells that a cut leaves, by their number in reading order."""
        if self.is_square():
            width = self.side
        elif cut.rows:  # the lost cells are a row
            width, cut = self.lost, Cut(cut.rows, ())
        else:
            width = self.before // self.lost
        return [number for number in range(self.before) if cut.cell(divmod(number, width))]


def _loops(choices: list[Choice]) -> Iterator[list[list[Choice]]]:
    """Split the choices into loops, and each loop into its passes, such as one for each cell.

    Places that take turns share a loop. A pass begins at the busiest of them.
    """
    last = {choice.place: index for index, choice in enumerate(choices)}
    start = end = 0
    for index, choice in enumerate(choices):
        end = max(end, last[choice.place])
        if index == end:
            yield _passes(choices[start : end + 1])
            start = end + 1


def _passes(loop: list[Choice]) -> list[list[Choice]]:
    [(busiest, _)] = _counts(loop).most_common(1)
    _, *starts = (index for index, choice in enumerate(loop) if choice.place == busiest)
    return [loop[start:end] for start, end in pairwise([0, *starts, len(loop)])]


def without_one_pass(choices: list[Choice]) -> Iterator[Iterator[list[Choice]]]:
    """For each loop, the choices without each of its passes in turn."""
    start = 0
    for loop in _loops(choices):
        bounds = list(accumulate(map(len, loop), initial=start))
        if len(loop) > 1:
            yield (choices[:begin] + choices[end:] for begin, end in pairwise(bounds))
        start = bounds[-1]


def with_value(choices: list[Choice], index: int, value: int) -> list[Choice]:
    changed = choices[index]._replace(value=value, cell=None)
    return [*choices[:index], changed, *choices[index + 1 :]]


def lowered(choices: list[Choice], index: int) -> Iterator[list[Choice]]:
    """With one choice lower, in the longest steps first."""
    _, value, limit, _ = choices[index]
    if limit == FRACTIONS:
        lower = {0, value // 2}
    else:
        steps = (value >> halvings for halvings in range(value.bit_length()))
        lower = {1, *(value - step for step in steps)}
    return (with_value(choices, index, low) for low in sorted(lower) if low < value)


def cropped(choices: list[Choice], probe: list[Choice]) -> Iterator[list[Choice]]:
    """Drop each row or column in turn and keep the other cells, after a size has been lowered.

    `probe` is what the generator drew at the lower size. A loop that has fewer passes there fills
    a table, and a choice that has a lower limit there is an index into one.
    """
    tables = _shrinkages(_counts(choices), _counts(probe))
    indexes = _shrinkages(_limits(choices), _limits(probe))
    if tables or indexes:
        largest = max([*tables.values(), *indexes.values()])
        for cut in largest.cuts():
            yield list(_repointed(_cells_left(choices, tables, cut), indexes, cut))


def _cells_left(choices: list[Choice], tables: dict[int, Shrinkage], cut: Cut) -> Iterator[Choice]:
    """The choices, without the passes that fill the cropped cells."""
    for passes in _loops(choices):
        table = tables.get(passes[-1][0].place)
        for number in table.kept(cut) if table else range(len(passes)):
            yield from passes[number]


def _repointed(
    choices: Iterator[Choice], indexes: dict[int, Shrinkage], cut: Cut
) -> Iterator[Choice]:
    """The choices, with each that picks a cell, a row or a column still picking the same one."""
    row_then_col = cycle([cut, Cut(cut.cols, cut.rows)])
    for choice in choices:
        if choice.cell:
            yield choice._replace(cell=cut.nearest(choice.cell))
        elif index := indexes.get(choice.place):
            picks_a_line = index.lost == 1
            kept = index.kept(next(row_then_col) if picks_a_line else cut)
            yield choice._replace(value=bisect_left(kept, choice.value))
        else:
            yield choice


def _counts(choices: list[Choice]) -> Counter[int]:
    return Counter(choice.place for choice in choices)


def _limits(choices: list[Choice]) -> dict[int, int]:
    """The first limit at each place."""
    return {choice.place: choice.limit for choice in reversed(choices)}


def _shrinkages(before: dict[int, int], after: dict[int, int]) -> dict[int, Shrinkage]:
    """The places whose number has gone down as a table's cells do."""
    changes = {place: Shrinkage(old, after.get(place, old)) for place, old in before.items()}
    return {place: change for place, change in changes.items() if change.fits_a_table()}
