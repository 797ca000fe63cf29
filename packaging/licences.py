"""The licences of everything that is compiled into the program, as one text."""

from __future__ import annotations

import re
from pathlib import Path

from project import Package, compiled_in

LICENCE_FILE = re.compile(r"((un)?licen[cs]e|copying|copyright|notice)(?!.*\.rs$)", re.IGNORECASE)
RULE = "\n" + "=" * 80 + "\n"
INTRODUCTION = """\
inarow contains Rust's standard library, which is copyright The Rust Project Contributors under MIT OR Apache-2.0,
and the crates below. The crate `dejavu` holds the font DejaVu Sans. The texts of the licences follow the list.
"""


def licence_texts(crate: Package) -> list[str]:
    """Inner folders are searched too, since fonts and C code keep their own licences there."""
    files = sorted(Path(crate["manifest_path"]).parent.rglob("*"))
    found = [file for file in files if LICENCE_FILE.match(file.name) and file.is_file()]
    return [file.read_text(encoding="utf-8", errors="replace").strip() for file in found]


def notice(target: str) -> str:
    lines = []
    users: dict[str, list[str]] = {}
    for crate in compiled_in(target):
        name, texts = f"{crate['name']} {crate['version']}", licence_texts(crate)
        # A crate without a licence file has no copyright line, so its authors are named here.
        authors = [] if texts else crate["authors"]
        lines.append(", ".join(filter(None, [name, crate["license"], crate["repository"], *authors])))
        for text in dict.fromkeys(texts):
            users.setdefault(text, []).append(name)
    sections = [f"For {', '.join(names)}:\n\n{text}\n" for text, names in users.items()]
    return RULE.join([INTRODUCTION + "\n" + "\n".join(lines) + "\n", *sections])
