"""Runs agents and simulators for inarow, one after another: python3 -c THIS.

Requests and replies are JSON lists, one a line. Whatever the guest module prints goes to stderr.

    ["confine", rules]                        nothing; every later guest is held to the rules
    ["begin", file, package, folder, seed]    ["ready", ""], before any of the guest's code has run
    ["import"]                                ["ready", ""]
    ["call", function, arguments]             ["text", a str] or ["value", anything else]
    ["end"]                                   ["ended", the exit status]

A failure is ["error", what], ["input", where], ["exit", where] or ["encoding", file]. Paths are lists of bytes.
Before an answer may come ["printed", text], if the function returned None, and ["denied", "kind detail"], if the guest
tried something that its confinement forbids.

Python takes long to start, so this process stays, and forks for each "begin". It runs none of a guest's code itself,
and so no state passes from one guest to the next. Where there is no fork, it serves one guest and exits.
"""

from __future__ import annotations

import sys

# A stray random.py in the working folder must not replace the standard one.
sys.path[:] = [folder for folder in sys.path if folder]

import atexit
import contextlib
import errno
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
from types import CodeType, FrameType, ModuleType
from typing import Any, NamedTuple, NoReturn, TextIO

# The assignment's name for a student's folder.
PACKAGE = "stu"
# Imported once here, these cost a guest nothing.
OFTEN_IMPORTED = ["copy", "dataclasses", "math", "pickle", "string", "time"]
BUFFERED_FILES = {io.TextIOWrapper, io.BufferedWriter, io.BufferedRandom}
MOST_CACHED = 1000
LONGEST_ANSWER = 40_000
LONGEST_ERROR = 300

# Files that inarow inherited are not the guest's to use.
os.closerange(3, 4096)
requests = os.fdopen(os.dup(0), encoding="utf-8")
replies = os.fdopen(os.dup(1), "w", encoding="utf-8", errors="replace")


def reply(kind: str, text: str = "") -> None:
    # The first newline closes any line that a killed guest left open.
    replies.write(f"\n{json.dumps([kind, text[:LONGEST_ANSWER]], ensure_ascii=False)}\n")
    replies.flush()


class Tee:
    """Passes on what a guest prints, and remembers the start of it."""

    def __init__(self, stream: TextIO) -> None:
        self.stream = stream
        self.text = ""

    def write(self, text: str) -> int:
        if len(self.text) < LONGEST_ANSWER:
            self.text += text
        return self.stream.write(text)

    def __getattr__(self, name: str) -> Any:
        return getattr(self.stream, name)


printed = Tee(sys.stdout)


class Confinement:
    """Limits a guest. The kernel enforces all of it; the hooks only explain to a student what was refused."""

    STARTS_PROGRAM = ("os.exec", "os.fork", "os.forkpty", "os.posix_spawn", "os.spawn", "os.system", "subprocess.Popen")
    WRITES = ("os.chmod", "os.chown", "os.mkdir", "os.remove", "os.rename", "os.rmdir", "os.truncate", "os.utime")
    MOST_DENIALS = 8

    def __init__(self, rules: dict[str, Any]) -> None:
        import resource

        self.resource = resource
        self.limits: dict[str, int] = rules["limits"]
        self.own, self.readable = (
            tuple(os.path.join(os.fsdecode(bytes(path)), "") for path in rules[kind]) for kind in ("own", "readable")
        )
        self.told: set[str] = set()
        self.filters = [bytes(program) for program in rules["filters"]]
        if self.filters:
            import ctypes

            class Program(ctypes.Structure):
                _fields_ = (("length", ctypes.c_ushort), ("instructions", ctypes.c_char_p))

            self.prctl = ctypes.CDLL(None).prctl
            self.prctl.argtypes = (ctypes.c_int, ctypes.c_ulong, ctypes.c_void_p)
            self.programs = [ctypes.pointer(Program(len(program) // 8, program)) for program in self.filters]

    def enter(self) -> None:
        """Runs in the guest's process, before any of its code. The host itself has to stay able to fork."""
        set_seccomp, filter_mode = 22, 2
        for name, wanted in self.limits.items():
            kind = getattr(self.resource, name)
            hard = self.resource.getrlimit(kind)[1]
            limit = wanted if hard == self.resource.RLIM_INFINITY else min(wanted, hard)
            self.resource.setrlimit(kind, (limit, limit))
        for program in self.programs if self.filters else []:
            if self.prctl(set_seccomp, filter_mode, program) != 0:
                raise OSError("the kernel refused the seccomp filter")
        signal.signal(signal.SIGXFSZ, lambda *_: self.deny("disk"))
        sys.addaudithook(self.audit)
        self.watch_environment()

    def deny(self, kind: str, detail: str = "") -> None:
        denial = f"{kind} {detail[:LONGEST_ERROR]}"
        if denial not in self.told and len(self.told) < self.MOST_DENIALS:
            self.told.add(denial)
            reply("denied", denial)

    def audit(self, event: str, arguments: tuple[Any, ...]) -> None:
        if event == "open":
            self.check_path(arguments[0], writes=bool(arguments[2] & (os.O_WRONLY | os.O_RDWR)))
        elif event in ("os.listdir", "os.scandir") and "importlib" not in sys._getframe(1).f_code.co_filename:
            self.check_path(arguments[0], writes=False)
        elif event in self.WRITES:
            for path in arguments[: 2 if event == "os.rename" else 1]:
                self.check_path(path, writes=True)
        elif event in self.STARTS_PROGRAM or event in ("os.kill", "os.killpg"):
            self.deny("process")
        elif event in ("socket.getaddrinfo", "socket.gethostbyname") or (event == "socket.__new__" and arguments[1] > 1):
            self.deny("network")

    def check_path(self, path: object, writes: bool) -> None:
        if isinstance(path, (str, bytes, os.PathLike)):
            whole = os.path.join(os.path.abspath(os.fsdecode(path)), "")
            if not whole.startswith((*self.own, os.devnull) if writes else (*self.own, *self.readable)):
                self.deny("write" if writes else "read", os.fsdecode(path))
            elif self.is_only_in_copy(os.fsdecode(path).partition(os.sep)[0]):
                self.deny("relative", os.fsdecode(path))

    def is_only_in_copy(self, name: str) -> bool:
        """Whether the student handed in something of this name, and the working folder lacks it."""
        places = (f"{self.own[0]}{name}", f"{self.own[0]}{PACKAGE}{os.sep}{name}")
        return bool(name) and not os.path.exists(name) and any(map(os.path.exists, places))

    def watch_environment(self) -> None:
        environ: Any = type(os.environ)
        look_up = environ.__getitem__

        def watched(variables: object, name: str) -> Any:
            try:
                return look_up(variables, name)
            except KeyError:
                caller: FrameType | None = sys._getframe(1)
                while caller and caller.f_globals.get("__name__") in ("os", "collections.abc"):
                    caller = caller.f_back
                if caller and caller.f_code.co_filename.startswith(self.own):
                    self.deny("environment", str(name))
                raise

        environ.__getitem__ = watched

    def explain(self, error: BaseException) -> None:
        if isinstance(error, MemoryError) or getattr(error, "errno", None) == errno.ENOMEM:
            self.deny("memory")
        elif getattr(error, "errno", None) == errno.EFBIG:
            self.deny("disk")
        elif "can't start new thread" in str(error):
            self.deny("memory")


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
    printed.text = ""
    value = function(*arguments)
    if value is None and printed.text:
        reply("printed", printed.text)
    if isinstance(value, (tuple, list)):
        reply("value", " ".join(map(str, value)))
    else:
        reply("text" if isinstance(value, str) else "value", str(value))


def file_in_another_encoding(error: BaseException, layout: Layout) -> str | None:
    """The name of the source file behind `error`, if Python refused it for not being UTF-8."""
    if isinstance(error, (SyntaxError, ValueError)) and any(word in str(error) for word in ("utf-8", "UTF-8", "null")):
        file = Path(getattr(error, "filename", None) or layout.file)
        try:
            file.read_bytes().decode("utf-8")
        except UnicodeDecodeError:
            return file.name
        except OSError:
            pass
    return None


def report(error: BaseException, layout: Layout, confinement: Confinement | None) -> None:
    if confinement:
        # What the guest's frames hold may be all the memory that there is.
        traceback.clear_frames(error.__traceback__)
        confinement.explain(error)
    frames = traceback.extract_tb(error.__traceback__)
    guests = [frame for frame in frames if frame.filename.startswith(layout.package_folder)]
    place = f"{Path(guests[-1].filename).name}, line {guests[-1].lineno}" if guests else Path(layout.file).name
    traceback.print_exception(type(error), error, error.__traceback__, limit=-depth_in_guest(frames))
    if isinstance(error, SystemExit):
        reply("exit", place)
    elif isinstance(error, EOFError) and "reading a line" in str(error):
        reply("input", place)
    elif file := file_in_another_encoding(error, layout):
        reply("encoding", file)
    else:
        what = f"{type(error).__name__}: {error}".removesuffix(": ")[:LONGEST_ERROR]
        reply("error", f"{what} ({place})" if guests else what)


def depth_in_guest(frames: traceback.StackSummary) -> int:
    """This script's own frames would only puzzle a student."""
    return sum(frame.filename != "<string>" for frame in frames)


def serve(
    layout: Layout, code: CodeType | None, folder: list[int] | None, seed: int, confinement: Confinement | None
) -> None:
    random.seed(seed)
    if "numpy.random" in sys.modules:
        sys.modules["numpy.random"].seed(seed % 2**32)
    module = None
    reply("ready")
    for kind, *request in map(json.loads, requests):
        try:
            if kind == "import":
                if folder:
                    os.chdir(bytes(folder))
                if confinement:
                    confinement.enter()
                module = load(layout, code)
                reply("ready")
            elif kind == "call" and module is not None:
                call(module, *request)
            else:
                return
        except BaseException as error:  # noqa: BLE001 - even exit() is the guest's fault, to be reported
            report(error, layout, confinement)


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
    sys.stdout = printed
    for name in OFTEN_IMPORTED:
        importlib.import_module(name)
    # inarow ends a guest, and whatever that started, by sending this to all of us.
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    confinement = None
    for kind, *request in map(json.loads, requests):
        if kind == "confine":
            confinement = Confinement(*request)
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
            serve(layout, code, folder, seed, confinement)
            leave(list(sys.modules)[hosts_modules:])
        status = os.waitpid(guest, 0)[1]
        was_killed = os.WIFSIGNALED(status)
        reply("ended", f"signal: {os.WTERMSIG(status)}" if was_killed else f"exit status: {os.WEXITSTATUS(status)}")


main()
