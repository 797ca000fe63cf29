"""Builds this system's packages into dist/: a wheel, an archive and, on Linux, a .deb. All hold the same binary."""

from __future__ import annotations

import argparse
import os
import shutil
import sys
import tempfile
import zipfile
from pathlib import Path

import deb
import licences
from project import ROOT, THIRD_PARTY, Package, host_target, manual, own_package, run

DIST = ROOT / "dist"


def build_wheel(target: str, out: Path) -> Path:
    command = [sys.executable, "-m", "maturin", "build", "--release", "--target", target, "--out", str(out)]
    if "linux" in target:
        command += ["--zig", "--compatibility", "manylinux2014"]
    if "msvc" in target:
        # Otherwise a player would need Microsoft's C runtime.
        os.environ["RUSTFLAGS"] = "-C target-feature=+crt-static"
    run(*command)
    (wheel,) = out.glob("*.whl")
    return Path(shutil.copy(wheel, DIST))


def unpack_program(wheel: Path, folder: Path) -> Path:
    with zipfile.ZipFile(wheel) as files:
        (entry,) = (name for name in files.namelist() if ".data/scripts/" in name)
        program = folder / Path(entry).name
        program.write_bytes(files.read(entry))
    program.chmod(0o755)
    return program


def build_archive(program: Path, package: Package, target: str, scratch: Path) -> Path:
    name = f"inarow-{package['version']}-{target}"
    for path, file in {program.name: program, THIRD_PARTY.name: THIRD_PARTY, **manual()}.items():
        (scratch / name / path).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(file, scratch / name / path)
    kind = "zip" if "windows" in target else "gztar"
    return Path(shutil.make_archive(str(DIST / name), kind, scratch, name, owner="root", group="root"))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--target", default=host_target(), help="a Rust target, if it is not this machine's")
    target, package = parser.parse_args().target, own_package()
    # Maturin looks for zig on the path, and the virtual environment may not be active.
    os.environ["PATH"] = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    os.umask(0o022)
    DIST.mkdir(exist_ok=True)
    THIRD_PARTY.write_text(licences.notice(target), encoding="utf-8")
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        wheel = build_wheel(target, scratch)
        program = unpack_program(wheel, scratch)
        print(wheel, build_archive(program, package, target, scratch), sep="\n")
        # The program writes its own man page, so it has to run here.
        if "linux" in target and target == host_target() and shutil.which("dpkg-deb"):
            print(deb.build(program, package, scratch / "deb", DIST))


if __name__ == "__main__":
    main()
