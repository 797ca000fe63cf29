"""A Debian package with the program, its man page, its completions and a systemd unit that is off until enabled."""

from __future__ import annotations

import gzip
import hashlib
from pathlib import Path

from project import ROOT, THIRD_PARTY, Package, manual, run

DEBIAN = ROOT / "packaging" / "debian"
COMPLETIONS = {
    "bash": "usr/share/bash-completion/completions/inarow",
    "fish": "usr/share/fish/vendor_completions.d/inarow.fish",
    "zsh": "usr/share/zsh/vendor-completions/_inarow",
}
SCRIPTS = ["postinst", "prerm", "postrm"]


def compressed(text: str) -> bytes:
    return gzip.compress(text.encode(), mtime=0)


def installed_files(program: Path, changelog: str) -> dict[str, bytes]:
    docs = "usr/share/doc/inarow"
    return {
        "usr/bin/inarow": program.read_bytes(),
        "usr/share/man/man1/inarow.1.gz": compressed(run(program, "man")),
        "lib/systemd/system/inarow.service": (DEBIAN / "inarow.service").read_bytes(),
        f"{docs}/copyright": (ROOT / "LICENSE").read_bytes() + f"\nSee also {THIRD_PARTY.name}.gz.\n".encode(),
        f"{docs}/{THIRD_PARTY.name}.gz": compressed(THIRD_PARTY.read_text(encoding="utf-8")),
        f"{docs}/changelog.gz": compressed(changelog),
        **{f"{docs}/{path}": file.read_bytes() for path, file in manual().items()},
        **{path: run(program, "completions", shell).encode() for shell, path in COMPLETIONS.items()},
    }


def build(program: Path, package: Package, tree: Path, out: Path) -> Path:
    """The package's maintainer and date are those of the last commit."""
    maintainer, date = run("git", "log", "-1", "--format=%an <%ae>%n%aD").splitlines()
    version, architecture = package["version"], run("dpkg", "--print-architecture").strip()
    changelog = f"inarow ({version}) stable; urgency=medium\n\n  * See CHANGELOG.md.\n\n -- {maintainer}  {date}\n"
    files = installed_files(program, changelog)
    fields = {"version": version, "architecture": architecture, "maintainer": maintainer}
    control = (DEBIAN / "control").read_text().format(kibibytes=sum(map(len, files.values())) // 1024, **fields)
    checksums = "".join(f"{hashlib.md5(data).hexdigest()}  {path}\n" for path, data in files.items())
    files |= {"DEBIAN/control": control.encode(), "DEBIAN/md5sums": checksums.encode()}
    files |= {f"DEBIAN/{script}": (DEBIAN / script).read_bytes() for script in SCRIPTS}
    for path, data in files.items():
        file = tree / path
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(data)
        file.chmod(0o755 if file.name in SCRIPTS or file.parent.name == "bin" else 0o644)
    deb = out / f"inarow_{version}_{architecture}.deb"
    # Old versions of dpkg cannot read zstd, which new ones choose.
    run("dpkg-deb", "--root-owner-group", "-Zxz", "--build", tree, deb)
    return deb
