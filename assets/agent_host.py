"""Runs an agent for inarow: python3 -c THIS AGENT_FILE SEED.

Each request is a line with the board as a JSON string. Each reply is a line with a JSON pair:
"ready", "answer" or "error", then a text. Whatever the agent prints goes to stderr.
"""

import sys

# A stray random.py in the working folder must not replace the standard one.
sys.path[:] = [folder for folder in sys.path if folder]

import importlib.machinery
import importlib.util
import json
import os
import queue
import random
import signal
import threading
import traceback
from typing import Callable, TextIO

LONGEST_TEXT = 300


def load(path: str) -> Callable[[str], object]:
    sys.argv = [path]
    sys.path.insert(0, os.path.dirname(path))
    loader = importlib.machinery.SourceFileLoader("inarow_agent", path)
    module = importlib.util.module_from_spec(importlib.machinery.ModuleSpec(loader.name, loader, origin=path))
    module.__file__ = path
    sys.modules[loader.name] = module
    loader.exec_module(module)
    if not callable(getattr(module, "next_move", None)):
        raise TypeError("the file defines no next_move(board)")
    next_move: Callable[[str], object] = module.next_move
    return next_move


def describe(error: BaseException, path: str) -> str:
    frames = [frame for frame in traceback.extract_tb(error.__traceback__) if frame.filename == path]
    place = f" ({os.path.basename(path)}, line {frames[-1].lineno})" if frames else ""
    return f"{type(error).__name__}: {error}"[: LONGEST_TEXT - len(place)] + place


def listen(requests: TextIO, boards: "queue.Queue[str]") -> None:
    """Ends the agent and its children when inarow goes, even in the middle of a move."""
    for line in requests:
        boards.put(json.loads(line))
    if hasattr(os, "killpg") and os.getpgrp() == os.getpid():
        os.killpg(0, signal.SIGKILL)
    os._exit(0)


def main() -> None:
    path, seed = os.path.abspath(sys.argv[1]), int(sys.argv[2])
    requests = os.fdopen(os.dup(0), encoding="utf-8")
    replies = os.fdopen(os.dup(1), "w", encoding="utf-8", errors="replace")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)

    def reply(kind: str, text: str) -> None:
        print(json.dumps([kind, text[:LONGEST_TEXT]], ensure_ascii=False), file=replies, flush=True)

    boards: queue.Queue[str] = queue.Queue()
    threading.Thread(target=listen, args=(requests, boards), daemon=True).start()
    random.seed(seed)
    try:
        next_move = load(path)
        reply("ready", "")
        while True:
            move = next_move(boards.get())
            reply("answer", " ".join(map(str, move)) if isinstance(move, (tuple, list)) else str(move))
    except BaseException as error:  # noqa: BLE001 - even exit() is the agent's fault, to be reported
        traceback.print_exc()
        reply("error", describe(error, path))


main()
