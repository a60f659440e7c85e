"""A score sheet: one game as it is being read, with each move checked as it is written down."""

from copy import copy

from gridlib.formats.lines import Line, excerpt
from gridlib.grid import Cell
from gridlib.othello import rules
from gridlib.othello.record import (
    MAX_SIZE,
    MIN_SIZE,
    NAMES,
    GameRecord,
    Unreadable,
    as_size,
    refusal,
    why_illegal,
)
from gridlib.othello.records.notation import PASS, RESULT, spell, tokens
from gridlib.othello.rules import BLACK, OPPONENT

USUAL_SIZE = 8


class Sheet:
    def __init__(self, line: Line, size: int | None, stated: int | None, title: str = "") -> None:
        """A game that starts on this line. The caller asks for `size`; the file says `stated`."""
        self.line = line.number
        self.title = "".join(filter(str.isprintable, " ".join(title.split())))[:120]
        self.size = size or USUAL_SIZE
        self.moves: tuple[Cell, ...] = ()
        self.player = BLACK
        self.scored = False  # a result has been written
        self.fault = ""  # why it cannot be read
        self._at = ""  # which move, if one is illegal
        if stated is not None:
            self._resize(stated, size)
        self.board = rules.start_board(self.size)

    def _resize(self, stated: int, asked: int | None) -> None:
        try:
            self.size = as_size(stated)
        except ValueError as error:
            self.refuse(str(error))
        if asked not in (None, stated):
            self.refuse(f"the record says size {stated}, but size {asked} was asked for")

    @property
    def over(self) -> bool:
        return self.scored or not any(rules.legal_moves(self.board, each) for each in OPPONENT)

    def refuse(self, cause: str) -> None:
        self.fault = self.fault or cause

    def after(self, line: Line) -> "Sheet":
        """A copy with this line's moves added, so that a reader can try where a line belongs."""
        sheet = copy(self)
        for token in tokens(line.text):
            if sheet.fault:
                break
            sheet.line = line.number
            if isinstance(token, str):
                sheet.refuse(f"{excerpt(token)} is not a move; write the column and row, as in f5")
            elif token == RESULT:
                sheet.scored = bool(sheet.moves)
            elif token == PASS:
                sheet._pass()
            else:
                sheet._move(token)
        return sheet

    def _pass(self) -> None:
        if legal := rules.legal_moves(self.board, self.player):
            self.refuse(
                f"a pass is written before move {len(self.moves) + 1}, but {NAMES[self.player]} "
                f"can move; the legal moves are {', '.join(map(spell, legal))}"
            )
        self.player = OPPONENT[self.player]

    def _move(self, move: Cell) -> None:
        # Looking for a pass only when a move fails makes a long file ten times quicker to read.
        if why_illegal(self.board, move, self.player):
            if not rules.legal_moves(self.board, self.player):
                self.player = OPPONENT[self.player]
            if why_illegal(self.board, move, self.player):
                self._at = f", move {len(self.moves) + 1}"
                cause = refusal(self.board, move, self.player, spell)
                return self.refuse(cause + self._other_sizes([*self.moves, move][0]))
        self.moves += (move,)
        self.board = rules.place(self.board, *move, self.player)
        self.player = OPPONENT[self.player]

    def record(self, number: int) -> GameRecord:
        """The record of the file's game with this number."""
        if self.fault or not self.moves:
            place = f"game {number}, line {self.line}{self._at}"
            return Unreadable(f"{place}: {self.fault or 'it has no moves'}", self.title)
        return GameRecord(self.size, self.moves, self.title, (), spell)

    def _other_sizes(self, first: Cell) -> str:
        sizes = [each for each in range(MIN_SIZE, MAX_SIZE + 1, 2) if opens(first, each)]
        if self.size in sizes or not sizes:
            return ""
        return f"; for another board give its size, such as --size {sizes[0]} (size={sizes[0]})"


def opens(move: Cell, size: int) -> bool:
    """Whether Black can begin a game with this move."""
    half = size // 2
    return sorted(move) in ([half - 2, half - 1], [half, half + 1])
