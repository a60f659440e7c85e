"""The ways into playable.py, which is imported late because widgets are slow to load."""

from typing import TYPE_CHECKING, Any

from gridlib.othello.checked import as_board, as_player

if TYPE_CHECKING:
    from gridlib.othello.playable import Explorer, Match


def explore(board: Any, player: str = "B", *, large: bool = False) -> "Explorer":
    """Click an empty cell to see its eight rays."""
    from gridlib.othello.playable import Explorer

    return Explorer(as_board(board), as_player(player), large)


def match(size: int = 6, black: Any = None, white: Any = None, *, large: bool = False) -> "Match":
    """A game to play by clicking. The result is in `.game`.

    Each side is None for a person, "computer", or a function(board, player) that returns a move.
    """
    from gridlib.othello.playable import Match

    return Match(size, black, white, large)
