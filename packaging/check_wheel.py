"""Installs the wheel in dist/ into a fresh virtual environment, and uses it away from the checkout, without cargo."""

from __future__ import annotations

import json
import os
import re
import subprocess
import tempfile
import urllib.request
import venv
from pathlib import Path

from project import ROOT


def check(folder: Path) -> None:
    (wheel,) = ROOT.glob("dist/*.whl")
    venv.create(folder / "venv", with_pip=True)
    scripts = folder / "venv" / ("Scripts" if os.name == "nt" else "bin")
    os.environ |= {"PATH": str(scripts), "INAROW_DATA_DIR": str(folder / "data")}

    def run(program: str, *arguments: str | Path) -> str:
        return subprocess.check_output([scripts / program, *arguments], cwd=folder, encoding="utf-8")

    run("pip", "install", "--no-index", wheel)
    match = json.loads(run("inarow", "arena", "gomoku", "expert", "easy", "--games", "2", "--think-ms", "50", "--json"))
    assert match["wins"] == 2, match
    run("inarow", "grade", ROOT / "tests/fixtures/simulators/plain/stu/simulator.py")

    serve = [str(scripts / "inarow"), "serve", "--listen", "127.0.0.1:0", "--web", "127.0.0.1:0"]
    with subprocess.Popen(serve, cwd=folder, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, encoding="utf-8") as server:
        try:
            link = next(found[0] for line in server.stdout or [] if (found := re.search(r"http://127[\d.:]+", line)))
            with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(link, timeout=30) as page:
                assert b"<title>In a Row" in page.read()
        finally:
            server.terminate()
    print(f"{wheel.name} plays, grades and serves.")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        check(Path(scratch))
