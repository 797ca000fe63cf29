"""A Bingo agent that works on the row of its card with the most marks."""


def next_move(board: str) -> int:
    rows = [line.split() for line in board.splitlines()[1:6]]
    uncalled = [[int(cell) for cell in row if not cell.startswith("*")] for row in rows]
    return min(filter(None, uncalled), key=len)[0]
