"""The look of a cell, a storm of Firestorm, and its frames: cut into tiles, turn, melt."""

from bisect import bisect
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from gridlib.firestorm import rules
from gridlib.formats.arrays import Array
from gridlib.formats.lines import plural
from gridlib.grid import Cell
from gridlib.playing.game import Game
from gridlib.view.frame import Frame, Grid, Tile
from gridlib.view.marks import NOTICE, dashes, flag, marked, plain, ring

# Not red, which compare keeps for the cells that differ.
TILE, MELTED = dashes("one tile"), ring("lost 1", NOTICE)
CORNER = flag("★", "a cell to follow", NOTICE)


_THICKER = (2, 4, 7, 12, 40)  # the amounts at which the next shade starts
_SHADES = ("#d7ecfa", "#b0d8f3", "#7fbde8", "#56a0d8", "#1769aa", "#0b437a")


@lru_cache(maxsize=256)
def look(amount: int) -> Tile:
    """The thicker, the darker."""
    if amount == 0:
        return Tile("hollow", meaning="no ice (0)")
    if amount < 0:
        return plain(amount)
    return Tile("block", _SHADES[bisect(_THICKER, amount)], str(amount))


@dataclass(frozen=True, eq=False)
class Turn:
    level: int
    before: Array
    turned: Array
    board: Array  # after the melting


class FirestormGame(Game):
    _title, _unit = "Firestorm", "storm"

    def __repr__(self) -> str:
        total, largest = rules.result(np.asarray(self.board), [])
        storms = plural(len(self.turns), "storm")
        return f"<Firestorm game: {storms}, total ice {total}, largest sheet {largest}>"

    def _opening(self) -> Frame:
        return _frame(self.start, "The starting ice. A storm is: cut, turn, melt.", 0)

    def _ending(self) -> Frame:
        sheet = max(rules.sheets(self.board), key=len, default=[])
        caption = f"The storms are over. The largest sheet has {plural(len(sheet), 'cell')}."
        return _frame(self.board, caption, len(self.turns) + 1, (ring("largest sheet"), sheet))

    def _turn_frames(self, turn: Turn, number: int) -> Iterator[Frame]:
        side = 2**turn.level
        tile = [(row, col) for row in range(side) for col in range(side)]
        if side > 8:  # an outline is as clear, and keeps a long replay small
            tile = [(row, col) for row, col in tile if {row, col} & {0, side - 1}]
        tiles = plural((len(turn.before) // side) ** 2, "tile")
        caption = f"Storm {number}, cut. Level {turn.level} makes {tiles} of {side}×{side}."
        yield _frame(turn.before, caption, number, (TILE, tile), (CORNER, [(0, 0)]))

        words = (
            "Each tile turns clockwise where it lies."
            if turn.level
            else "A 1×1 tile cannot change."
        )
        layers = [(TILE, tile), (CORNER, [(0, side - 1)])]
        if not np.array_equal(turn.turned, rules.turn_tiles(turn.before, turn.level)):
            words, layers = "Your turn_tiles gives this ice, and the rule does not.", layers[:1]
        yield _frame(turn.turned, f"Storm {number}, turn. {words}", number, *layers)

        melted = [(row, col) for row, col in np.argwhere(turn.board == turn.turned - 1).tolist()]
        words = f"Ice melts in {plural(len(melted), 'cell')} with fewer than three icy neighbours."
        if not np.array_equal(turn.board, rules.melt(turn.turned)):
            words = "Your melt gives this ice, and the rule does not."
        yield _frame(turn.board, f"Storm {number}, melt. {words}", number, (MELTED, melted))


def _frame(ice: Array, caption: str, number: int, *layers: tuple[Tile, list[Cell]]) -> Frame:
    return Frame(caption, [Grid(ice, look, marked(*layers))], f"Total ice {int(ice.sum())}", number)
