"""Games and positions to try a function on: random ones, and some built for rare faults."""

import random
from collections.abc import Iterator
from functools import cache
from itertools import product

from gridlib.grid import Cell, inside
from gridlib.othello import rules
from gridlib.othello.rules import BLACK, DIRECTIONS, EMPTY, OPPONENT, WHITE, Board

SIZE = 6

# Games that chance seldom plays, as transcripts: a letter for the column, then the row from 1.
RARE = (
    "c2b4c5d2e4e3d1c1b1d5d6f4b3b2f3f2e2b6a4c6a6a2b5a5e6e5a3a1f5f6e1f1",  # Feinstein's perfect game
)


@cache
def logs() -> list[list[Cell]]:
    """Every log of up to three moves, some of each length, and whole games; shortest first."""
    chance = random.Random(15671)
    games = [random_log(chance, SIZE) for _ in range(60)]
    cut = [game[: 4 + number % 28] for number, game in enumerate(games)]
    rare = [[(int(r) - 1, "abcdef".index(c)) for c, r in zip(t[::2], t[1::2])] for t in RARE]
    return sorted([*_openings([], 3), *cut, *games, *rare], key=len)


def _openings(log: list[Cell], depth: int) -> Iterator[list[Cell]]:
    board, player = position(log)
    for move in rules.legal_moves(board, player):
        yield [*log, move]
        if depth > 1:
            yield from _openings([*log, move], depth - 1)


def position(log: list[Cell], size: int = SIZE) -> tuple[Board, str]:
    """The board after a legal log, and who plays next if anybody can."""
    board, player = rules.start_board(size), BLACK
    for move in log:
        board = rules.place(board, *move, player)
        player = rules.next_player(board, player) or player
    return board, player


def random_log(chance: random.Random, size: int) -> list[Cell]:
    board, player, log = rules.start_board(size), BLACK, []
    while True:
        cells = empty_cells(board)
        chance.shuffle(cells)
        options = ((each, cell) for each in (player, OPPONENT[player]) for cell in cells)
        found = next((each for each in options if rules.flips(board, *each[1], each[0])), None)
        if found is None:
            return log
        board, player = rules.place(board, *found[1], found[0]), OPPONENT[found[0]]
        log.append(found[1])


def empty_cells(board: Board) -> list[Cell]:
    return [(r, c) for r, line in enumerate(board) for c, disc in enumerate(line) if disc == EMPTY]


@cache
def boards() -> list[Board]:
    """Positions from play, and scattered discs, which meet far more edges, passes and draws."""
    chance = random.Random(8)
    found = [rules.start_board(size) for size in (4, 6, 8)]
    found += [[[disc] * 4 for _ in range(4)] for disc in (BLACK, WHITE)]
    for size in [4] * 160 + [6] * 50 + [8] * 12 + [10, 12, 26]:
        weights = [chance.choice(each) for each in ((1, 3, 8), (1, 4, 10), (1, 4, 10))]
        discs = (EMPTY, BLACK, WHITE)
        found.append([chance.choices(discs, weights, k=size) for _ in range(size)])
    for size in [4] * 10 + [6] * 5 + [8]:
        log = random_log(chance, size)
        found += [position(log[:length], size)[0] for length in (len(log) // 2, -1, len(log))]
    return sorted(found, key=len)


def stars() -> Iterator[tuple[Board, Cell, str]]:
    """The longest runs: from one cell to the edge in every direction, closed there or open."""
    for size, closed, player in product((4, 6, 8, 26), (True, False), (BLACK, WHITE)):
        last = size - 1
        for row, col in [(0, 0), (0, last), (last, 0), (last, last), (size // 2, size // 2)]:
            board = [[EMPTY] * size for _ in range(size)]
            for (dr, dc), far in product(DIRECTIONS, range(1, size)):
                r, c = row + far * dr, col + far * dc
                if inside(board, r, c):
                    closes = closed and not inside(board, r + dr, c + dc)
                    board[r][c] = player if closes else OPPONENT[player]
            yield board, (row, col), player
