"""show and replay: work out what was passed in, and hand it to the view.

The view is imported on first use, because matplotlib and the widgets take a second to load.
"""

import operator
import sys
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from gridlib.formats.arrays import is_array
from gridlib.formats.boards import as_cells
from gridlib.view.frame import ALL_TURNS, Film, Frame, Grid, within_limit
from gridlib.view.games import game_for, game_to_play, plain_rows
from gridlib.view.marks import NOTICE, ring
from gridlib.view.plain import plain_grids

if TYPE_CHECKING:
    from matplotlib.axes import Axes

    from gridlib.view.widgets.player import Player

_ONE_LIST = (
    "Steps {} and {} are one list, or share their rows, so both show its last state. "
    "If it changed in between, copy it each time: history.append(copy.deepcopy(board))."
)


def show(
    board: Any,
    caption: str = "",
    *,
    mark: Iterable[Any] = (),
    ax: "Axes | None" = None,
    look: str | None = None,
) -> Any:
    """Draw any board (lists, an array or the judge's text), with a ring on each cell of mark.

    look is "plain" or a game's name; without it, a board is plain unless a game made it.
    Returns the figure, or ax if one was given. Given a matplotlib figure instead of a board,
    displays it with the caption as its alt text.
    """
    from matplotlib.figure import Figure

    from gridlib.view import picture, still

    if isinstance(board, Figure):
        return picture.show_plot(board, caption)
    if isinstance(board, Film):
        raise ValueError("these are steps, not one board: pass them to replay(...)")
    grid = ringed(grids_of([board], look)[0], mark)
    if ax is None:
        return picture.show_frame(Frame(caption, [grid]))
    still.draw_grid(ax, grid)
    if caption:
        ax.set_title(caption, parse_math=False)
    return ax


def replay(
    game: Any, *, turns: range | None = None, large: bool = False, look: str | None = None
) -> "Player":
    """A slider over a game, the steps of one algorithm, or the game that a board or text gives.

    A list of boards, of (caption, board) or of (caption, board, cells to ring) is shown as it is.
    turns=range(10, 20) replays a part. large=True suits a projector. look is as for show.
    """
    return player_of(film_of(game, turns, look), large)


def player_of(film: Film, large: bool) -> "Player":
    if sys.platform == "emscripten":  # a page has no widgets, and plays the film itself
        return film
    from gridlib.view.widgets.player import Player

    return Player(film, large=large)


def film_of(value: Any, turns: range | None = None, look: str | None = None) -> Film:
    """The film of anything that replay takes."""
    wanted = as_turns(turns)
    if isinstance(value, list) and value and hasattr(type(value[0]), "_game_"):
        raise ValueError(f"this is a list of {len(value)} games; pick one, as in games[0]")
    if _is_history(value):
        return _history_film(value, look, wanted)
    if hasattr(value, "_film_"):
        film: Film = value._film_(wanted)
        return film if look is None else _in_look(film, look)
    game = game_to_play(value, look)
    if game is None:
        return _history_film([value], "plain", wanted)
    if game.check_length and turns is None:
        game.check_length(value)
    return film_of(game.play(value), turns)


def as_turns(turns: range | None) -> range:
    if turns is not None and not isinstance(turns, range):
        raise ValueError(f"turns is a range, such as range(10, 20), but this is {turns!r}")
    return ALL_TURNS if turns is None else turns


def _in_look(film: Film, look: str) -> Film:
    """The film with the first grid of each frame drawn in another look."""
    frames = list(within_limit(film.frames()))
    if not frames:
        return film
    olds = [frame.grid for frame in frames]
    for step, (old, new) in enumerate(zip(olds, grids_of([old.rows for old in olds], look))):
        redrawn = replace(old, rows=new.rows, look=new.look, marks={**new.marks, **old.marks})
        panels = [redrawn if panel is old else panel for panel in frames[step].panels]
        frames[step] = replace(frames[step], panels=panels)
    return replace(film, frames=lambda: frames)


def grids_of(boards: Sequence[Any], look: str | None) -> list[Grid]:
    """Any boards, games or texts as grids, all in one look."""
    boards = [getattr(board, "board", board) for board in boards]
    game = game_for(boards, look)
    read = game.read if game else plain_rows
    checked = []
    for number, board in enumerate(boards):
        try:
            checked.append(read(board))
        except ValueError as error:
            raise ValueError(f"board {number}: {error}" if len(boards) > 1 else error) from None
    return [Grid(rows, game.look) for rows in checked] if game else plain_grids(checked)


def ringed(grid: Grid, cells: Any) -> Grid:
    """The grid with a ring on each of the cells."""
    rings = {cell: [ring("", NOTICE)] for cell in as_cells(grid.rows, cells)}
    return replace(grid, marks={**grid.marks, **rings})


def _history_film(history: Sequence[Any], look: str | None, turns: range) -> Film:
    """A frame for each board, (caption, board) or (caption, board, cells to ring)."""
    items: list[Sequence[Any]] = [item if _is_captioned(item) else ("", item) for item in history]
    captions = [str(item[0]) for item in items]
    boards = [item[1] for item in items]
    grids = grids_of(boards, look)
    for step, item in enumerate(items):
        if len(item) > 2:  # one board may well be shown again, with other rings
            grids[step] = ringed(grids[step], item[2])
        elif step and _share_cells(boards[step - 1], boards[step]):
            for repeated in (step - 1, step):
                note = _ONE_LIST.format(step - 1, step)
                captions[repeated] = f"{items[repeated][0]}\n{note}".strip()
    numbered = turns != ALL_TURNS or not _is_captioned(history[0])  # a board is then a turn
    frames = [
        Frame(caption, [grid], turn=step if numbered else 0)
        for step, (caption, grid) in enumerate(zip(captions, grids))
    ]
    return Film("Board by board", lambda: frames)._film_(turns)


def _is_history(value: Any) -> bool:
    """Whether it is a list of boards, and not one board with lists or words in its cells."""
    if not _is_filled(value):
        return False
    if _is_captioned(value[0]) or hasattr(value[0], "board"):
        return True
    if not _is_rows(value[0]) or len({len(row) for row in value[0]}) > 1:
        return False
    if isinstance(value[0][0], str) and len(value[0][0]) == 1:
        return False
    return all(_is_rows(item) or _is_captioned(item) for item in value)


def _is_captioned(item: Any) -> bool:
    if not isinstance(item, tuple) or len(item) not in (2, 3):
        return False
    caption, board = item[:2]
    if isinstance(board, str):
        return "\n" in board
    if isinstance(caption, list | tuple) or is_array(caption):  # a cell, or a board's first row
        return _is_rows(board) and not isinstance(board[0], str | tuple)
    return hasattr(board, "board") or (_is_filled(board) and _is_row(board[0]))


def _is_filled(value: Any) -> bool:
    has_length = isinstance(value, list | tuple) or (is_array(value) and value.ndim > 0)
    return has_length and len(value) > 0


def _is_row(value: Any) -> bool:
    return _is_filled(value) or (isinstance(value, str) and value != "")


def _is_rows(value: Any) -> bool:
    return _is_filled(value) and all(map(_is_row, value))


def _share_cells(one: Any, other: Any) -> bool:
    """Whether a write to a cell of one board would show in the other."""
    if is_array(one):
        return one is other and one.flags.writeable
    if not isinstance(one, list) or not isinstance(other, list):
        return False
    return one is other or (isinstance(one[0], list) and all(map(operator.is_, one, other)))
