"""Hints for the Shark exercises: a nudge first, and nearly the method last."""

HINTS = {
    "read_board": (
        "text.splitlines() gives the lines. The first one is not part of the board.",
        "line.split() gives a line's words, and int turns a word such as '-1' into a number.",
        "Make one list of numbers for each line after the first, and return the list of those.",
    ),
    "neighbours": (
        "Loop over the four steps (dr, dc), and add each to (row, col).",
        "Keep a cell only if its row and column are both on the board. Python will not complain "
        "about -1, so you must.",
        "Rows run from 0 to len(board) - 1, and columns from 0 to len(board[0]) - 1.",
    ),
    "touching": (
        "The test for being on the board is the same as in neighbours. Only the steps change.",
        "Let dr and dc each be -1, 0 or 1. That makes nine steps, and one of them goes nowhere.",
    ),
    "flood_fill": (
        "Note the start's value. Then keep a queue of cells to visit and a set of cells seen.",
        "Both begin with the start in them. Take a cell from the queue and look at its neighbours.",
        "A neighbour with the right value that is not yet seen goes into the set and the queue at "
        "the same moment. When the queue is empty, the set is the answer.",
    ),
    "shortest_path": (
        "It is the flood fill again, but each cell remembers how many steps away it is.",
        "A dictionary from cell to distance can double as the set of cells seen. The start is 0.",
        "A new cell is one further than the cell that you came from. Take cells from the front of "
        "the queue. If the goal never gets a distance, there is no path.",
    ),
    "knight_path": (
        "The search does not care what a step is. Only the list of steps changes.",
        "A knight goes two cells one way and one cell across: eight jumps. Only the cell where it "
        "lands matters.",
    ),
    "group_at": (
        "It is a flood fill that lets in two values instead of one.",
        "Note the start's colour before the loop, and compare every cell with that, not with the "
        "cell that you came from.",
    ),
    "find_groups": (
        "Scan the board, and start a search at each coloured block that is not yet in a group.",
        "You need two sets. One is new for each search. The other lasts for the whole scan, and "
        "only decides where a search may start.",
        "After a search, add its cells to the lasting set. Keep the group if it has two or more.",
    ),
    "shared_rainbows": (
        "Find all the groups first.",
        "Count how many groups each cell is in. Only a rainbow can be in more than one.",
    ),
    "anchor": (
        "Leave out the rainbows first.",
        "Python compares tuples item by item, so the smallest (row, col) is the one that you want.",
    ),
    "best_group": (
        "Write a function that turns one group into a tuple of the numbers that matter.",
        "List them in the order of the rule: size, rainbows, anchor row, anchor column.",
        "max(groups, key=...) returns the group whose tuple is largest.",
    ),
    "smallest_group": (
        "It is still one tuple for each group. Write the four keys in this rule's order.",
        "Some keys want the smallest and some the largest. A minus sign turns a key round.",
    ),
    "fall_column": (
        "Start at the bottom. read visits every cell; write is where the next block will land.",
        "An empty cell changes nothing. A black block is a new floor, so write moves to just "
        "above it.",
        "Any other block moves to write, and write goes up one. Blank the old cell before you "
        "fill the new one, because they may be the same cell.",
    ),
    "gravity": (
        "No block ever leaves its column, so deal with one column at a time.",
        "Copy a column into a list, let it fall, and write it back.",
        "Column c is [board[r][c] for r in range(len(board))].",
    ),
    "slide_left": (
        "Each row is on its own now, and its floor is the left wall.",
        "Run the two pointers from the left, or reverse the row, let it fall and reverse it again.",
    ),
    "rotate": (
        "Follow the corners. Where does the top right cell go? And the top left?",
        "The last column becomes the first row, and row r becomes column r.",
        "Write into a new board, whose rows are separate lists: (r, c) goes to (n - 1 - c, r).",
    ),
    "clockwise": (
        "A board of h rows and w columns becomes one of w rows and h columns.",
        "Column c becomes row c, and the first row becomes the last column.",
    ),
    "mirror": (
        "The top right and bottom left corners keep their places. The other two swap.",
        "The new row depends only on the old column, and the new column only on the old row. "
        "Both count from the far end.",
    ),
    "remove": (
        "Loop over the group's cells, rainbows and all.",
        "An empty cell is -2. Both 0 and -1 already mean a block.",
    ),
    "shark_score": (
        "You have written every step. Check each on its own, then call them from one loop.",
        "Stop when there is no group. A turn is: choose, score, remove, fall, rotate, fall.",
        "If a step returns a new board, keep it: board = gravity(board).",
    ),
}
