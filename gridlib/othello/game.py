"""Play a record of Othello moves, inferring passes, and keep every turn."""

import operator
import random
from collections.abc import Iterable
from dataclasses import replace
from functools import partial
from typing import Any

from gridlib.formats.arrays import frozen
from gridlib.formats.lines import excerpt
from gridlib.grid import Cell
from gridlib.othello import rules
from gridlib.othello.frames import OthelloGame, Turn
from gridlib.othello.record import GameRecord, as_size, legal_turns
from gridlib.othello.rules import Board
from gridlib.othello.text import parse
from gridlib.playing.adapter import adapted
from gridlib.run import answers
from gridlib.run.cases import Function

STEPS: dict[Function, answers.Answer] = {
    rules.ray: answers.CELLS,
    rules.flips: answers.CELLS,
    rules.legal_moves: answers.CELLS,
    rules.next_player: answers.one_of("B", "W", None),
    rules.winner: answers.one_of("Black", "White", "Draw"),
}


def play(
    record: Any,
    *,
    size: int | None = None,
    ray: Function | None = None,
    flips: Function | None = None,
    legal_moves: Function | None = None,
    next_player: Function | None = None,
    winner: Function | None = None,
) -> OthelloGame:
    """Play a record, its text, or a list of (row, col) moves on a board of `size` (default 6).

    Pass your own function for any step, written as in its exercise.
    """
    record = _as_record(record, size)
    game = _recorded(record, legal_turns(record))  # a bad record is not the fault of your steps
    yours = adapted(STEPS, ray, flips, legal_moves, next_player, winner)
    return _played_with(yours, record) if yours else game


def _recorded(
    record: GameRecord, played: Iterable[tuple[str, Cell, list[Cell], Board]]
) -> OthelloGame:
    """The game of what rules.turns gives."""
    start = before = frozen("othello", rules.start_board(record.size))
    turns: list[Turn] = []
    for player, move, flipped, board in played:
        after_pass = bool(turns) and turns[-1].player == player
        after = frozen("othello", board)
        turns.append(Turn(player, move, tuple(flipped), after_pass, before, after))
        before = after
    return OthelloGame(
        start=start,
        turns=tuple(turns),
        winner=rules.winner(before.tolist()),
        record=record,
        _by_the_rules_=partial(play, record),
    )


def _played_with(yours: dict[str, Function], record: GameRecord) -> OthelloGame:
    """The game with the caller's steps. Each of the others is built on the one before it."""
    flips = yours.get("flips", partial(rules.flips, ray=yours.get("ray", rules.ray)))
    legal_moves = yours.get("legal_moves", partial(rules.each_legal_move, flips=flips))
    next_player = yours.get("next_player", partial(rules.next_player, legal_moves=legal_moves))
    offered: list[tuple[Cell, ...]] = []  # the legal moves before each move, by these steps

    def written(board: Board, player: str) -> Cell | None:
        if len(offered) == len(record.moves):
            return None
        move = record.moves[len(offered)]
        offered.append(tuple(legal_moves(board, player)))
        return None if "legal_moves" in yours and move not in offered[-1] else move

    start = rules.start_board(record.size)
    game = _recorded(record, rules.turns(start, written, flips, next_player))
    made, stopped = len(game.turns), ""
    if len(offered) > made:
        stopped = f"stopped at move {made + 1}: your legal_moves leaves out {record.moves[made]}"
    elif made < len(record.moves):
        stopped = f"stopped before move {made + 1}: your steps say that nobody can move"
    return replace(
        game,
        turns=tuple(replace(turn, _your_moves=legal) for turn, legal in zip(game.turns, offered)),
        winner=yours.get("winner", rules.winner)(game.board.tolist()),
        _yours=frozenset(yours),
        _stopped=stopped,
    )


def _as_record(record: Any, size: int | None) -> GameRecord:
    if isinstance(record, str | bytes):
        return parse(record, size)
    if isinstance(record, OthelloGame):
        record = record.record
    if isinstance(record, GameRecord):
        if size not in (None, record.size):
            raise ValueError(f"size is {size}, but the record is of size {record.size}")
        return record
    try:
        moves = tuple((operator.index(row), operator.index(col)) for row, col in record)
    except (TypeError, ValueError):
        raise ValueError(
            f"an Othello game is a record, its text or a list of (row, col) moves, "
            f"but this is {excerpt(record)}"
        ) from None
    return GameRecord(as_size(6 if size is None else size), moves)


def random_game(size: int = 6, *, seed: int | None = None) -> OthelloGame:
    """A finished game of random legal moves. One seed gives one game."""
    chance = random.Random(seed)
    start = rules.start_board(as_size(size))
    played = rules.turns(start, lambda *position: chance.choice(rules.legal_moves(*position)))
    return play([move for _, move, *_ in played], size=size)
