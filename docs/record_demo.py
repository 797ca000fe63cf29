"""Records the README's animation and photographs from the real game, in the kitty terminal.

    pip install pillow
    cargo build --release
    xvfb-run -s "-screen 0 1600x1200x24" python3 docs/record_demo.py target/release/inarow docs

Needs kitty, Xvfb and the DejaVu Sans Mono font.
"""

import base64
import json
import re
import socket
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from PIL import Image, ImageGrab

UP, DOWN, HOME, END, ENTER, ESCAPE = "\x1b[A", "\x1b[B", "\x1b[H", "\x1b[F", "\r", "\x1b"
CONFIG = """
display.theme = "dark"
ai.difficulty = "easy"
ai.think_ms = 300
coach.guide = false
bingo.lines = 3
"""
KITTY_OPTIONS = (
    "allow_remote_control=yes",
    "font_family=DejaVu Sans Mono",
    "initial_window_width=120c",
    "initial_window_height=40c",
    "remember_window_size=no",
    "update_check_interval=0",
)
REQUEST_START, REQUEST_END = "\x1bP@kitty-cmd", "\x1b\\"
PATIENCE_S = 30


class Recording:
    def __init__(self, program: Path, home: Path) -> None:
        (home / "config.toml").write_text(CONFIG)
        self.socket = home / "kitty"
        options = [f"--override={option}" for option in KITTY_OPTIONS]
        game = ["env", f"INAROW_DATA_DIR={home}", str(program), "--seed=4", "--language=en"]
        kitty = ["kitty", "--config=NONE", f"--listen-on=unix:{self.socket}", *options]
        self.kitty = subprocess.Popen([*kitty, *game], cwd=home)
        while not self.socket.exists() and self.kitty.poll() is None:
            time.sleep(0.1)
        self.frames: list[Image.Image] = []
        self.durations: list[int] = []

    def ask_kitty(self, command: str, **payload: str) -> str:
        """`kitty @` starts too slowly to catch an animation."""
        request = json.dumps({"cmd": command, "version": [0, 26, 0], "payload": payload})
        with socket.socket(socket.AF_UNIX) as connection:
            connection.connect(str(self.socket))
            connection.sendall(f"{REQUEST_START}{request}{REQUEST_END}".encode())
            if command == "send-text":
                return ""
            reply = b""
            while not reply.endswith(REQUEST_END.encode()) and (more := connection.recv(1 << 16)):
                reply += more
        return str(json.loads(reply[len(REQUEST_START) : -len(REQUEST_END)])["data"])

    def press(self, keys: str, until: str = "") -> str:
        """Sends keys, and gives the screen's text once it matches `until`."""
        self.ask_kitty("send-text", data=f"base64:{base64.b64encode(keys.encode()).decode()}")
        deadline = time.monotonic() + PATIENCE_S
        while not re.search(until, text := self.ask_kitty("get-text")):
            time.sleep(0.02)
            if time.monotonic() > deadline:
                sys.exit(f"The screen never showed {until}:\n{text}")
        return text

    def film(self, milliseconds: int) -> None:
        screen = ImageGrab.grab()
        self.frames.append(screen.crop(screen.getbbox()))
        self.durations.append(milliseconds)

    def film_still(self, milliseconds: int) -> None:
        time.sleep(0.3)
        self.film(milliseconds)

    def follow_hints(self, most_moves: int) -> None:
        """Plays the coach's moves, which keeps the film a fair game whatever the engine does."""
        for _ in range(most_moves):
            move = self.press("t", "Hint: ").split("Hint: ")[1].split()[0]
            self.press(f":{move}", "Type a")
            if "Main menu" in self.press(ENTER, r"(played|called) \w+\. Your|Main menu"):
                for _ in range(14):
                    self.film(110)
                    time.sleep(0.08)
                time.sleep(1)
                self.film(1800)
                return
            self.film_still(550)

    def to_the_menu(self) -> None:
        self.press(ESCAPE, "Resume")
        self.press(END + UP + ENTER, "My games")


def main() -> None:
    program, folder = (Path(argument).resolve() for argument in sys.argv[1:])
    with tempfile.TemporaryDirectory() as home:
        film = Recording(program, Path(home))
        film.press("", "My games")
        film.press(END + UP + UP + ENTER + ENTER + ENTER, "You are Black")
        film.film_still(1800)
        film.press(ESCAPE, "Resume")
        film.press(END + ENTER, "My games")
        film.press(HOME + DOWN + DOWN, "Five in a row wins")
        film.film_still(1400)
        film.press(ENTER, "Your turn")
        film.follow_hints(40)
        film.frames[-1].save(folder / "gomoku.png", optimize=True)
        film.press("v", "Better was|would have won")
        film.film_still(2400)
        film.press(ESCAPE, "Main menu")
        film.to_the_menu()
        # Bingo heads the menu.
        film.press(HOME + ENTER, "Your call")
        film.follow_hints(13)
        film.frames[-1].save(folder / "bingo.png", optimize=True)
        film.kitty.terminate()
        film.kitty.wait()
    first, *rest = (frame.quantize(dither=Image.Dither.NONE) for frame in film.frames)
    first.save(folder / "demo.gif", save_all=True, append_images=rest, duration=film.durations, loop=0, optimize=True)


if __name__ == "__main__":
    main()
