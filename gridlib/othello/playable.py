"""Othello boards that answer clicks: a cell's rays, and a game to play."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import takewhile
from typing import Any

from gridlib.formats.arrays import frozen
from gridlib.formats.lines import excerpt, plural
from gridlib.grid import Cell
from gridlib.othello import rules
from gridlib.othello.frames import LEGAL, MOVE, OthelloGame, Turn, frame, turn_frames
from gridlib.othello.game import play
from gridlib.othello.record import NAMES, as_board, as_player
from gridlib.othello.rules import BLACK, EMPTY, OPPONENT, WHITE, Board
from gridlib.othello.sliders import move_steps
from gridlib.run.answers import CELL
from gridlib.run.errors import fault_words
from gridlib.run.outcome import attempt
from gridlib.view.frame import Film, Frame
from gridlib.view.widgets.clickable import KEYS, ClickablePlayer

Strategy = Callable[[Board, str], Cell]
THINKING_SECONDS = 10


class RayExplorer(ClickablePlayer):
    def __init__(self, board: Board, player: str, large: bool) -> None:
        self._rows, self._player = board, player
        self._cell: Cell | None = None
        actions = {"Other player": self._swap}
        super().__init__(self._prompt, large=large, on_cell=self._rays, actions=actions)

    def _prompt(self) -> Film:
        caption = f"Click an empty cell to see its rays for {NAMES[self._player]}. {KEYS}"
        return Film("A board to explore", lambda: [frame(self._rows, caption, 0)])

    def _swap(self) -> Film:
        self._player = OPPONENT[self._player]
        return self._rays(self._cell) if self._cell else self._prompt()

    def _rays(self, cell: Cell) -> Film:
        film = move_steps(self._rows, *cell, self._player)
        self._cell = cell
        *steps, last = film.frames()
        flips = len(rules.flips(self._rows, *cell, self._player))
        if not flips:
            return replace(film, start=-1)
        # It opens with no disc flipped yet, as that is the board on which the next click lands.
        verdict = replace(
            last,
            caption=f"{cell} is a legal move for {NAMES[self._player]}: "
            f"{plural(flips, 'disc')} would flip. Drag back to follow the rays.",
            panels=[replace(last.grid, rows=self._rows), *last.panels[1:]],
        )
        return replace(film, frames=lambda: [*steps, verdict, last], start=-2)


def greedy(board: Board, player: str) -> Cell:
    """The computer player: the move that flips the most."""
    moves = rules.legal_moves(board, player)
    return max(moves, key=lambda move: len(rules.flips(board, move[0], move[1], player)))


class Match(ClickablePlayer):
    def __init__(self, size: int, black: Any, white: Any, large: bool) -> None:
        self._size = size
        self._sides = {BLACK: _side("black", black), WHITE: _side("white", white)}
        self._start = play([], size=size).start
        self._turns: list[Turn] = []
        self._frames: list[Frame] = []  # of those turns
        actions = {"Undo": partial(self._take_back, -1), "Restart": partial(self._take_back, 0)}
        start = [size, black is None, white is None]
        super().__init__(self._reply, large=large, on_cell=self._move, actions=actions, start=start)

    @property
    def game(self) -> OthelloGame:
        """The game so far."""
        return play([turn.move for turn in self._turns], size=self._size)

    def _film_(self, turns: range) -> Film:
        return self.game._film_(turns)

    def _work(self) -> list[Cell]:
        """The moves, once a person has made one. Until then, an edited strategy plays afresh."""
        by_person = any(self._sides[turn.player] is None for turn in self._turns)
        return [turn.move for turn in self._turns] if by_person else []

    def _resume(self, work: Any) -> None:
        for turn in play([(row, col) for row, col in work], size=self._size).turns:
            self._add(turn.before.tolist(), turn.player, turn.move)

    def _position(self) -> tuple[Board, str | None]:
        """The board now, and who is to move."""
        if not self._turns:
            return self._start.tolist(), BLACK
        board = self._turns[-1].board.tolist()
        return board, rules.next_player(board, self._turns[-1].player)

    def _moves_again(self, player: str | None) -> bool:
        return bool(self._turns) and self._turns[-1].player == player

    def _add(self, board: Board, player: str, move: Cell) -> None:
        turn = Turn(
            player,
            move,
            flips=tuple(rules.flips(board, *move, player)),
            after_pass=self._moves_again(player),
            before=frozen("othello", board),
            board=frozen("othello", rules.place(board, *move, player)),
        )
        self._turns.append(turn)
        self._frames += turn_frames(turn, len(self._turns))

    def _move(self, cell: Cell) -> Film:
        board, player = self._position()
        if player is None:
            raise ValueError("The game is over. Drag the slider to replay it, or press Restart.")
        if self._sides[player] is None:
            if cell not in rules.legal_moves(board, player):
                cause = "flips nothing" if board[cell[0]][cell[1]] == EMPTY else "is taken"
                raise ValueError(f"{cell} {cause}. The dots are the legal moves.")
            self._add(board, player, cell)
        return self._reply()

    def _take_back(self, which: int) -> Film:
        """Return to just before a person's last move (-1) or their first (0)."""
        theirs = [index for index, turn in enumerate(self._turns) if not self._sides[turn.player]]
        del self._turns[(theirs or [0])[which] :]
        self._frames = [step for step in self._frames if step.turn <= len(self._turns)]
        return self._reply()

    def _reply(self) -> Film:
        """Let the strategies move until it is a person's turn."""
        while True:
            board, player = self._position()
            if player is None:
                return self._so_far(board, player, self.game._closing_caption())
            strategy = self._sides[player]
            if strategy is None:
                return self._so_far(board, player, f"{NAMES[player]}, click a dot. {KEYS}")
            try:
                self._add(board, player, _ask(strategy, board, player))
            except ValueError as error:  # the board that it failed on stays in view
                return self._so_far(board, player, f"{NAMES[player]}'s strategy {error}")

    def _replies(self) -> list[Turn]:
        """The moves that a strategy has made since its opponent, a person, last moved."""
        if all(self._sides.values()):
            return []
        return list(takewhile(lambda turn: self._sides[turn.player], reversed(self._turns)))

    def _so_far(self, board: Board, player: str | None, caption: str) -> Film:
        replies = self._replies()
        if player and self._moves_again(player):
            caption = f"{NAMES[OPPONENT[player]]} has no move and passes. {caption}"
        elif len(replies) > 1:
            mover = replies[0].player
            caption = (
                f"{NAMES[OPPONENT[mover]]} had no move and had to pass, so {NAMES[mover]} made "
                f"{len(replies)} moves in a row. {caption}"
            )
        legal = rules.legal_moves(board, player) if player else []
        latest = [turn.move for turn in replies or self._turns[-1:]]
        now = frame(board, caption, len(self._turns) + 1, (LEGAL, legal), (MOVE, latest))
        frames = [*self._frames, now]
        return Film("A game of Othello", lambda: frames, "move", start=-1, live=True)


def _side(name: str, side: Strategy | str | None) -> Strategy | None:
    if side == "computer":
        return greedy
    if side is None or callable(side):
        return side
    raise ValueError(
        f'{name} is {excerpt(side)}, but a side is None (a person), "computer" or a function'
    )


def _ask(strategy: Strategy, board: Board, player: str) -> Cell:
    try:
        outcome = attempt(strategy, (board, player), CELL, THINKING_SECONDS)
    except NotImplementedError:
        raise ValueError("is not started: put your code in place of NotImplementedError.") from None
    if outcome.fault:
        raise ValueError(f"failed. {fault_words(outcome, CELL)} {outcome.line}".rstrip())
    move: Cell = outcome.value
    if move not in rules.legal_moves(board, player):
        raise ValueError(f"chose {move}, which is not legal. The dots are the legal moves.")
    return move


def explore(board: Any, player: str = "B", *, large: bool = False) -> RayExplorer:
    """Click an empty cell to see its eight rays."""
    return RayExplorer(as_board(board), as_player(player), large)


def match(size: int = 6, black: Any = None, white: Any = None, *, large: bool = False) -> Match:
    """A game to play by clicking. The result is in `.game`.

    Each side is None for a person, "computer", or a function(board, player) that returns a move.
    """
    return Match(size, black, white, large)
