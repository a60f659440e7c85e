"""A slider over a reference's steps."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from gridlib.grid import Board, inside
from gridlib.locating.steps import Step
from gridlib.run.values import copied
from gridlib.view.display import grids_of, ringed
from gridlib.view.frame import Film, Frame, Grid
from gridlib.view.games import plain_rows
from gridlib.view.plain import plain_grids

# A verdict waits for its replay, so a long game is cut short and a large board is cropped.
MAX_STEPS, MAX_CELLS, MAX_SIDE = 1_000, 200_000, 50


def step_film(steps: Iterable[Step], unit: str = "turn", look: str = "plain") -> Film:
    """A frame for each step, for as many of them as are quick to show."""
    kept: list[Step] = []
    boards: dict[str, list[Board[Any]]] = {}  # by the title of their panel
    cells, cropped, stopped = 0, False, False
    for step in steps:
        if len(kept) == MAX_STEPS or cells > MAX_CELLS:
            stopped = True
            break
        kept.append(step._replace(marks=list(step.marks)))
        for title, board in (step.picture() if step.picture else {"": step.board}).items():
            cells += len(board) * len(board[0])
            cropped = cropped or max(len(board), len(board[0])) > MAX_SIDE
            corner = plain_rows([row[:MAX_SIDE] for row in board[:MAX_SIDE]])
            boards.setdefault(title, []).append(copied(corner))
    if any(len(history) != len(kept) for history in boards.values()):
        raise ValueError("every step's picture must have the same titles")

    notes = []
    if cropped:
        notes.append(f"Only the first {MAX_SIDE} rows and columns are drawn.")
    if stopped:
        notes.append(f"The replay stops early, in {unit} {kept[-1].turn}.")
    panels = [
        [replace(grid, title=title) for grid in _grids(history, look)]
        for title, history in boards.items()
    ]
    frames = [_frame(step, grids, unit, " ".join(notes)) for step, *grids in zip(kept, *panels)]
    return Film("The right solution", lambda: frames, unit=unit)


def _grids(boards: list[Board[Any]], look: str) -> list[Grid]:
    return plain_grids(boards, key=False) if look == "plain" else grids_of(boards, look)


def _frame(step: Step, grids: list[Grid], unit: str, status: str) -> Frame:
    heading = f"{unit} {step.turn}, {step.name}" if step.turn else step.name
    first, *others = grids
    marks = [cell for cell in step.marks if inside(first.rows, *cell)]
    caption = f"{heading.capitalize()}. {step.caption}".strip()
    return Frame(caption, [ringed(first, marks), *others], status, step.turn)
