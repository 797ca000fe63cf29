"""A Gomoku agent that takes the empty point nearest the centre."""


def next_move(board: str) -> str:
    header, *rows = board.splitlines()
    stones = {(r, c): stone for r, row in enumerate(rows) for c, stone in enumerate(row[2::2])}
    empty = [point for point, stone in stones.items() if stone == " "]
    colour = "W" if (len(stones) - len(empty)) % 2 else "B"
    r, c = min(empty, key=lambda p: abs(p[0] - len(rows) // 2) + abs(p[1] - len(header) // 4))
    return f"move {colour} {rows[r][0]} {header[2 + 2 * c]}"
