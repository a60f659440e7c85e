"""The look of a cell, a turn of Shark, and its frames: choose, remove, fall, rotate, fall."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from gridlib import grid
from gridlib.formats.arrays import Array
from gridlib.formats.lines import plural
from gridlib.grid import Cell
from gridlib.playing.game import Game
from gridlib.shark import rules
from gridlib.shark.rules import BLACK, EMPTY, RAINBOW, Board, Group
from gridlib.view.frame import INK, Frame, Grid, Tile
from gridlib.view.marks import NOTICE, PALETTE, arrow, dashes, flag, marked, plain, ring

CHOSEN, RIVAL = ring("chosen"), dashes("same size", NOTICE)
ANCHOR, CORNER = flag("★", "anchor"), flag("↺", "came from the top right", NOTICE)


_TILES = {
    EMPTY: Tile("hollow", meaning="empty (-2)"),
    BLACK: Tile("block", INK, "-1", "black"),
    RAINBOW: Tile("stripes", label="0", meaning="rainbow"),
    **{number: Tile("block", colour, str(number)) for number, colour in enumerate(PALETTE, 1)},
}


def look(block: int) -> Tile:
    return _TILES.get(block) or plain(block)


@dataclass(frozen=True, eq=False)
class Turn:
    group: tuple[Cell, ...]
    points: int
    score: int  # the total so far
    before: Array = field(repr=False)
    removed: Array = field(repr=False)
    fallen: Array = field(repr=False)
    rotated: Array = field(repr=False)
    board: Array = field(repr=False)  # after the second fall


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class SharkGame(Game):
    _title = "Shark Middle School"

    score: int

    def __repr__(self) -> str:
        return f"<Shark game: {plural(len(self.turns), 'turn')}, score {self.score}>"

    def _opening(self) -> Frame:
        caption = "The starting board. A turn is: choose, remove, fall, rotate, fall."
        return Frame(caption, [Grid(self.start, look)], "Score 0")

    def _ending(self) -> Frame:
        caption = f"No group is left, so the game ends with a score of {self.score}."
        if rules.find_groups(self.board.tolist()):
            caption = "The game stops here, although a group is left."
        return Frame(caption, [Grid(self.board, look)], f"Score {self.score}", len(self.turns) + 1)

    def _turn_frames(self, turn: Turn, number: int) -> Iterator[Frame]:
        return turn_frames(turn, number, self._yours)


def turn_frames(turn: Turn, number: int, yours: frozenset[str] = frozenset()) -> Iterator[Frame]:
    """A learner's step gets the usual caption only where it did what the rule does."""

    def frame(phase: str, caption: str, panel: Grid, score: int = turn.score) -> Frame:
        return Frame(f"Turn {number}, {phase}. {caption}", [panel], f"Score {score}", number)

    def strayed(step: str, board: Array, *given: object) -> tuple[str, Grid] | None:
        if step not in yours or board.tolist() == getattr(rules, step)(*given):
            return None
        return f"Your {step} gives this board, and the rule gives another.", Grid(board, look)

    before, removed, fallen, rotated = (
        board.tolist() for board in (turn.before, turn.removed, turn.fallen, turn.rotated)
    )
    size = len(turn.group)
    yield frame("choose", *_choice(before, turn.group), turn.score - turn.points)
    scored = f"Its {plural(size, 'block')} go, for {size} × {size} = {turn.points} points."
    gone = Grid(turn.removed, look, marked((dashes("removed"), turn.group)))
    yield frame("remove", *strayed("remove", turn.removed, before, turn.group) or (scored, gone))
    yield frame("fall", *strayed("gravity", turn.fallen, removed) or _fall(removed, turn.fallen))
    turned = "A quarter turn counter-clockwise: the top row becomes the left column."
    corner = Grid(turn.rotated, look, {(0, 0): [CORNER]})
    yield frame("rotate", *strayed("rotate", turn.rotated, fallen) or (turned, corner))
    yield frame(
        "fall again", *strayed("gravity", turn.board, rotated) or _fall(rotated, turn.board)
    )


def _choice(board: Board, group: Sequence[Cell]) -> tuple[str, Grid]:
    groups = rules.find_groups(board)
    rivals = [each for each in groups if len(each) == len(group)]
    largest = bool(groups) and max(map(len, groups)) == len(group)
    best = rules.best_group(board, rivals) if largest else []
    if not best or sorted(best) != sorted(group):
        caption = f"You take {plural(len(group), 'block')}, which is not the rule's choice."
        return caption, Grid(board, look, marked((CHOSEN, group)), spotlight=True)
    rivals.remove(best)
    others = {cell for rival in rivals for cell in rival} - set(best)
    marks = marked((RIVAL, others), (CHOSEN, best), (ANCHOR, [rules.anchor(board, best)]))
    return _reason(board, best, rivals, len(groups)), Grid(board, look, marks, spotlight=True)


def _reason(board: Board, best: Group, rivals: list[Group], count: int) -> str:
    size, rainbows, row, col = rules.rank(board, best)
    if count == 1:
        return f"There is only one group, of {size} blocks."
    if not rivals:
        return f"Of {count} groups, this one is the largest, with {size} blocks."
    _, rival_rainbows, rival_row, _ = max(rules.rank(board, rival) for rival in rivals)
    tie = f"{len(rivals) + 1} groups tie with {size} blocks"
    if rainbows != rival_rainbows:
        return f"{tie}. This one has the most rainbows: {rainbows}."
    if row != rival_row:
        return f"{tie}, and rainbows do not decide it. This anchor has the largest row: {row}."
    return f"{tie}; rainbows and rows do not decide it. This anchor has the largest column: {col}."


def _fall(before: Board, after: Array) -> tuple[str, Grid]:
    """One arrow for each stack that drops, from where its top block was to where it is."""
    marks: dict[Cell, list[Tile]] = {}
    count = 0
    for col, line in enumerate(zip(*before)):
        for read, write in grid.fall_steps(list(line), EMPTY, BLACK):
            if read != write and line[read] > BLACK:
                count += 1
                if read == 0 or line[read - 1] <= BLACK:
                    marks[read, col] = [arrow((read, col), (write, col), "a pile fell")]
    if not count:
        return "Nothing moves: every block already rests on something.", Grid(after, look)
    fell = "1 block drops" if count == 1 else f"{count} blocks drop"
    return f"{fell} into the gaps below. Black blocks never fall.", Grid(after, look, marks)
