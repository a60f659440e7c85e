"""A game as it is written down, and the checks on its sizes, boards, players and moves."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from itertools import count
from typing import Any, NoReturn

from gridlib.formats.boards import as_cell, as_rows, holding
from gridlib.formats.lines import excerpt, lines_of
from gridlib.grid import Cell, inside
from gridlib.othello import rules
from gridlib.othello.rules import BLACK, EMPTY, WHITE, Board

MIN_SIZE, MAX_SIZE = 4, 26
NAMES = {"B": "Black", "W": "White"}
_TOO_LATE = "comes after the end of the game; nobody can move"


@dataclass(frozen=True)
class GameRecord:
    _game_ = "othello"  # for show and replay

    size: int
    moves: tuple[Cell, ...]  # counted from 0
    title: str = field(default="", compare=False)  # who played, if the file says
    # So that an error can speak of a move as its file does: where it stands, and how it is spelt.
    _places: tuple[str, ...] = field(default=(), compare=False, repr=False)
    _spell: Callable[[Cell], str] = field(default=str, compare=False, repr=False)


class _NoMoves(ValueError, AttributeError):
    """A ValueError for whoever plays the game, and an AttributeError for hasattr."""


class Unreadable(GameRecord):
    """Keeps a bad game's place among the good ones, and raises its error when it is played."""

    error: str
    __eq__, __hash__ = object.__eq__, object.__hash__

    def __init__(self, error: str, title: str) -> None:
        vars(self).update(error=error, title=title)

    def __getattr__(self, name: str) -> NoReturn:
        raise _NoMoves(self.error) if name in ("size", "moves") else AttributeError(name)

    def __repr__(self) -> str:
        return f"<unreadable {self.error}>"


def as_size(size: int) -> int:
    if size not in range(MIN_SIZE, MAX_SIZE + 1, 2):
        raise ValueError(
            f"the board's size is {size!r}, but it must be even, from {MIN_SIZE} to {MAX_SIZE}"
        )
    return int(size)


def as_board(board: Any) -> Board:
    """A fresh, checked list of lists, from lists, strings, an array or the judge's output."""
    if isinstance(board, str):
        board = ["".join(line.text.split()) for line in lines_of(board)]
        if board[-1] in ("Black", "White", "Draw"):
            board.pop()
    return holding(as_rows(board, MAX_SIZE), (EMPTY, BLACK, WHITE), '".", "B" or "W"')


def as_player(player: Any) -> str:
    if player not in (BLACK, WHITE):
        raise ValueError(f'a player is "B" or "W", but this is {excerpt(player)}')
    return str(player)


def as_move(board: Board, row: int, col: int) -> Cell:
    row, col = as_cell(board, (row, col))
    if board[row][col] != EMPTY:
        raise ValueError(f"({row}, {col}) is already taken; a disc goes on an empty cell")
    return row, col


def legal_turns(record: GameRecord) -> Iterator[tuple[str, Cell, list[Cell], Board]]:
    """rules.turns for the record's moves. An illegal one raises ValueError, with its place."""
    places = record._places or (f"move {number}" for number in count(1))
    moves = zip(record.moves, places)

    def written(board: Board, player: str) -> Cell | None:
        move, place = next(moves, (None, ""))
        if move and why_illegal(board, move, player):
            raise ValueError(f"{place}: {refusal(board, move, player, record._spell)}")
        return move

    yield from rules.turns(rules.start_board(record.size), written)
    for move, place in moves:
        raise ValueError(f"{place}: {record._spell(move)} {_TOO_LATE}")


def final_board(record: GameRecord) -> Board:
    boards = [board for *_, board in legal_turns(record)]
    return boards[-1] if boards else rules.start_board(record.size)


def why_illegal(board: Board, move: Cell, player: str) -> str:
    """Why a move is illegal, or nothing if it is legal."""
    row, col = move
    if not inside(board, row, col):
        return f"is off the {len(board)}×{len(board)} board"
    if board[row][col] != EMPTY:
        return "is already taken"
    return "" if rules.flips(board, row, col, player) else "flips nothing"


def refusal(board: Board, move: Cell, player: str, spell: Callable[[Cell], str]) -> str:
    """What to say of an illegal move. The player has no legal one only if the game is over."""
    legal = ", ".join(map(spell, rules.legal_moves(board, player)))
    cause = f"{why_illegal(board, move, player)}; the legal moves for {NAMES[player]} are {legal}"
    return f"{spell(move)} {cause if legal else _TOO_LATE}"
