"""Model solutions to the Othello exercises, on plain lists, as a learner would write them.

They share nothing with the rules, so the tests use them as a second opinion.
"""

Cell = tuple[int, int]
Board = list[list[str]]

OPPONENT = {"B": "W", "W": "B"}
DIRECTIONS = [(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)]


def ray(board: Board, row: int, col: int, player: str, dr: int, dc: int) -> list[Cell]:
    n = len(board)
    run = []
    r, c = row + dr, col + dc
    while 0 <= r < n and 0 <= c < n and board[r][c] == OPPONENT[player]:
        run.append((r, c))
        r, c = r + dr, c + dc
    if 0 <= r < n and 0 <= c < n and board[r][c] == player:
        return run
    return []  # the run ended at an empty cell or the edge


def flips(board: Board, row: int, col: int, player: str) -> list[Cell]:
    cells = []
    for dr, dc in DIRECTIONS:
        cells += ray(board, row, col, player, dr, dc)
    return cells


def legal_moves(board: Board, player: str) -> list[Cell]:
    moves = []
    for row in range(len(board)):
        for col in range(len(board)):
            if board[row][col] == "." and flips(board, row, col, player):
                moves.append((row, col))
    return moves


def read_moves(text: str) -> list[Cell]:
    moves = []
    for line in text.splitlines()[1:]:
        row, col = line.split()
        moves.append((int(row) - 1, int(col) - 1))  # the judge counts from 1
    return moves


def next_player(board: Board, player: str) -> str | None:
    if legal_moves(board, OPPONENT[player]):
        return OPPONENT[player]
    if legal_moves(board, player):
        return player  # the opponent passes
    return None


def winner(board: Board) -> str:
    black, white = 0, 0
    for line in board:
        black += line.count("B")
        white += line.count("W")
    if black == white:
        return "Draw"
    return "Black" if black > white else "White"


def othello_game(moves: list[Cell]) -> Board:
    board = [["."] * 6 for _ in range(6)]
    board[2][2] = board[3][3] = "W"
    board[2][3] = board[3][2] = "B"
    player = "B"
    for row, col in moves:
        if not legal_moves(board, player):  # a pass is never written down
            player = OPPONENT[player]
        for r, c in flips(board, row, col, player):
            board[r][c] = player
        board[row][col] = player
        player = OPPONENT[player]
    return board
