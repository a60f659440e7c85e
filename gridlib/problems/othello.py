"""Othello as a whole program, for gridlib judge. A case is a list of moves."""

import random
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

from gridlib.exercises.lesson_08_othello_flips import mistakes as flipping
from gridlib.exercises.lesson_09_othello_games import mistakes as game
from gridlib.exercises.lesson_09_othello_games import solutions
from gridlib.exercises.shared import othello_boards as cases
from gridlib.exercises.shared.othello_boards import SIZE
from gridlib.formats.lines import lines_of
from gridlib.grid import Cell
from gridlib.locating.steps import Step, Steps
from gridlib.othello import rules
from gridlib.othello.game import play
from gridlib.othello.record import GameRecord, final_board, legal_turns
from gridlib.othello.records import log as judge_log
from gridlib.othello.records.log import input_text
from gridlib.othello.records.notation import squares
from gridlib.othello.rules import BLACK, WHITE
from gridlib.othello.text import answers, output_text
from gridlib.run.cases import Function
from gridlib.tutor.mistake import Mistake, Unpredictable, carried, merged, without
from gridlib.tutor.problem import Mixup, Problem
from gridlib.tutor.teaching.extract import standalone

Log = list[Cell]
Prefixes = Callable[[Log], list[Log]]


def _prefixes(log: Log) -> list[Log]:
    return [log[:length] for length in range(1, len(log) + 1)]


def _plain_prefixes(log: Log) -> list[Log]:
    """Those that the real judge could give: no pass on the way, and no draw at the end."""
    found = []
    for length, (player, *_, board) in enumerate(legal_turns(GameRecord(SIZE, tuple(log))), 1):
        if player != (BLACK if length % 2 else WHITE):
            break
        if rules.winner(board) != "Draw":
            found.append(log[:length])
    return found


def _built(prefixes: Prefixes) -> list[str]:
    """Some logs of every length, and many whole games."""
    chance = random.Random(15671)
    lengths = [1, 2, 3, 4, 5, 6] * 4 + [*range(3, 32)] + [32] * 45
    logs = [cases.random_log(chance, SIZE)[:length] for length in lengths]
    logs += map(squares, cases.RARE)
    # A program that takes the number of moves for the board's edge may go wrong only this early.
    logs += [cases.random_log(chance, SIZE)[:length] for length in [3] * 12 + [4] * 6]
    allowed = {tuple(prefixes(log)[-1]): None for log in logs}
    return [input_text(log) for log in sorted(allowed, key=len)]


def _shorter(prefixes: Prefixes, log: Log) -> Iterator[str]:
    return map(input_text, prefixes(log[:-1]))


def _read(text: str) -> tuple[Log]:
    record = judge_log.record(lines_of(text), SIZE)
    final_board(record)  # which refuses an illegal move
    return (list(record.moves),)


def _read_plain(text: str) -> tuple[Log]:
    """As _read, but only what the real judge could give: a program need not cope with more."""
    lines, allowed = lines_of(text), "which the real judge never gives; ask for the full rules"
    record = judge_log.record(lines, SIZE)
    board = rules.start_board(SIZE)
    for number, (player, *_, after) in enumerate(list(legal_turns(record)), 1):
        if player != (BLACK if number % 2 else WHITE):
            raise lines[number].error(f"this move comes after a pass, {allowed}")
        board = after
    if rules.winner(board) == "Draw":
        raise lines[-1].error(f"the game ends in a draw, {allowed}")
    return (list(record.moves),)


def _reference(log: Log) -> Steps:
    board = rules.start_board(SIZE)
    yield Step(0, "start", board)
    for turn, (_, move, _, board) in enumerate(legal_turns(GameRecord(SIZE, tuple(log))), 1):
        yield Step(turn, "move", board, marks=[move])
    return output_text(board)


def _printing(draw: str) -> Callable[[Function], Function]:
    """A mistake can end in equal counts where the game does not, and programs then differ."""

    def printing(form: Function) -> Function:
        def printed(moves: Log) -> str:
            board = form(moves)
            return output_text(board, rules.winner(board).replace("Draw", draw))

        return printed

    return printing


def _naming(winner: Function) -> Function:
    return lambda moves: output_text(board := solutions.othello_game(moves), winner(board))


def _from_zero(moves: Log, passes: game.Passes) -> rules.Board:
    if max(map(max, moves)) == SIZE - 1:
        raise Unpredictable  # a crash, or not, as the program's board has room or not
    return game.play([(row + 1, col + 1) for row, col in moves], passes=passes)


def _in_place(ray: Function) -> Function:
    """Whole programs flip as they go, so a run that wraps round can meet the new discs."""

    def flips(board: rules.Board, row: int, col: int, player: str) -> list[Cell]:
        results = []
        for order in (rules.DIRECTIONS, rules.DIRECTIONS[::-1]):
            after = rules.place(board, row, col, player, flips=lambda *_: [])
            for direction in order:
                for r, c in ray(after, row, col, player, *direction):
                    after[r][c] = player
            results.append(after)
        if results[0] != results[1]:
            raise Unpredictable
        return [(r, c) for r in range(SIZE) for c in range(SIZE) if after[r][c] != board[r][c]]

    return partial(game.play, flips=flips, passes=lambda *_: False)


def _of_six_moves(log: Log) -> str | None:
    """A short log played on, until the number of moves is the board's size."""
    log = list(log)
    if len(log) > SIZE:
        return None
    while len(log) < SIZE:
        legal = rules.legal_moves(*cases.position(log))
        log.append(legal[sum(log[-1]) % len(legal)])
    return input_text(log) if log in _plain_prefixes(log) else None


_BY_ID = {mistake.id: mistake for mistake in [*game.OTHELLO_GAME, *game.WINNER]}
_OFF_BY_ONE = replace(
    _BY_ID["off-by-one"],
    sentence="Every move lands one row and one column away from its cell. The input counts from "
    "1, and a list or an array counts from 0.",
    forms=[partial(_from_zero, passes=passes) for passes in game.PASSES],
)
_WRAPS = carried([ray for ray in flipping.RAY if ray.id == "wraps"], _in_place)
_MISTAKES = [
    *carried(
        merged(_OFF_BY_ONE, *without(game.OTHELLO_GAME, game.ALTERNATES), *_WRAPS),
        *map(_printing, ("Black", "White", "Draw")),
    ),
    *carried(game.WINNER, _naming),
]
# A program that is right for the real judge usually makes both of these mistakes at once.
_NO_PASSES = [
    *carried([_BY_ID["alternates"]], _printing("Draw")),
    *(
        Mistake(
            f"alternates-{draw.id}",
            f"{draw.sentence} There is a second mistake. {game.ALTERNATES.sentence}",
            game.ALTERNATES.lesson,
            [_printing(colour)(form) for form in _BY_ID["alternates"].forms],
        )
        for colour, draw in (("Black", _BY_ID["draw-black"]), ("White", _BY_ID["draw-white"]))
    ),
]

_REAL = Problem(
    read=_read_plain,
    reference=_reference,
    built=partial(_built, _plain_prefixes),
    smaller=partial(_shorter, _plain_prefixes),
    solve=answers,
    look="othello",
    program=lambda: standalone(
        solutions.read_moves,
        solutions.othello_game,
        solutions.winner,
        last_line="final = othello_game(read_moves(sys.stdin.read()))\n"
        'for line in final:\n    print("".join(line))\nprint(winner(final))',
    ),
    mistakes=_MISTAKES,
    mixups=[
        Mixup(
            "The number of moves is mixed up with the board's size: short games go wrong, but "
            "those of exactly six moves are right. The board is always 6×6.",
            _of_six_moves,
            often=1 / 10,  # any other mistake in a short game would outlast the moves added to it
        )
    ],
    game=play,
)
PROBLEM = replace(
    _REAL,
    full_rules=replace(
        _REAL,
        read=_read,
        built=partial(_built, _prefixes),
        smaller=partial(_shorter, _prefixes),
        mistakes=_MISTAKES + _NO_PASSES,
    ),
)
