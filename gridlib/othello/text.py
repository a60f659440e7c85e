"""Othello games as the judge writes them and as players keep them."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain, islice

from gridlib.othello import log, pgn, rules, table, transcript
from gridlib.othello.game import play
from gridlib.othello.record import Record, as_size
from gridlib.othello.rules import Board
from gridlib.othello.sheet import Sheet, Unreadable
from gridlib.reading import Line, each_line, lines_of

HEAD = 40  # the lines that decide the format
MAX_BAD_RUN = 100  # after so many bad games in a row, the file is not what it seemed
_FOREIGN = re.compile(r"""\s*(\(;|<[?!a-z]|\{\s*("|$)|\[\s*(["'{\[]|$))""")  # GGF, XML, JSON


def parse(text: str | bytes, size: int | None = None) -> Record:
    """The one game in the judge's input, a transcript, PGN or a table."""
    (record, _), *others = islice(_games(text, size), 2)
    if others:
        raise ValueError("the text holds several games; othello.parse_all reads them all")
    if isinstance(record, Unreadable):
        raise ValueError(record.error)
    return record


def parse_all(text: str | bytes, size: int | None = None) -> list[Record]:
    """Every game, in order. A bad one among good ones raises its ValueError when it is played."""
    records = [record for record, _ in _games(text, size)]
    errors = [record.error for record in records if isinstance(record, Unreadable)]
    if len(errors) == len(records):
        raise ValueError(errors[0])
    return records


def answers(text: str, size: int | None = None) -> Iterator[str | ValueError]:
    """What the judge expects of each game."""
    for record, board in _games(text, size):
        yield ValueError(record.error) if isinstance(record, Unreadable) else output_text(board)


def output_text(board: Board, winner: str | None = None) -> str:
    """The final board, then who has more discs."""
    return "\n".join([*map("".join, board), winner or rules.winner(board)])


def _games(text: str | bytes, size: int | None) -> Iterator[tuple[Record, Board]]:
    """Each game's record and final board."""
    size = None if size is None else as_size(size)
    lines = each_line(text)
    head = list(islice(lines, HEAD))
    if log.is_log(head):
        game = play(log.record(lines_of(text), size))
        yield game.record, game.board.tolist()
        return
    number = bad_run = 0
    try:
        for number, sheet in enumerate(_sheets(head, chain(head, lines), size), 1):
            yield (record := sheet.record(number)), sheet.board
            bad_run = bad_run + 1 if isinstance(record, Unreadable) else 0
            if bad_run == MAX_BAD_RUN:
                raise ValueError(
                    f"line {sheet.line}: {MAX_BAD_RUN} games in a row are bad, "
                    "so the rest of the file was not read"
                )
    except ValueError as error:
        yield Unreadable(str(error), ""), []
    else:
        if not number:
            raise head[-1].error("the table has no games below its header")


def _sheets(head: Sequence[Line], lines: Iterator[Line], size: int | None) -> Iterator[Sheet]:
    if not _FOREIGN.match(head[0].text):
        if pgn.is_pgn(head):
            return pgn.sheets(head, lines, size)
        if table.is_table(head):
            return table.sheets(head, lines, size)
        if transcript.is_transcript(head):
            return transcript.sheets(head, lines, size)
    raise head[0].error(
        "this is not an Othello game in a known format; give a transcript (f5d6c3...), PGN, "
        "a table (CSV or TSV) with the moves in one column, or the judge's input"
    )
