"""What cargo and rustc know about the project."""

from __future__ import annotations

import json
import subprocess
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
THIRD_PARTY = ROOT / "LICENSE-THIRD-PARTY.txt"

# A package as `cargo metadata` describes it.
Package = dict[str, Any]


def manual() -> dict[str, Path]:
    """The docs and the files that they link to, by their path in the repository."""
    patterns = ["*.md", "LICENSE", "config.toml", "docs/**/*.md", "docs/*.png", "docs/*.gif", "docs/examples/*.py"]
    patterns += ["assets/lessons.toml", "assets/themes/*", "packaging/debian/inarow.service"]
    return {file.relative_to(ROOT).as_posix(): file for pattern in patterns for file in ROOT.glob(pattern)}


def run(*command: str | Path) -> str:
    return subprocess.run(command, cwd=ROOT, check=True, stdout=subprocess.PIPE, encoding="utf-8").stdout


def host_target() -> str:
    return run("rustc", "--print", "host-tuple").strip()


def packages(*options: str) -> list[Package]:
    return list(json.loads(run("cargo", "metadata", "--locked", "--format-version", "1", *options))["packages"])


def own_package() -> Package:
    return packages("--no-deps")[0]


def compiled_in(target: str) -> list[Package]:
    """The crates that end up in the program, which leaves out macros and what only builds or tests it."""
    tree = run("cargo", "tree", "--locked", "--target", target, "--edges", "normal,no-proc-macro", "--prefix", "none")
    used = {tuple(line.split()[:2]) for line in tree.splitlines()[1:]}
    return [it for it in packages("--filter-platform", target) if (it["name"], f"v{it['version']}") in used]
