"""The model solutions. Each is the tests' reference, and its body goes into the source notebook.

So each stands alone, in plain Python, and takes the variant's rules as keyword arguments. None
may ever change what it returns: a stored course must grade the same in every later release.
"""

from gridlib.grid import Board, Cell

Steps = tuple[Cell, ...]
Keys = tuple[tuple[str, int], ...]  # what is compared: 1 if the larger wins, -1 if the smaller


def landings(board: Board[int], row: int, col: int, *, jumps: Steps) -> list[Cell]:
    cells = [(row + dr, col + dc) for dr, dc in jumps]
    inside = [(r, c) for r, c in cells if 0 <= r < len(board) and 0 <= c < len(board[0])]
    return [(r, c) for r, c in inside if board[r][c] != -1]


def linked_groups(board: Board[int], *, links: Steps, least: int) -> list[list[Cell]]:
    blocks = {(r, c): block for r, line in enumerate(board) for c, block in enumerate(line)}
    groups = []
    claimed = set()
    for start, colour in blocks.items():
        if colour > 0 and start not in claimed:
            group, seen = [start], {start}  # a new set each time, so rainbows can be shared
            for row, col in group:  # the list grows as it is read, which makes it a queue
                for cell in [(row + dr, col + dc) for dr, dc in links]:
                    if blocks.get(cell) in (colour, 0) and cell not in seen:
                        seen.add(cell)
                        group.append(cell)
            claimed.update(group)
            if len(group) >= least:
                groups.append(group)
    return groups


def chosen_group(board: Board[int], groups: list[list[Cell]], *, keys: Keys) -> list[Cell]:
    ranked = []
    for group in groups:
        row, col = min((r, c) for r, c in group if board[r][c] != 0)
        rainbows = sum(board[r][c] == 0 for r, c in group)
        facts = {"size": len(group), "rainbows": rainbows, "row": row, "column": col}
        ranked.append(([sign * facts[name] for name, sign in keys], group))
    return max(ranked)[1]


def winding_path(
    board: Board[int], start: Cell, goal: Cell, *, straight: int, turns: tuple[str, ...]
) -> int:
    # Where you can go depends on how you came, so a state is a cell, a heading and a run.
    queue = [(start, heading, 0, 0) for heading in [(-1, 0), (0, 1), (1, 0), (0, -1)]]
    seen = set()
    for (row, col), (dr, dc), run, steps in queue:
        if (row, col) == goal:
            return steps
        turned = {"left": (-dc, dr), "right": (dc, -dr)}
        choices = [((dr, dc), run + 1)] + [(turned[side], 1) for side in turns]
        for heading, length in choices:
            r, c = cell = row + heading[0], col + heading[1]
            free = 0 <= r < len(board) and 0 <= c < len(board[0]) and board[r][c] != -1
            if free and length <= straight and (cell, heading, length) not in seen:
                seen.add((cell, heading, length))
                queue.append((cell, heading, length, steps + 1))
    return -1


def slide(board: Board[int], *, wall: str, fixed: tuple[int, ...]) -> Board[int]:
    after = [line[:] for line in board]
    lanes = [[(r, c) for c in range(len(board[0]))] for r in range(len(board))]
    if wall in ("top", "bottom"):
        lanes = [list(lane) for lane in zip(*lanes)]
    for lane in lanes:
        if wall in ("right", "bottom"):
            lane.reverse()  # so that every lane starts at the wall
        write = 0
        for read, (row, col) in enumerate(lane):
            block = after[row][col]
            if block in fixed:
                write = read + 1
            elif block != -2:
                after[row][col] = -2
                after[lane[write][0]][lane[write][1]] = block
                write += 1
    return after


def twist(board: Board[int], *, quarters: tuple[int, ...]) -> Board[int]:
    last = len(board) - 1
    after = [line[:] for line in board]
    for row, line in enumerate(board):
        for col, block in enumerate(line):
            ring = min(row, col, last - row, last - col)
            r, c = row, col
            for _ in range(quarters[ring % len(quarters)]):
                r, c = last - c, r  # a quarter turn counter-clockwise
            after[r][c] = block
    return after


def drop_pieces(board: Board[int], *, step: Cell, any_colour: bool) -> Board[int]:
    cells = {(r, c): block for r, line in enumerate(board) for c, block in enumerate(line)}
    loose = {cell: block for cell, block in cells.items() if block >= 0}
    pieces = []  # found once, so that pieces which come to touch do not join
    while loose:
        start, colour = loose.popitem()
        piece, queue = {start: colour}, [start]
        for row, col in queue:
            for cell in [(row - 1, col), (row, col + 1), (row + 1, col), (row, col - 1)]:
                if cell in loose and (any_colour or loose[cell] == colour):
                    piece[cell] = loose.pop(cell)
                    queue.append(cell)
        pieces.append(piece)
    after = [[-1 if block == -1 else -2 for block in line] for line in board]
    free = {cell for cell, block in cells.items() if block != -1}
    dr, dc = step
    while pieces:
        held = [piece for piece in pieces if any((r + dr, c + dc) not in free for r, c in piece)]
        for piece in held:
            pieces.remove(piece)
            for (row, col), block in piece.items():
                after[row][col] = block
                free.remove((row, col))
        if not held:  # all move at once: two pieces that are hooked together cannot go one by one
            pieces = [{(r + dr, c + dc): each[r, c] for r, c in each} for each in pieces]
    return after


def game_score(board: Board[int], *, least: int, bonus: int, steps: tuple[str, ...]) -> int:
    size, score = len(board), 0
    while True:
        blocks = {(r, c): block for r, line in enumerate(board) for c, block in enumerate(line)}
        ranked = []
        claimed = set()
        for anchor, colour in blocks.items():  # in reading order, a group's anchor comes first
            if colour > 0 and anchor not in claimed:
                group, queue = {anchor}, [anchor]
                for row, col in queue:
                    for cell in [(row - 1, col), (row, col + 1), (row + 1, col), (row, col - 1)]:
                        if blocks.get(cell) in (colour, 0) and cell not in group:
                            group.add(cell)
                            queue.append(cell)
                claimed.update(group)
                if len(group) >= least:
                    ranked.append((len(group), [blocks[c] for c in group].count(0), anchor, group))
        if not ranked:
            return score
        count, rainbows, _, group = max(ranked)
        score += count**2 + bonus * rainbows
        board = [
            [-2 if (r, c) in group else blocks[r, c] for c in range(size)] for r in range(size)
        ]
        for step in steps:
            if step == "clockwise":
                board = [list(line) for line in zip(*board[::-1])]
            elif step == "counter-clockwise":
                board = [list(line) for line in zip(*board)][::-1]
            else:
                for col in range(size):
                    write = size - 1
                    for read in reversed(range(size)):
                        block = board[read][col]
                        if block == -1:
                            write = read - 1
                        elif block != -2:
                            board[read][col] = -2
                            board[write][col] = block
                            write -= 1


def captures(board: Board[str], row: int, col: int, player: str, *, rays: Steps) -> list[Cell]:
    size, flipped = len(board), []
    for dr, dc in rays:
        r, c, run = row + dr, col + dc, []
        while 0 <= r < size and 0 <= c < size and board[r][c] not in (".", player):
            run.append((r, c))
            r, c = r + dr, c + dc
        if 0 <= r < size and 0 <= c < size and board[r][c] == player:
            flipped += run
    return flipped


def best_move(board: Board[str], player: str, *, keys: Keys) -> Cell | None:
    def options(discs: dict[Cell, str], mover: str) -> dict[Cell, list[Cell]]:
        """Each legal move, with the discs that it flips."""
        found: dict[Cell, list[Cell]] = {}
        for row, col in [cell for cell, disc in discs.items() if disc == "."]:
            for dr, dc in [(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)]:
                r, c, run = row + dr, col + dc, []
                while discs.get((r, c), ".") not in (".", mover):
                    run.append((r, c))
                    r, c = r + dr, c + dc
                if run and discs.get((r, c)) == mover:
                    found.setdefault((row, col), []).extend(run)
        return found

    discs = {(r, c): disc for r, line in enumerate(board) for c, disc in enumerate(line)}
    ranked = []
    for move, flips in options(discs, player).items():
        after = discs | dict.fromkeys([move, *flips], player)
        replies = options(after, "W" if player == "B" else "B")
        facts = {"flips": len(flips), "replies": len(replies), "row": move[0], "column": move[1]}
        ranked.append(([sign * facts[name] for name, sign in keys], move))
    return max(ranked)[1] if ranked else None


def bent_flips(
    board: Board[str], row: int, col: int, player: str, *, side: str, bends: int
) -> list[Cell]:
    discs = {(r, c): disc for r, line in enumerate(board) for c, disc in enumerate(line)}
    flipped = set()  # two rays may cross, but a disc flips once
    for dr, dc in [(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)]:
        r, c, run, turned = row + dr, col + dc, [], 0
        while discs.get((r, c), ".") not in (".", player):
            run.append((r, c))
            while (r + dr, c + dc) not in discs and turned < bends:
                dr, dc = (dc, -dr) if side == "right" else (-dc, dr)
                turned += 1
            r, c = r + dr, c + dc
        if discs.get((r, c)) == player:
            flipped.update(run)
    return sorted(flipped)


def final_board(
    moves: list[Cell], *, least: int | None, rows: tuple[int, ...], cols: tuple[int, ...]
) -> Board[str]:
    def flips(row: int, col: int, mover: str) -> list[Cell]:
        flipped = []
        for dr, dc in [(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)]:
            r, c, run = row + dr, col + dc, []
            while discs.get((r, c)) == other[mover]:
                run.append((r, c))
                r, c = r + dr, c + dc
            if discs.get((r, c)) == mover:
                flipped += run
        return flipped

    discs = {(r, c): "." for r in range(6) for c in range(6)}
    discs |= {(2, 2): "W", (2, 3): "B", (3, 2): "B", (3, 3): "W"}
    other, player = {"B": "W", "W": "B"}, "B"
    for row, col in moves:
        if not flips(row, col, player):  # every logged move is legal, so this player has passed
            player = other[player]
        flipped = flips(row, col, player)
        discs |= dict.fromkeys([(row, col), *flipped], player)
        again = row in rows or col in cols or (least is not None and len(flipped) >= least)
        if not again:
            player = other[player]
    return [[discs[r, c] for c in range(6)] for r in range(6)]
