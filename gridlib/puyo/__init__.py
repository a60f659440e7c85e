"""Puyo Puyo (BOJ 11559)."""

from functools import partial
from typing import Any

from gridlib.formats.arrays import frozen
from gridlib.playing.adapter import adapted
from gridlib.playing.game import bounded
from gridlib.puyo import rules
from gridlib.puyo.frames import PuyoGame, Turn, look
from gridlib.puyo.text import as_field
from gridlib.run import answers
from gridlib.run.cases import Function
from gridlib.view.games import GameEntry

__all__ = ["play"]

STEPS: dict[Function, answers.Answer] = {
    rules.popping: answers.CELLS,
    rules.settle: answers.board(look, values=str),
}


def play(
    field: Any, *, popping: Function | None = None, settle: Function | None = None
) -> PuyoGame:
    """Play until nothing pops. Pass your own function for a step, written as in its exercise."""
    rows = as_field(field)
    yours = adapted(STEPS, popping, settle)
    start = before = frozen("puyo", rows)
    turns = []
    size = len(rows) * len(rows[0])
    for cells, removed, settled in bounded(rules.rounds(rows, **yours), size, yours, "round"):
        turns.append(Turn(tuple(cells), before, frozen("puyo", removed), frozen("puyo", settled)))
        before = turns[-1].board
    return PuyoGame(start=start, turns=tuple(turns), _by_the_rules_=partial(play, start))


GAME = GameEntry(read=as_field, look=look, play=play, rules=rules)
