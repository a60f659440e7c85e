"""Othello games as the judge writes them."""

from collections.abc import Iterator

from gridlib.grid import Cell
from gridlib.othello.game import play
from gridlib.othello.record import Record, as_size
from gridlib.reading import lines_of, plural

JUDGE_SIZE = 6


def parse(text: str | bytes, size: int | None = None) -> Record:
    """The game in the judge's input: a line `N`, then N lines `R C`, counted from 1."""
    header, *lines = lines_of(text)
    numbers = header.integers()
    if len(numbers) != 1 or numbers[0] < 0:
        raise header.error("expected N, the number of moves, alone on its line")
    moves = []
    for line in lines:
        pair = line.integers()
        if len(pair) != 2:
            raise line.error(f"a move is `R C`, but this has {plural(len(pair), 'number')}")
        moves.append((pair[0] - 1, pair[1] - 1))
    if len(moves) != numbers[0]:
        raise header.error(
            f"the count is {numbers[0]}, but the log has {plural(len(moves), 'move')}"
        )
    places = tuple(f"line {line.number}" for line in lines)
    record = Record(as_size(JUDGE_SIZE if size is None else size), tuple(moves), "", places, _spell)
    play(record)  # only playing can tell whether each move is legal
    return record


def _spell(move: Cell) -> str:
    return f"{move[0] + 1} {move[1] + 1}"


def answers(text: str, size: int | None = None) -> Iterator[str | ValueError]:
    """What the judge expects: the final board, then who has more discs."""
    game = play(parse(text, size))
    yield "\n".join([*map("".join, game.board), game.winner])
