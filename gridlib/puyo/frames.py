"""The look of a cell, a round of Puyo Puyo, and its frames: find, pop, fall."""

from collections.abc import Iterator
from dataclasses import dataclass

from gridlib import grid
from gridlib.formats.arrays import Array
from gridlib.formats.lines import plural
from gridlib.grid import Cell
from gridlib.playing.game import Game
from gridlib.puyo import rules
from gridlib.puyo.rules import EMPTY, ENOUGH, Field
from gridlib.view.frame import Frame, Grid, Tile
from gridlib.view.marks import PALETTE, arrow, dashes, marked, plain, ring

# Mooyo Mooyo writes its blocks as digits, with 0 for empty.
_SHADES = {"R": 5, "G": 2, "B": 1, "P": 4, "Y": 3} | {str(n + 1): n for n in range(9)}
_TILES = {
    EMPTY: Tile("hollow"),
    "0": Tile("hollow"),
    **{label: Tile("block", PALETTE[shade], label) for label, shade in _SHADES.items()},
}


def look(puyo: str) -> Tile:
    return _TILES.get(puyo) or plain(puyo)


@dataclass(frozen=True, eq=False)
class Turn:
    popped: tuple[Cell, ...]
    before: Array
    removed: Array
    board: Array  # after the fall


class PuyoGame(Game):
    _title, _unit = "Puyo Puyo", "round"

    def __repr__(self) -> str:
        return f"<Puyo game: {plural(len(self.turns), 'round')}>"

    def _opening(self) -> Frame:
        caption = "The starting field. A round is: find, pop, fall."
        return Frame(caption, [Grid(self.start, look)], "Chain 0")

    def _ending(self) -> Frame:
        last = len(self.turns)
        caption = f"No group has four puyos, so the chain ends after {plural(last, 'round')}."
        if rules.popping(self.board.tolist()):
            caption = "Your popping finds nothing here, although a group should pop."
        return Frame(caption, [Grid(self.board, look)], f"Chain {last}", last + 1)

    def _turn_frames(self, turn: Turn, number: int) -> Iterator[Frame]:
        def frame(phase: str, caption: str, panel: Grid, chain: int = number) -> Frame:
            return Frame(f"Round {number}, {phase}. {caption}", [panel], f"Chain {chain}", number)

        popped = sorted(set(turn.popped))
        found = Grid(turn.before, look, marked((ring("pops"), popped)), spotlight=True)
        yield frame("find", _reason(turn.before.tolist(), popped), found, number - 1)
        gone = Grid(turn.removed, look, marked((dashes("popped"), popped)))
        yield frame("pop", f"That empties {plural(len(popped), 'cell')}, all at once.", gone)
        yield frame("fall", *_fall(turn.removed.tolist(), turn.board.tolist()))


def _reason(field: Field, popped: list[Cell]) -> str:
    if popped != sorted(rules.popping(field)):
        return "Your popping picks these cells, and the rule picks others."
    sizes = [str(len(group)) for group in rules.groups(field) if len(group) >= ENOUGH]
    if len(sizes) == 1:
        return f"One group is large enough to pop: it has {sizes[0]} puyos."
    return f"{len(sizes)} groups pop together, of {', '.join(sizes[:-1])} and {sizes[-1]} puyos."


def _fall(before: Field, after: Field) -> tuple[str, Grid]:
    """One arrow for each stack that drops, from where its top puyo was to where it is."""
    if after != rules.settle(before):
        return "Your settle gives this field, and the rule gives another.", Grid(after, look)
    marks: dict[Cell, list[Tile]] = {}
    for col, line in enumerate(zip(*before)):
        for read, write in grid.fall_steps(list(line), EMPTY, None):
            if read != write and line[read] != EMPTY and (read == 0 or line[read - 1] == EMPTY):
                marks[read, col] = [arrow((read, col), (write, col), "fell")]
    caption = "The puyos above the gaps drop." if marks else "No puyo has a gap below it."
    return caption, Grid(after, look, marks)
