"""The first step that goes wrong, in words and side by side."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from gridlib.formats.lines import plural
from gridlib.grid import Board
from gridlib.locating.steps import Step
from gridlib.view.display import grids_of
from gridlib.view.frame import Frame
from gridlib.view.marks import ALERT, marked, ring
from gridlib.view.plain import changed

END, SCORE = "end", "score"
UNSEEN = "What the board does not hold, such as a position or a heading, may be wrong sooner."
_RIGHT_SO_FAR = "Until then, every board is right."
# (the step, the board before it, the learner's board after it) -> facts in the problem's words
Explain = Callable[[Step, Board[Any], Board[Any]], str]


@dataclass(frozen=True)
class WrongStep:
    name: str | None  # a step's name, END or SCORE; None if it is one of several
    summary: str
    before: Board[Any] | None = None
    right: Step | None = None
    yours: Board[Any] | None = None
    functions: Sequence[str] = ()  # the learner's, that ran in the step
    event: int | None = None  # where to open the slider
    seen_in: Sequence[Step] | None = None  # the game that shows it, if not the failing one
    recoded: str = ""  # the learner's variable, if `yours` has values that it never held

    def facts(self, explain: Explain | None = None) -> str:
        """What the two boards show."""
        if self.right is None or self.yours is None:
            return ""
        if self.yours == self.before:
            return "The rule changes the board here, but yours stays as it was."
        if self.right.board == self.before and self.name != END:
            return "The rule leaves the board as it was here, but yours changes it."
        if explain and self.before and (facts := explain(self.right, self.before, self.yours)):
            return facts
        cells = changed(self.right.board, self.yours)
        if not cells:
            return ""
        row, col = cells[0]
        mine, right = self.yours[row][col], self.right.board[row][col]
        place = f"The boards differ in {plural(len(cells), 'cell')}. At ({row}, {col})"
        return f"{place}, yours has {mine!r} and the rule has {right!r}."

    def boards(self) -> dict[str, Board[Any]]:
        right = self.right and self.right.board
        titled = {"Before": self.before, "The rule": right, "Yours": self.yours}
        if self.name == END and right == self.before:
            del titled["Before"]
        return {title: board for title, board in titled.items() if board}

    def as_text(self) -> str:
        """The boards side by side."""
        columns = []
        for title, board in self.boards().items():
            width = max(len(str(cell)) for line in board for cell in line)
            lines = [title, *(" ".join(str(cell).rjust(width) for cell in line) for line in board)]
            columns.append([line.ljust(max(map(len, lines))) for line in lines])
        return "\n".join("     ".join(parts).rstrip() for parts in zip(*columns))

    def as_frame(self, look: str) -> Frame | None:
        """The boards side by side, with a ring on each cell where the last two differ."""
        if not self.boards():
            return None
        titles, boards = zip(*self.boards().items())
        try:
            grids = grids_of(boards, look)
        except ValueError:  # the learner's board holds something that the game's cannot
            grids = grids_of(boards, "plain")
        cells = changed(self.right.board, self.yours) if self.right and self.yours else []
        rings = marked((ring("not the same in both", ALERT), cells))
        panels = [
            replace(grid, title=title, marks={} if title == "Before" else rings)
            for title, grid in zip(titles, grids)
        ]
        return Frame("", panels)


def first_wrong(step: Step) -> WrongStep:
    where = _in_turn(step)
    summary = f"The first wrong step is in {where}."
    if not step.turn:
        summary = f"The first wrong step is {where}: the board is wrong before any {step.unit}."
    return WrongStep(step.name, summary)


def among(steps: Sequence[Step], reason: str) -> WrongStep:
    first, last = _in_turn(steps[0]), _in_turn(steps[-1])
    return WrongStep(None, f"It goes wrong from {first} to {last}. {reason}")


def stops_early(missing: Step, midway: bool = False) -> WrongStep:
    when = _after(missing.turn - 1, missing.unit)
    if midway:
        when = f"in the middle of {missing.unit} {missing.turn}"
    return WrongStep(END, f"Your game stops early, {when}. {_RIGHT_SO_FAR}")


def goes_on(last: Step) -> WrongStep:
    when = _after(last.turn, last.unit)
    return WrongStep(END, f"The game ends {when}, but yours goes on. {_RIGHT_SO_FAR}")


def _in_turn(step: Step) -> str:
    return f'{step.unit} {step.turn}, "{step.name}"' if step.turn else f'"{step.name}"'


def _after(turns: int, unit: str) -> str:
    return f"after {plural(turns, unit)}" if turns > 0 else f"before its first {unit}"


ONLY_THE_ANSWER = WrongStep(
    SCORE,
    "Every board is right, to the end of the game. So the mistake is in something that the board "
    "does not hold, such as a count, or in the printing.",
)
