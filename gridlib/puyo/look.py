"""How a Puyo field is drawn. Mooyo Mooyo writes its blocks as digits, with 0 for empty."""

from gridlib.puyo.rules import EMPTY
from gridlib.view.frame import Tile
from gridlib.view.marks import PALETTE, plain

_SHADES = {"R": 5, "G": 2, "B": 1, "P": 4, "Y": 3} | {str(n + 1): n for n in range(9)}
_TILES = {
    EMPTY: Tile("hollow"),
    "0": Tile("hollow"),
    **{label: Tile("block", PALETTE[shade], label) for label, shade in _SHADES.items()},
}


def look(puyo: str) -> Tile:
    return _TILES.get(puyo) or plain(puyo)
