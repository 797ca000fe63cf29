"""Records the README's animation from the real game.

    pip install pyte pillow
    cargo build --release
    python3 docs/record_demo.py target/release/inarow docs/demo.gif

Needs a Unix system and the DejaVu Sans Mono font.
"""

import fcntl
import os
import pty
import re
import select
import struct
import subprocess
import sys
import tempfile
import termios
from pathlib import Path

import pyte
from PIL import Image, ImageDraw, ImageFont

COLUMNS, ROWS = 160, 52
CELL_WIDTH, CELL_HEIGHT = 7, 14
FONTS = {
    False: ImageFont.truetype("DejaVuSansMono.ttf", 12),
    True: ImageFont.truetype("DejaVuSansMono-Bold.ttf", 12),
}
UP, DOWN, END, ENTER, ESCAPE = "\x1b[A", "\x1b[B", "\x1b[F", "\r", "\x1b"
# Blocks and lines are drawn by hand, because a font leaves seams between cells.
BLOCKS = {"▀": (0, 7)} | {block: (14 * (7 - step) // 8, 14) for step, block in enumerate("▁▂▃▄▅▆▇█")}
ARMS = {
    "─": "lr", "│": "ud", "┼": "lrud", "├": "udr", "┤": "udl", "┬": "lrd", "┴": "lru",
    "┌": "rd", "┐": "ld", "└": "ru", "┘": "lu", "╭": "rd", "╮": "ld", "╰": "ru", "╯": "lu",
}  # fmt: skip
ARM_ENDS = {"l": (0, 7), "r": (6, 7), "u": (3, 0), "d": (3, 13)}
CONFIG = 'display.theme = "dark"\ndisplay.animations = false\nai.difficulty = "medium"\nai.think_ms = 300\n'


def paint(screen: pyte.Screen) -> Image.Image:
    image = Image.new("RGB", (COLUMNS * CELL_WIDTH, ROWS * CELL_HEIGHT))
    draw = ImageDraw.Draw(image)
    cells = [
        (column * CELL_WIDTH, row * CELL_HEIGHT, screen.buffer[row][column])
        for row in range(ROWS)
        for column in range(COLUMNS)
    ]
    for x, y, cell in cells:
        draw.rectangle((x, y, x + CELL_WIDTH - 1, y + CELL_HEIGHT - 1), f"#{cell.bg}")
    for x, y, cell in cells:
        ink = f"#{cell.fg}"
        if cell.data in BLOCKS:
            top, bottom = BLOCKS[cell.data]
            draw.rectangle((x, y + top, x + CELL_WIDTH - 1, y + bottom - 1), ink)
        elif cell.data in ARMS:
            for right, down in (ARM_ENDS[arm] for arm in ARMS[cell.data]):
                draw.line((x + 3, y + 7, x + right, y + down), ink)
        elif cell.data != " ":
            draw.text((x, y + 11), cell.data, ink, FONTS[cell.bold], anchor="ls")
    return image


class Recording:
    def __init__(self, program: Path, home: Path) -> None:
        (home / "config.toml").write_text(CONFIG)
        self.terminal, device = pty.openpty()
        fcntl.ioctl(device, termios.TIOCSWINSZ, struct.pack("HHHH", ROWS, COLUMNS, 0, 0))
        variables = {"HOME": str(home), "TERM": "xterm-256color", "COLORTERM": "truecolor", "LANG": "en_US.UTF-8"}
        self.game = subprocess.Popen([program, "--seed", "4"], cwd=home, env=variables, stdin=device, stdout=device)
        self.screen = pyte.Screen(COLUMNS, ROWS)
        self.stream = pyte.ByteStream(self.screen)
        self.frames: list[Image.Image] = []
        self.durations: list[int] = []

    def text(self) -> str:
        return "\n".join(self.screen.display)

    def press(self, keys: str, until: str = "") -> None:
        """Sends keys, and reads until the screen is still and matches `until`."""
        os.write(self.terminal, keys.encode())
        while select.select([self.terminal], [], [], 0.06 if re.search(until, self.text()) else 30)[0]:
            self.stream.feed(os.read(self.terminal, 1 << 16))
        if not re.search(until, self.text()):
            sys.exit(f"The screen never showed {until}:\n{self.text()}")

    def film(self, keys: str, milliseconds: int, until: str = "") -> None:
        self.press(keys, until)
        self.frames.append(paint(self.screen))
        self.durations.append(milliseconds)

    def follow_hints(self, most_moves: int) -> None:
        """Plays the coach's moves, which keeps the film a fair game whatever the engine does."""
        for _ in range(most_moves):
            self.press("t", "Hint: ")
            move = self.text().split("Hint: ")[1].split()[0]
            self.film(f":{move}{ENTER}", 300, "is thinking|Play again")
            self.film("", 450, "Your (turn|call)|Play again")
            if "Play again" in self.text():
                return


def main() -> None:
    program, output = (Path(argument).resolve() for argument in sys.argv[1:])
    with tempfile.TemporaryDirectory() as home:
        film = Recording(program, Path(home))
        film.press(DOWN + DOWN, "Five in a row")
        film.film("", 1400)
        film.film(ENTER, 500, "Your turn")
        film.follow_hints(30)
        film.film("", 1500)
        film.film("v", 2600, "Better was")
        film.press(ESCAPE, "Play again")
        # Bingo heads the menu at first. After that, Continue does.
        for game in (ENTER, DOWN + DOWN + ENTER):
            film.press(ESCAPE, "Resume")
            film.press(END + UP + ENTER, "Custom game")
            film.film(game, 500, "Your (turn|call)")
            film.follow_hints(3)
            film.film("", 900)
        film.press("q")
        film.game.wait()
    first, *rest = film.frames
    first.save(output, save_all=True, append_images=rest, duration=film.durations, loop=0, optimize=True)


if __name__ == "__main__":
    main()
