"""How a Shark board is drawn."""

from gridlib.shark.rules import BLACK, EMPTY, RAINBOW
from gridlib.view.frame import INK, Tile
from gridlib.view.marks import PALETTE, plain

_TILES = {
    EMPTY: Tile("hollow", meaning="empty (-2)"),
    BLACK: Tile("block", INK, "-1", "black"),
    RAINBOW: Tile("stripes", label="0", meaning="rainbow"),
    **{number: Tile("block", colour, str(number)) for number, colour in enumerate(PALETTE, 1)},
}


def look(block: int) -> Tile:
    return _TILES.get(block) or plain(block)
