"""A Tic-Tac-Toe agent that takes the first empty square."""


def next_move(board: str) -> str:
    square = board.split().index("-")
    return f"{square // 3 + 1} {square % 3 + 1}"
