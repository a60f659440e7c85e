"""How an Othello board is drawn."""

from gridlib.othello.rules import BLACK, EMPTY, WHITE
from gridlib.view.frame import INK, PAPER, Tile
from gridlib.view.marks import plain

_TILES = {
    EMPTY: Tile("felt"),
    BLACK: Tile("disc", INK, BLACK),
    WHITE: Tile("disc", PAPER, WHITE),
}


def look(disc: str) -> Tile:
    return _TILES.get(disc) or plain(disc)
