"""The inside of one Othello move: eight rays, cell by cell."""

from collections.abc import Iterator
from typing import Any

from gridlib.formats.lines import plural
from gridlib.grid import Cell, inside
from gridlib.othello import rules
from gridlib.othello.frames import MOVE, look
from gridlib.othello.record import NAMES, as_board, as_move, as_player
from gridlib.othello.rules import DIRECTIONS, EMPTY, OPPONENT, Board
from gridlib.view.frame import Film, Frame, Grid, Table
from gridlib.view.marks import ALERT, arrow, cross, dashes, marked, ring

WAYS = ("up", "up-right", "right", "down-right", "down", "down-left", "left", "up-left")
RUN, FLIPS, STOP = dashes("in the run"), ring("flips", ALERT), cross("open end")


def move_steps(board: Any, row: int, col: int, player: str) -> Film:
    """The eight rays from an empty cell, each with why it flips or not."""
    rows = as_board(board)
    move, player = as_move(rows, row, col), as_player(player)
    return Film("The rays of one move", lambda: _frames(rows, move, player), unit="ray", poster=2)


def _frames(board: Board, move: Cell, player: str) -> Iterator[Frame]:
    mover, other = NAMES[player], NAMES[OPPONENT[player]]
    flipping: list[Cell] = []
    verdicts: list[tuple[str, str, int]] = []

    def frame(caption: str, turn: int, *layers: Any, shown: Board = board) -> Frame:
        marks = marked((FLIPS, flipping), (MOVE, [move]), *layers)
        table = Table(("Ray", "Stops at", "Flips"), list(verdicts))
        return Frame(
            caption, [Grid(shown, look, marks), table], f"{mover} flips {len(flipping)}", turn
        )

    yield frame(f"{mover} tries {move}. Eight rays leave that cell, and each is judged alone.", 0)
    for number, (way, (dr, dc)) in enumerate(zip(WAYS, DIRECTIONS), 1):
        *run, end = rules.ray_steps(board, *move, player, dr, dc)
        lead = f"Going {way}:"
        for length, cell in enumerate(run, 1):
            caption = f"{lead} {cell} is {other}'s, so it joins the run. Keep walking."
            yield frame(caption, number, (RUN, run[:length]), (arrow(move, cell), [move]))
        won = rules.ray(board, *move, player, dr, dc)
        flipping += won
        stop = _stop(board, end, mover)
        verdicts.append((way, stop, len(won)))
        if won:
            verdict = f"which closes the run. {plural(len(won), 'disc')} will flip"
        else:
            verdict = "so the run is open and nothing flips" if run else "with no run to flip"
        on_board = inside(board, *end)
        yield frame(
            f"{lead} the walk stops at {stop}, {verdict}.",
            number,
            (RUN, [] if won else run),
            (STOP, [end if on_board else run[-1]] if run and not won else []),
            (arrow(move, end), [move] if on_board else []),
        )
    if flipping:
        caption = f"The move is legal. The disc is placed and flips {len(flipping)}, all at once."
        yield frame(caption, 9, shown=rules.place(board, *move, player))
    else:
        yield frame(f"No ray flips anything, so {move} is not a legal move for {mover}.", 9)


def _stop(board: Board, end: Cell, mover: str) -> str:
    if not inside(board, *end):
        return "the edge"
    return "an empty cell" if board[end[0]][end[1]] == EMPTY else f"{mover}'s disc"
