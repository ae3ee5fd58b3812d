"""What made a score: the code, the library versions and the machine."""

import ast
import hashlib
import platform
import re
import subprocess
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any

from joblib import cpu_count

from coseg_lib.api import METHODS

LIBRARY = Path(__file__).parents[1]
PACKAGES = ("numpy", "scipy", "skimage", "sklearn", "cv2", "PIL", "torch")
SCORING = ("trial.py", "strokes.py")  # the files of this package on which every score depends


def digest(*parts: object) -> str:
    """A short name for these values."""
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:20]


@cache
def code(method: str) -> str:
    """A digest of every module that a method's scores can depend on. Comments do not count."""
    own = "hybrid" if method == "amir" else method
    apart = {"display", "experiments", "speed", "cli.py", "batch.py", *METHODS} - {own}
    files = [p for p in LIBRARY.rglob("*.py") if p.relative_to(LIBRARY).parts[0] not in apart]
    extra = [*SCORING, "baseline.py"] if method == "amir" else SCORING
    files += [LIBRARY / "experiments" / name for name in extra]
    return digest([ast.dump(ast.parse(path.read_bytes())) for path in sorted(files)])


@cache
def versions() -> dict[str, str]:
    """The versions of Python and of the libraries that compute."""
    return {"python": platform.python_version()} | {
        name: str(import_module(name).__version__) for name in PACKAGES
    }


@cache
def machine() -> str:
    """The processor's name, and the cores in use."""
    info = Path("/proc/cpuinfo")
    named = re.search(r"model name\s*: (.*)", info.read_text()) if info.exists() else None
    return f"{named[1] if named else platform.machine()}, {cpu_count()} cores"


@cache
def commit() -> str | None:
    """The library's commit, marked if the library has changed since; None outside a checkout."""
    if not (LIBRARY.parent / ".git").exists():
        return None

    def git(*words: str) -> str:
        return subprocess.run(["git", *words], cwd=LIBRARY, capture_output=True, text=True).stdout

    changed = "-modified" if git("status", "--porcelain", ".") else ""
    return git("rev-parse", "HEAD").strip() + changed


def describe() -> dict[str, Any]:
    """The record that is stored beside scores and times."""
    return {"commit": commit(), "versions": versions(), "machine": machine()}
