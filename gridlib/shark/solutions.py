"""Model solutions to the Shark exercises, on plain lists, as a learner would write them.

They share nothing with the rules, so the tests use them as a second opinion.
"""

from collections import deque

Cell = tuple[int, int]
Board = list[list[int]]
Group = list[Cell]

EMPTY, BLACK, RAINBOW = -2, -1, 0
SIDES = [(-1, 0), (0, 1), (1, 0), (0, -1)]
JUMPS = [(-2, -1), (-2, 1), (-1, -2), (-1, 2), (1, -2), (1, 2), (2, -1), (2, 1)]


def read_board(text: str) -> Board:
    board = []
    for line in text.splitlines()[1:]:
        board.append([int(word) for word in line.split()])
    return board


def neighbours(board: Board, row: int, col: int) -> list[Cell]:
    cells = []
    for dr, dc in SIDES:
        r, c = row + dr, col + dc
        if 0 <= r < len(board) and 0 <= c < len(board[0]):
            cells.append((r, c))
    return cells


def touching(board: Board, row: int, col: int) -> list[Cell]:
    cells = []
    for r in (row - 1, row, row + 1):
        for c in (col - 1, col, col + 1):
            if (r, c) != (row, col) and 0 <= r < len(board) and 0 <= c < len(board[0]):
                cells.append((r, c))
    return cells


def flood_fill(board: Board, row: int, col: int) -> list[Cell]:
    value = board[row][col]
    seen = {(row, col)}
    queue = deque([(row, col)])
    while queue:
        row, col = queue.popleft()
        for r, c in neighbours(board, row, col):
            if board[r][c] == value and (r, c) not in seen:
                seen.add((r, c))  # on entry, so that no cell is queued twice
                queue.append((r, c))
    return list(seen)


def shortest_path(board: Board, start: Cell, goal: Cell) -> int:
    distance = {start: 0}  # doubles as the set of cells seen
    queue = deque([start])
    while queue:
        row, col = queue.popleft()
        for r, c in neighbours(board, row, col):
            if board[r][c] != BLACK and (r, c) not in distance:
                distance[(r, c)] = distance[(row, col)] + 1
                queue.append((r, c))
    if goal in distance:
        return distance[goal]
    return -1


def knight_path(board: Board, start: Cell, goal: Cell) -> int:
    distance = {start: 0}
    queue = deque([start])
    while queue:
        row, col = queue.popleft()
        for dr, dc in JUMPS:
            r, c = row + dr, col + dc
            on_board = 0 <= r < len(board) and 0 <= c < len(board[0])
            if on_board and board[r][c] != BLACK and (r, c) not in distance:
                distance[(r, c)] = distance[(row, col)] + 1
                queue.append((r, c))
    if goal in distance:
        return distance[goal]
    return -1


def reach(board: Board, start: Cell, allowed: list[int], seen: set[Cell]) -> list[Cell]:
    cells = []
    seen.add(start)
    queue = deque([start])
    while queue:
        row, col = queue.popleft()
        cells.append((row, col))
        for r, c in neighbours(board, row, col):
            if board[r][c] in allowed and (r, c) not in seen:
                seen.add((r, c))
                queue.append((r, c))
    return cells


def group_at(board: Board, row: int, col: int) -> Group:
    colour = board[row][col]
    # A new seen set for every search, so the next colour can use the same rainbows.
    return reach(board, (row, col), [colour, RAINBOW], set())


def find_groups(board: Board) -> list[Group]:
    groups = []
    claimed: set[Cell] = set()  # stops a second start in the same group, and nothing else
    for row in range(len(board)):
        for col in range(len(board[0])):
            if board[row][col] > RAINBOW and (row, col) not in claimed:
                group = group_at(board, row, col)
                claimed.update(group)
                if len(group) >= 2:
                    groups.append(group)
    return groups


def shared_rainbows(board: Board) -> list[Cell]:
    seen, shared = set(), set()
    for group in find_groups(board):
        for cell in group:
            if cell in seen:  # only a rainbow can be in two groups
                shared.add(cell)
            seen.add(cell)
    return list(shared)


def anchor(board: Board, group: Group) -> Cell:
    coloured = []
    for row, col in group:
        if board[row][col] != RAINBOW:
            coloured.append((row, col))
    return min(coloured)


def count_rainbows(board: Board, group: Group) -> int:
    count = 0
    for row, col in group:
        if board[row][col] == RAINBOW:
            count += 1
    return count


def best_group(board: Board, groups: list[Group]) -> Group:
    def rank(group: Group) -> tuple[int, int, int, int]:
        row, col = anchor(board, group)
        return len(group), count_rainbows(board, group), row, col

    return max(groups, key=rank)


def smallest_group(board: Board, groups: list[Group]) -> Group:
    def rank(group: Group) -> tuple[int, int, int, int]:
        row, col = anchor(board, group)
        return len(group), -count_rainbows(board, group), col, -row  # a minus makes larger win

    return min(groups, key=rank)


def fall_column(column: list[int]) -> list[int]:
    column = list(column)
    write = len(column) - 1  # everything below write is settled
    for read in reversed(range(len(column))):
        block = column[read]
        if block == BLACK:
            write = read - 1
        elif block != EMPTY:
            column[read] = EMPTY  # blank first: read and write may be the same cell
            column[write] = block
            write -= 1
    return column


def gravity(board: Board) -> Board:
    board = [line[:] for line in board]
    for col in range(len(board[0])):
        column = fall_column([line[col] for line in board])  # gather it, and let it fall
        for row in range(len(board)):
            board[row][col] = column[row]  # put it back
    return board


def slide_left(board: Board) -> Board:
    # Read backwards, a row is a column whose floor is the left wall.
    return [fall_column(row[::-1])[::-1] for row in board]


def rotate(board: Board) -> Board:
    n = len(board)
    turned = [[EMPTY] * n for _ in range(n)]
    for r in range(n):
        for c in range(n):
            turned[n - 1 - c][r] = board[r][c]
    return turned


def clockwise(board: Board) -> Board:
    height, width = len(board), len(board[0])
    turned = [[EMPTY] * height for _ in range(width)]
    for r in range(height):
        for c in range(width):
            turned[c][height - 1 - r] = board[r][c]
    return turned


def mirror(board: Board) -> Board:
    height, width = len(board), len(board[0])
    mirrored = [[EMPTY] * height for _ in range(width)]
    for r in range(height):
        for c in range(width):
            mirrored[width - 1 - c][height - 1 - r] = board[r][c]
    return mirrored


def remove(board: Board, group: Group) -> Board:
    board = [line[:] for line in board]
    for row, col in group:
        board[row][col] = EMPTY
    return board


def shark_score(board: Board) -> int:
    score = 0
    groups = find_groups(board)
    while groups:
        group = best_group(board, groups)
        score += len(group) ** 2
        board = remove(board, group)
        board = gravity(board)
        board = rotate(board)
        board = gravity(board)
        groups = find_groups(board)
    return score
