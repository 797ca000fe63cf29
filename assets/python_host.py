"""Runs agents and simulators for inarow, one after another: python3 -c THIS.

Requests and replies are JSON lists, one a line. Whatever the guest module prints goes to stderr.

    ["begin", file, package, folder, seed]    ["ready", ""]
    ["call", function, arguments]             ["text", a str] or ["value", anything else]
    ["end"]                                   ["ended", the exit status]

A failure is ["error", what], ["input", where] or ["exit", where]. Paths are lists of bytes.

Python takes long to start, so this process stays, and forks for each "begin". It runs none of a guest's code itself,
and so no state passes from one guest to the next. Where there is no fork, it serves one guest and exits.
"""

import sys

# A stray random.py in the working folder must not replace the standard one.
sys.path[:] = [folder for folder in sys.path if folder]

import contextlib
import functools
import gc
import importlib
import importlib.machinery
import importlib.util
import json
import os
import random
import signal
import traceback
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any, Optional

# The assignment's name for a student's folder.
PACKAGE = "stu"
# Imported once here, these cost a guest nothing.
OFTEN_IMPORTED = "__future__ copy dataclasses enum math pickle string time typing".split()
LONGEST_ANSWER = 40_000
LONGEST_ERROR = 300

requests = os.fdopen(os.dup(0), encoding="utf-8")
replies = os.fdopen(os.dup(1), "w", encoding="utf-8", errors="replace")


def reply(kind: str, text: str = "") -> None:
    # The first newline closes any line that a killed guest left open.
    replies.write(f"\n{json.dumps([kind, text[:LONGEST_ANSWER]], ensure_ascii=False)}\n")
    replies.flush()


@functools.lru_cache(maxsize=256)
def compiled(source: bytes, file: Path) -> CodeType:
    return compile(source, file, "exec", dont_inherit=True)


def warm_up(file: Path) -> None:
    """Does the slow part of loading ahead of the fork. What fails here fails again in the guest, which reports it."""
    with contextlib.suppress(Exception):
        source = file.read_bytes()
        compiled(source, file)
        if b"numpy" in source:
            importlib.import_module("numpy.random")
    gc.freeze()


def import_package(folder: Path) -> str:
    """Makes a package of the folder, and returns its name. It also answers to the assignment's name."""
    own = folder.name
    is_free = own.isidentifier() and own not in sys.modules and not importlib.util.find_spec(own)
    holds_package = (folder / PACKAGE).is_dir() or (folder / f"{PACKAGE}.py").exists()
    alias = "inarow_guest" if holds_package else PACKAGE
    name = own if is_free else alias
    init = folder / "__init__.py"
    spec = importlib.machinery.ModuleSpec(name, None, is_package=True)
    spec.submodule_search_locations = [str(folder)]
    package = sys.modules[name] = sys.modules[alias] = importlib.util.module_from_spec(spec)
    if init.is_file():
        run(init, package)
    return name


def run(file: Path, module: ModuleType) -> None:
    module.__file__ = str(file)
    exec(compiled(file.read_bytes(), file), vars(module))  # noqa: S102 - running it is the point


def load(file: Path, package: Path) -> ModuleType:
    """Imports the file as a module of that package, so that plain, package and relative imports all work."""
    sys.argv = [str(file)]
    sys.path[:] = [str(file.parent), *sys.path, str(package.parent), str(file.parent.parent)]
    parent = importlib.import_module(".".join([import_package(package), *file.parent.relative_to(package).parts]))
    stem = file.stem.replace(".", "_")
    name = f"{parent.__name__}.{stem}"
    if name not in sys.modules:
        loader = importlib.machinery.SourceFileLoader(name, str(file))
        sys.modules[name] = importlib.util.module_from_spec(importlib.machinery.ModuleSpec(name, loader))
        setattr(parent, stem, sys.modules[name])
        run(file, sys.modules[name])
    return sys.modules[name]


def call(module: ModuleType, name: str, arguments: "list[str]") -> None:
    function = getattr(module, name, None)
    if not callable(function):
        raise TypeError(f"the file defines no function {name}")
    value = function(*arguments)
    if isinstance(value, (tuple, list)):
        reply("value", " ".join(map(str, value)))
    else:
        reply("text" if isinstance(value, str) else "value", str(value))


def report(error: BaseException, file: Path, package: Path) -> None:
    frames = traceback.extract_tb(error.__traceback__)
    guests = [frame for frame in frames if package in Path(frame.filename).parents]
    place = f"{Path(guests[-1].filename).name}, line {guests[-1].lineno}" if guests else file.name
    traceback.print_exception(type(error), error, error.__traceback__, limit=-depth_in_guest(frames))
    if isinstance(error, SystemExit):
        reply("exit", place)
    elif isinstance(error, EOFError) and "reading a line" in str(error):
        reply("input", place)
    else:
        what = f"{type(error).__name__}: {error}"[:LONGEST_ERROR]
        reply("error", f"{what} ({place})" if guests else what)


def depth_in_guest(frames: traceback.StackSummary) -> int:
    """This script's own frames would only puzzle a student."""
    return sum(frame.filename != "<string>" for frame in frames)


def serve(file: Path, package: Path, folder: Optional[Path], seed: int) -> None:
    random.seed(seed)
    if "numpy.random" in sys.modules:
        sys.modules["numpy.random"].seed(seed % 2**32)
    module = None
    try:
        if folder:
            os.chdir(folder)
        module = load(file, package)
        reply("ready")
    except BaseException as error:  # noqa: BLE001 - even exit() is the guest's fault, to be reported
        report(error, file, package)
    for kind, *request in map(json.loads, requests):
        if kind == "end" or module is None:
            return
        try:
            call(module, *request)
        except BaseException as error:  # noqa: BLE001
            report(error, file, package)


def path_of(spelling: Any) -> Path:
    return Path(os.fsdecode(bytes(spelling)))


def main() -> None:
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    for name in OFTEN_IMPORTED:
        importlib.import_module(name)
    # inarow ends a guest, and whatever that started, by sending this to all of us.
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    for kind, *request in map(json.loads, requests):
        # Anything else was meant for a guest that has died.
        if kind != "begin":
            continue
        file, package, folder, seed = request
        warm_up(path_of(file))
        guest = os.fork() if hasattr(os, "fork") else 0
        if not guest:
            signal.signal(signal.SIGTERM, signal.SIG_DFL)
            # Returning ends the guest as any program ends, so that its files are flushed.
            return serve(path_of(file), path_of(package), folder and path_of(folder), seed)
        status = os.waitpid(guest, 0)[1]
        was_killed = os.WIFSIGNALED(status)
        reply("ended", f"signal: {os.WTERMSIG(status)}" if was_killed else f"exit status: {os.WEXITSTATUS(status)}")


main()
