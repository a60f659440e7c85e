"""The inside of each algorithm, as frames: one slider for each of lessons 1 to 6, in order."""

from collections import Counter, deque
from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

from gridlib import grid
from gridlib.formats.arrays import is_array, is_scalar
from gridlib.formats.boards import as_cell
from gridlib.formats.lines import plural
from gridlib.grid import Cell
from gridlib.shark import rules
from gridlib.shark.frames import ANCHOR, look
from gridlib.shark.rules import BLACK, EMPTY, RAINBOW, Board
from gridlib.shark.text import as_board
from gridlib.view.frame import Film, Frame, Grid, Table, Tile
from gridlib.view.marks import ALERT, NOTICE, arrow, badge, cross, dashes, flag, marked, plain, ring

WAYS = ("up", "right", "down", "left")


def neighbour_steps(board: Any) -> Film:
    """Each cell in turn, with its neighbours and what an unchecked index would read."""
    rows = as_board(board)
    return Film(
        "Every cell's neighbours",
        lambda: _neighbour_frames(rows),
        unit="row",
        poster=len(rows[0]) + 1,
    )


def _neighbour_frames(board: Board) -> Iterator[Frame]:
    height, width = len(board), len(board[0])
    for row in range(height):
        for col in range(width):
            lines, wrapped = [], []
            for way, (dr, dc) in zip(WAYS, grid.SIDES):
                r, c = row + dr, col + dc
                if grid.inside(board, r, c):
                    outcome = f"{board[r][c]}"
                elif min(r, c) < 0:
                    wrapped.append((r % height, c % width))
                    outcome = f"{board[r][c]}, from {wrapped[-1]}"
                else:
                    outcome = "IndexError"
                verdict = "yes" if grid.inside(board, r, c) else "no"
                lines.append((way, f"({r}, {c})", verdict, outcome))
            around = grid.neighbours(board, row, col)
            marks = marked(
                (dashes("neighbour", NOTICE), around),
                (ring("the cell"), [(row, col)]),
                (cross("read by mistake"), wrapped),
            )
            caption = f"({row}, {col}) has {plural(len(around), 'neighbour')}."
            if wrapped:
                caption += " An index of -1 raises no error: it reads from the far side."
            table = Table(("Side", "(r, c)", "Inside?", "board[r][c] gives"), lines)
            picture = Grid(board, look, marks, spotlight=True)
            yield Frame(caption, [picture, table], f"Neighbours: {len(around)}", row)


CURRENT, WAITING = ring("just taken"), dashes("waiting")
WATER = ("#cfe6ff", NOTICE)


def search_steps(board: Any, row: int, col: int, *, stack: bool = False) -> Film:
    """A search from one cell through its own value (and rainbows, if that value is a colour).

    stack=True takes the newest waiting cell instead of the oldest.
    """
    rows = as_board(board)
    frames = partial(_search_frames, rows, as_cell(rows, (row, col)), stack)
    return Film("A search with a stack" if stack else "A search", frames, unit="cell", poster=4)


def _slot(text: str) -> Tile:
    return plain(text) if text else Tile("hollow")


def is_maze(board: Board) -> bool:
    """Whether the board is only walls and one kind of block, so that distances may cover it."""
    return len({block for line in board for block in line if block >= RAINBOW}) <= 1


def distance_mark(shape: str, distance: int) -> Tile:
    """The shades alternate, so that the ripples show."""
    return Tile(shape, WATER[distance % 2], str(distance), "seen, with its distance")


def _search_frames(board: Board, start: Cell, stack: bool) -> Iterator[Frame]:
    block = board[start[0]][start[1]]
    allowed = (block, RAINBOW) if block > RAINBOW else (block,)
    steps = partial(grid.search_steps, board, start, allowed, deque.pop if stack else deque.popleft)
    name, end = ("stack", "top") if stack else ("queue", "front")
    shape = "pool" if is_maze(board) else "badge"
    height = len(board)
    columns = -(-max(1, *(len(queue) for _, queue, _ in steps())) // height)

    def frame(
        caption: str, turn: int, taken: list[Cell], waiting: Sequence[Cell], seen: dict[Cell, int]
    ) -> Frame:
        reached = [(distance_mark(shape, distance), [cell]) for cell, distance in seen.items()]
        marks = marked(*reached, (WAITING, waiting), (CURRENT, taken))
        order = waiting[::-1] if stack else waiting
        texts = [f"{r},{c}" for r, c in order] + [""] * (height * columns - len(order))
        distances = {
            (index % height, index // height): [badge(seen[cell], colour=WATER[seen[cell] % 2])]
            for index, cell in enumerate(order)
        }
        slots = [texts[row::height] for row in range(height)]
        panels = [
            Grid(board, look, marks, "Board"),
            Grid(slots, _slot, distances, f"The {name}, {end} first", numbered=False),
        ]
        return Frame(caption, panels, f"Waiting {len(waiting)} · Seen {len(seen)}", turn)

    seen = {start: 0}
    yield frame(f"Mark the start, {start}, as seen and put it in the {name}.", 0, [], [start], seen)
    for turn, (cell, queue, distance) in enumerate(steps(), 1):
        waiting = list(queue)
        new = [each for each in waiting if each not in seen]
        caption = f"Take {cell} from the {end} of the {name}. Its distance is {seen[cell]}."
        yield frame(caption, turn, [cell], waiting[: len(waiting) - len(new)], seen)
        seen = dict(distance)
        if new:
            subject = "It" if len(new) == 1 else "Each"
            caption = (
                f"{cell} has {plural(len(new), 'new neighbour')}. {subject} gets distance "
                f"{seen[new[0]]} and joins the {name}."
            )
        else:
            caption = f"Nothing new beside {cell}: each side is blocked or already seen."
        yield frame(caption, turn, [cell], waiting, seen)
    caption = (
        f"The {name} is empty, so the search is over. It reached {plural(len(seen), 'cell')}, "
        f"and the largest distance is {max(seen.values())}."
    )
    yield frame(caption, len(seen) + 1, [], [], seen)


TABLE_ROWS = 10


def scan_steps(board: Any) -> Film:
    """One search after another, in reading order, until every coloured block is claimed."""
    rows = as_board(board)
    return Film("The scan for groups", lambda: _scan_frames(rows), unit="search", poster=1)


def _scan_frames(board: Board) -> Iterator[Frame]:
    claimed: list[Cell] = []
    uses: Counter[Cell] = Counter()
    found: list[tuple[str, int, int, int]] = []

    def frame(caption: str, turn: int, cells: list[Cell], spotlight: bool = False) -> Frame:
        if spotlight:
            marks = marked((ring("this search"), cells))
        else:
            marks = marked((flag("✓", "claimed"), claimed), (dashes("next start", NOTICE), cells))
        for cell, count in uses.items():
            if not spotlight or cell in cells:
                marks[cell].append(badge(count, "groups that use this rainbow", NOTICE))
        table = Table(("Start", "Colour", "Size", "Rainbows"), found[-TABLE_ROWS:], "Groups")
        panels = (Grid(board, look, marks, "Board", spotlight), table)
        return Frame(caption, panels, f"Groups: {len(found)}", turn)

    yield frame("Read the board like a page, looking for a coloured block to start from.", 0, [])
    turn = 0
    for turn, cells in enumerate(rules.scan_steps(board), 1):
        row, col = start = cells[0]
        colour = board[row][col]
        caption = f"{start} is the next coloured block that nobody has claimed. Search from it."
        yield frame(caption, turn, [start])
        rainbows = [(r, c) for r, c in cells if board[r][c] == RAINBOW]
        reused = sum(cell in uses for cell in rainbows)
        claimed += [cell for cell in cells if cell not in rainbows]
        uses.update(rainbows)
        if len(cells) == 1:
            caption = f"The {colour} at {start} reaches nothing else. One block is not a group."
        else:
            found.append((str(start), colour, len(cells), len(rainbows)))
            caption = f"Colour {colour} reaches {len(cells)} cells: a group."
            if reused:
                caption += (
                    f" It takes in {plural(reused, 'rainbow')} that an earlier group has too."
                )
        yield frame(caption, turn, cells, spotlight=True)
    caption = f"Every coloured block is claimed. The board has {plural(len(found), 'group')}."
    yield frame(caption, turn + 1, [])


CRITERIA = ("size", "rainbow count", "anchor row", "anchor column")
RANKING_HEADER = ("Group", "Size", "Rainbows", "Row", "Column")


def ranking_steps(board: Any) -> Film:
    """Each group's key, then the contest: size, rainbows, anchor row, anchor column."""
    rows = as_board(board)
    return Film("The tie-break", lambda: _ranking_frames(rows), unit="rule")


def _group_name(index: int) -> str:
    return chr(ord("A") + index)


def _ranking_frames(board: Board) -> Iterator[Frame]:
    every = rules.find_groups(board)
    if not every:
        yield Frame("There is no group on this board, so nothing to rank.", [Grid(board, look)])
        return
    strongest = sorted(every, key=lambda group: rules.rank(board, group))[-TABLE_ROWS:]
    groups = [group for group in every if group in strongest]
    ranks = [rules.rank(board, group) for group in groups]
    lines = [(_group_name(index), *rank) for index, rank in enumerate(ranks)]
    title = "Ranking" if groups == every else f"The best {len(groups)} of {len(every)} groups"
    running = list(range(len(groups)))

    def frame(caption: str, turn: int, lit: list[int], column: int | None = None) -> Frame:
        marks = marked((ring("being compared"), {cell for each in lit for cell in groups[each]}))
        for each in lit:
            name = badge(_group_name(each), "group's name", NOTICE)
            marks[rules.anchor(board, groups[each])] += [ANCHOR, name]
        out = [each for each in range(len(groups)) if each not in running]
        introduced = lines if turn else lines[: lit[0] + 1]
        table = Table(
            RANKING_HEADER, introduced, title, lit[0] if len(lit) == 1 else None, column, out
        )
        panels = (Grid(board, look, marks, "Board", spotlight=True), table)
        return Frame(caption, panels, f"Groups left: {len(running)}", turn)

    for index, (size, rainbows, row, col) in enumerate(ranks):
        caption = (
            f"Group {_group_name(index)} has size {size}, including {plural(rainbows, 'rainbow')}."
        )
        yield frame(f"{caption} Its anchor is ({row}, {col}).", 0, [index])
    for key, name in enumerate(CRITERIA):
        if len(running) == 1:
            break
        yield frame(f"Compare the {name}, among those still in.", key + 1, running, key + 1)
        top = max(ranks[each][key] for each in running)
        losers = ", ".join(_group_name(each) for each in running if ranks[each][key] < top)
        running = [each for each in running if ranks[each][key] == top]
        verdict = f"Out: {losers}." if losers else "They all have it, so nobody drops out."
        yield frame(f"The largest {name} is {top}. {verdict}", key + 1, running, key + 1)
    winner = groups.index(rules.best_group(board, groups))
    yield frame(
        f"Group {_group_name(winner)} wins. Its four numbers are {ranks[winner]}.", 5, [winner]
    )


READ = flag("R", "read: the cell being looked at", NOTICE)
WRITE = badge("W", "write: where the next block lands", ALERT)


def fall_steps(board: Any) -> Film:
    """Both pointers in every column. A flat list is taken as one column, top first."""
    flat = (isinstance(board, list | tuple) or is_array(board)) and all(map(is_scalar, board))
    rows = as_board([[each] for each in board] if flat else board)
    return Film("Gravity", lambda: _fall_frames(rows), unit="column", poster=2)


def _fall_frames(board: Board) -> Iterator[Frame]:
    columns = [list(column) for column in zip(*board)]
    moved = 0
    for col, column in enumerate(columns):
        for read, write in grid.fall_steps(column, EMPTY, BLACK):
            at_read, at_write = [(read, col)], [(write, col)]
            marks = marked(
                (ring("", NOTICE), at_read),
                (dashes("", ALERT), at_write),
                (READ, at_read),
                (WRITE, at_write),
            )
            drops = column[read] > BLACK and read != write
            if drops:
                marks[read, col].append(arrow((read, col), (write, col)))
            for row in range(len(column)):
                marks.setdefault((row, col), [])  # keeps the whole column in the spotlight
            picture = Grid(list(zip(*columns)), look, marks, spotlight=True)
            caption = f"read = {read}, write = {write}. {_fall_action(column[read], read, write)}"
            yield Frame(caption, [picture], f"Blocks moved: {moved}", col)
            moved += drops
    caption = "Done. Each cell was read once, and no block moved more than once."
    settled = Grid(rules.gravity(board), look)
    yield Frame(caption, [settled], f"Blocks moved: {moved}", len(columns) - 1)


def _fall_action(block: int, read: int, write: int) -> str:
    if block == EMPTY:
        return "An empty cell: read moves on, and write waits for a block."
    if block == BLACK:
        return "A black block is a new floor: write jumps to just above it."
    name = f"The {block}" if block else "The rainbow"
    if read == write:
        return f"{name} is already where it belongs. Both pointers move up."
    return f"{name} drops from row {read} to row {write}. Then both pointers move up."


def rotation_steps(board: Any) -> Film:
    """A quarter turn counter-clockwise, one cell at a time."""
    rows = as_board(board)
    return Film("Rotation", lambda: _rotation_frames(rows), unit="row", poster=1)


def _look_or_blank(block: int | str) -> Tile:
    return Tile("hollow") if isinstance(block, str) else look(block)


def _rotation_frames(board: Board) -> Iterator[Frame]:
    height, width = len(board), len(board[0])
    old: grid.Board[Any] = board
    turned: grid.Board[Any] = [["."] * height for _ in range(width)]

    def frame(caption: str, turn: int, old_marks: Any, new_marks: Any) -> Frame:
        copied = sum(block != "." for line in turned for block in line)
        panels = [
            Grid(board, look, old_marks, "Old board"),
            Grid([line[:] for line in turned], _look_or_blank, new_marks, "New board"),
        ]
        return Frame(caption, panels, f"Copied {copied} of {height * width}", turn)

    yield frame("The new board starts blank. The old one is only read, never changed.", 0, {}, {})
    for cell, place in grid.rotation_steps(old, turned):
        row, col = cell
        before = marked((ring("this cell"), [cell]))
        if place != cell and height == width:  # only a square covers the same ground once turned
            before[cell].append(arrow(cell, place, "its path as the board turns"))
        same_row = [(width - 1 - c, row) for c in range(col)]
        after = marked((dashes("from the same old row", NOTICE), same_row), (ring(""), [place]))
        caption = (
            f"{cell} goes to {place}. It was {row} from the top and {width - 1 - col} from the "
            f"right; now it is {place[1]} from the left and {place[0]} from the top."
        )
        yield frame(caption, row, before, after)
