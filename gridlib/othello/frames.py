"""The look of a cell, a move of Othello, and its frames: the choice, then its flips."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any

from gridlib.formats.arrays import Array
from gridlib.formats.lines import plural
from gridlib.grid import Cell
from gridlib.othello import rules
from gridlib.othello.record import NAMES, GameRecord
from gridlib.othello.rules import BLACK, DIRECTIONS, EMPTY, OPPONENT, WHITE, Board
from gridlib.playing.game import Game
from gridlib.view.frame import INK, PAPER, Film, Frame, Grid, Tile
from gridlib.view.marks import ALERT, NOTICE, dashes, marked, plain, ring

LEGAL = Tile("dot", NOTICE, meaning="legal move")
MOVE = ring("the move", NOTICE)
FLIPPED = dashes("flipped", ALERT)


_TILES = {
    EMPTY: Tile("felt"),
    BLACK: Tile("disc", INK, BLACK),
    WHITE: Tile("disc", PAPER, WHITE),
}


def look(disc: str) -> Tile:
    return _TILES.get(disc) or plain(disc)


@dataclass(frozen=True, eq=False)
class Turn:
    player: str
    move: Cell
    flips: tuple[Cell, ...]
    after_pass: bool  # the opponent had no move, so this player went twice
    before: Array = field(repr=False)
    board: Array = field(repr=False)
    _your_moves: tuple[Cell, ...] | None = field(default=None, repr=False)  # by the caller's steps


def frame(board: Any, caption: str, turn: int, *layers: tuple[Tile, Iterable[Cell]]) -> Frame:
    grid = Grid(board, look, marked(*layers))
    black, white = (rules.count(grid.values(), player) for player in (BLACK, WHITE))
    return Frame(caption, [grid], f"Black {black} · White {white}", turn)


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class OthelloGame(Game):
    _title, _unit, _poster = "Othello", "move", 1

    winner: str  # who has more discs, even if the game is unfinished
    record: GameRecord  # the moves as they were written down
    _stopped: str = ""  # why the caller's steps could not go on

    def __repr__(self) -> str:
        result = self._stopped or f"winner {self.winner}"
        return f"<Othello game: {plural(len(self.turns), 'move')}, {result}>"

    def _opening(self) -> Frame:
        title = f"{self.record.title}. " if self.record.title else ""
        return frame(self.start, f"{title}The opening position. Black moves first.", 0)

    def _ending(self) -> Frame:
        return frame(self.board, self._closing_caption(), len(self.turns) + 1)

    def _closing_caption(self) -> str:
        if self._stopped:
            return f"The game {self._stopped}."
        board = self.board.tolist()
        if self.winner != rules.winner(board):
            return f"Your winner says {self.winner}, which is not what the discs say."
        if rules.next_player(board, BLACK):
            leader = "The discs are level" if self.winner == "Draw" else f"{self.winner} is ahead"
            return f"The record stops here, with the game unfinished. {leader}."
        result = "It is a draw" if self.winner == "Draw" else f"{self.winner} wins, with more discs"
        return f"Neither player can move, so the game is over. {result}."

    def _turn_frames(self, turn: Turn, number: int) -> Iterator[Frame]:
        return turn_frames(turn, number, self._yours)


def turn_frames(turn: Turn, number: int, yours: frozenset[str] = frozenset()) -> Iterator[Frame]:
    before: Board = turn.before.tolist()
    mover, other = NAMES[turn.player], NAMES[OPPONENT[turn.player]]
    if turn.after_pass:
        caption = f"{other} has no legal move and passes, so {mover} moves again."
        if yours and rules.legal_moves(before, OPPONENT[turn.player]):
            caption = f"Your steps make {other} pass, although {other} has a legal move."
        yield frame(before, caption, number)

    legal = rules.legal_moves(before, turn.player) if turn._your_moves is None else turn._your_moves
    options = plural(len(legal), "legal move")
    caption = f"Move {number}. {mover} has {options}, and plays at {turn.move}."
    yield frame(before, caption, number, (LEGAL, legal), (MOVE, [turn.move]))

    runs = [rules.ray(before, *turn.move, turn.player, dr, dc) for dr, dc in DIRECTIONS]
    if set(turn.flips) == {cell for run in runs for cell in run}:
        why = f"the new disc traps {plural(sum(map(bool, runs)), 'run')} of {other}'s"
    else:
        why = "that is what your steps give, and the rule gives something else"
    caption = f"Move {number}. {mover} flips {plural(len(set(turn.flips)), 'disc')}: {why}."
    yield frame(turn.board, caption, number, (FLIPPED, turn.flips), (MOVE, [turn.move]))


def position_film(board: Board) -> Film:
    """A board with no history has no game to replay, so show what each player could do on it."""

    def frames() -> Iterator[Frame]:
        for player in (BLACK, WHITE):
            legal = rules.legal_moves(board, player)
            caption = f"{NAMES[player]} to move would have {plural(len(legal), 'legal move')}."
            yield frame(board, caption, 0, (LEGAL, legal))

    return Film("An Othello position", frames)
