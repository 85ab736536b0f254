"""Build what is committed into dist/, and try each way of installing it, away from the checkout.

python packaging/release.py [wheel] [git] [bundle]    (default: all three)
"""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from bootstrap import PYTHON, ROOT, TORCH, VENV, say
from trial import try_bundle, try_install

DIST = ROOT / "dist"
WAYS = ("wheel", "git", "bundle")


def run(*command: str | Path) -> None:
    subprocess.run(command, check=True)


def environment(folder: Path) -> Path:
    """The Python of a clean one."""
    run(sys.executable, "-m", "venv", folder)
    python = folder / PYTHON.relative_to(VENV)
    pip(python, "install", f"torch=={TORCH}")  # first, or the project's open range would choose the build
    return python


def pip(python: Path, *arguments: str | Path) -> None:
    run(python, "-m", "pip", "--quiet", "--disable-pip-version-check", *arguments)


def from_wheel(work: Path, source: Path, ways: list[str]) -> None:
    python = environment(work / "wheel")
    pip(python, "wheel", "--no-deps", "--wheel-dir", work / "built", source)
    wheel = Path(shutil.copy(next((work / "built").glob("*.whl")), DIST))
    pip(python, "install", wheel)
    if "wheel" in ways:
        try_install(python, work / "wheel trial", DIST / "wheel.png")
    if "bundle" in ways:
        say("== Building the bundle")
        pip(python, "install", f"{wheel}[bundle]")
        places = (
            "--distpath",
            DIST,
            "--workpath",
            work / "pyinstaller",
            source / "packaging" / "subtool.spec",
        )
        run(python.with_name("pyinstaller"), "--noconfirm", "--log-level", "ERROR", *places)
        shutil.rmtree(work / "wheel")  # so that the bundle can borrow nothing from it
        try_bundle(DIST / "subtool", work / "bundle trial", DIST / "bundle.png")


def from_git(work: Path, source: Path) -> None:
    if (source / ".git" / "shallow").exists():  # pip's partial clone of one starts processes without end
        sys.exit("pip cannot install from a shallow clone. Run “git fetch --unshallow” first.")
    python = environment(work / "git")
    pip(python, "install", f"git+{source.as_uri()}")
    try_install(python, work / "git trial", DIST / "git.png")


def main(ways: list[str]) -> int:
    if not set(ways) <= set(WAYS):
        say(str(__doc__))
        return 2
    DIST.mkdir(exist_ok=True)
    os.environ.pop("PYTHONPATH", None)
    with tempfile.TemporaryDirectory() as name:
        work, source = Path(name), Path(name, "source")
        run("git", "clone", "--quiet", ROOT, source)
        run("git", "-C", source, "--no-pager", "log", "-1", "--format=== Building %h %s")
        if "git" in ways:
            from_git(work, source)
        if {"wheel", "bundle"} & set(ways):
            from_wheel(work, source, ways)
    say(f"Passed: {', '.join(ways)}. The results, and a picture of each window, are in {DIST}.")
    return 0


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:] or list(WAYS)))
    except subprocess.CalledProcessError as error:
        sys.exit(f"This failed: {' '.join(map(str, error.cmd))}")
