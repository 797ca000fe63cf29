"""Runs agents and simulators for inarow, one after another: python3 -c THIS.

Requests and replies are JSON lists, one a line. Whatever the guest module prints goes to stderr.

    ["begin", file, package, folder, seed]    ["ready", ""]
    ["call", function, arguments]             ["text", a str] or ["value", anything else]
    ["end"]                                   ["ended", the exit status]

A failure is ["error", what], ["input", where] or ["exit", where]. Paths are lists of bytes.

Python takes long to start, so this process stays, and forks for each "begin". It runs none of a guest's code itself,
and so no state passes from one guest to the next. Where there is no fork, it serves one guest and exits.
"""

from __future__ import annotations

import sys

# A stray random.py in the working folder must not replace the standard one.
sys.path[:] = [folder for folder in sys.path if folder]

import atexit
import contextlib
import functools
import gc
import importlib
import io
import json
import os
import random
import signal
import traceback
from importlib.machinery import ModuleSpec, SourceFileLoader
from importlib.util import find_spec
from pathlib import Path
from types import CodeType, ModuleType
from typing import NamedTuple, NoReturn

# The assignment's name for a student's folder.
PACKAGE = "stu"
# Imported once here, these cost a guest nothing.
OFTEN_IMPORTED = ["copy", "dataclasses", "math", "pickle", "string", "time"]
BUFFERED_FILES = {io.TextIOWrapper, io.BufferedWriter, io.BufferedRandom}
MOST_CACHED = 1000
LONGEST_ANSWER = 40_000
LONGEST_ERROR = 300

requests = os.fdopen(os.dup(0), encoding="utf-8")
replies = os.fdopen(os.dup(1), "w", encoding="utf-8", errors="replace")


def reply(kind: str, text: str = "") -> None:
    # The first newline closes any line that a killed guest left open.
    replies.write(f"\n{json.dumps([kind, text[:LONGEST_ANSWER]], ensure_ascii=False)}\n")
    replies.flush()


class Layout(NamedTuple):
    """Where a guest's file stands among Python's modules. Each step that a fork is spared makes a game quicker."""

    file: str
    name: str
    package_folder: str
    package: str
    # The assignment's name for that package, unless something in it has the name.
    alias: str
    search_path: list[str]


@functools.lru_cache(maxsize=MOST_CACHED)
def layout_of(file_bytes: bytes, package_bytes: bytes) -> Layout:
    file, folder = Path(os.fsdecode(file_bytes)), Path(os.fsdecode(package_bytes))
    is_free = folder.name.isidentifier() and folder.name not in sys.modules and not find_spec(folder.name)
    alias = "inarow_guest" if (folder / PACKAGE).is_dir() or (folder / f"{PACKAGE}.py").exists() else PACKAGE
    package = folder.name if is_free else alias
    name = ".".join([package, *file.parent.relative_to(folder).parts, file.stem.replace(".", "_")])
    search_path = [str(file.parent), *sys.path, str(folder.parent), str(file.parent.parent)]
    return Layout(str(file), name, str(folder), package, alias, search_path)


@functools.lru_cache(maxsize=MOST_CACHED)
def compiled(source: bytes, file: str) -> CodeType:
    return compile(source, file, "exec", dont_inherit=True)


def code_in(file: str) -> CodeType:
    with open(file, "rb") as source:
        return compiled(source.read(), file)


def warm_up(file: str) -> CodeType | None:
    """Does the slow part of loading ahead of the fork. What fails here fails again in the guest, which reports it."""
    try:
        code = code_in(file)
    except Exception:  # noqa: BLE001
        return None
    if "numpy" in code.co_names:
        with contextlib.suppress(Exception):
            importlib.import_module("numpy.random")
    return code


def load(layout: Layout, code: CodeType | None) -> ModuleType:
    """Imports the file as a module of its package, so that plain, package and relative imports all work."""
    sys.argv, sys.path = [layout.file], layout.search_path
    package = sys.modules[layout.package] = sys.modules[layout.alias] = ModuleType(layout.package)
    package.__spec__ = ModuleSpec(layout.package, None, is_package=True)
    package.__path__ = package.__spec__.submodule_search_locations = [layout.package_folder]
    init = f"{layout.package_folder}{os.sep}__init__.py"
    if os.access(init, os.F_OK):
        package.__file__, package.__package__ = init, layout.package
        exec(code_in(init), vars(package))  # noqa: S102 - running it is the point
    parent_name, _, stem = layout.name.rpartition(".")
    parent = sys.modules.get(parent_name) or importlib.import_module(parent_name)
    if stem == "__init__":
        return parent
    if layout.name not in sys.modules:
        module = sys.modules[layout.name] = ModuleType(layout.name)
        module.__spec__ = ModuleSpec(layout.name, SourceFileLoader(layout.name, layout.file), origin=layout.file)
        module.__file__, module.__package__ = layout.file, parent_name
        setattr(parent, stem, module)
        exec(code or code_in(layout.file), vars(module))  # noqa: S102
    return sys.modules[layout.name]


def call(module: ModuleType, name: str, arguments: list[str]) -> None:
    function = getattr(module, name, None)
    if not callable(function):
        raise TypeError(f"the file defines no function {name}")
    value = function(*arguments)
    if isinstance(value, (tuple, list)):
        reply("value", " ".join(map(str, value)))
    else:
        reply("text" if isinstance(value, str) else "value", str(value))


def report(error: BaseException, layout: Layout) -> None:
    frames = traceback.extract_tb(error.__traceback__)
    guests = [frame for frame in frames if frame.filename.startswith(layout.package_folder)]
    place = f"{Path(guests[-1].filename).name}, line {guests[-1].lineno}" if guests else Path(layout.file).name
    traceback.print_exception(type(error), error, error.__traceback__, limit=-depth_in_guest(frames))
    if isinstance(error, SystemExit):
        reply("exit", place)
    elif isinstance(error, EOFError) and "reading a line" in str(error):
        reply("input", place)
    else:
        what = f"{type(error).__name__}: {error}".removesuffix(": ")[:LONGEST_ERROR]
        reply("error", f"{what} ({place})" if guests else what)


def depth_in_guest(frames: traceback.StackSummary) -> int:
    """This script's own frames would only puzzle a student."""
    return sum(frame.filename != "<string>" for frame in frames)


def serve(layout: Layout, code: CodeType | None, folder: list[int] | None, seed: int) -> None:
    random.seed(seed)
    if "numpy.random" in sys.modules:
        sys.modules["numpy.random"].seed(seed % 2**32)
    module = None
    try:
        if folder:
            os.chdir(bytes(folder))
        module = load(layout, code)
        reply("ready")
    except BaseException as error:  # noqa: BLE001 - even exit() is the guest's fault, to be reported
        report(error, layout)
    for kind, *request in map(json.loads, requests):
        if kind == "end" or module is None:
            return
        try:
            call(module, *request)
        except BaseException as error:  # noqa: BLE001
            report(error, layout)


def leave(guests_modules: list[str]) -> NoReturn:
    """Ends the guest as a program ends, with its files written. Python's own way out takes longer than a whole game."""
    atexit._run_exitfuncs()
    # Since gc.freeze, these are only the guest's objects.
    for file in [thing for thing in gc.get_objects() if type(thing) in BUFFERED_FILES]:
        with contextlib.suppress(OSError, ValueError):
            file.flush()
    for name in guests_modules:
        del sys.modules[name]
    gc.collect()
    os._exit(0)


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
        layout = layout_of(bytes(file), bytes(package))
        code = warm_up(layout.file)
        hosts_modules = len(sys.modules)
        gc.freeze()
        guest = os.fork() if hasattr(os, "fork") else 0
        if not guest:
            signal.signal(signal.SIGTERM, signal.SIG_DFL)
            serve(layout, code, folder, seed)
            leave(list(sys.modules)[hosts_modules:])
        status = os.waitpid(guest, 0)[1]
        was_killed = os.WIFSIGNALED(status)
        reply("ended", f"signal: {os.WTERMSIG(status)}" if was_killed else f"exit status: {os.WEXITSTATUS(status)}")


main()
