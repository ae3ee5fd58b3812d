"""Timings of new processes, from a cold start, with their peak memory. These need Linux."""

import subprocess
import sys
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import PIL.Image

from coseg_lib import datasets
from coseg_lib.api import METHODS
from coseg_lib.arrays import fit
from coseg_lib.speed.inside import photographs
from coseg_lib.speed.timing import Timing, race

COSEG = [sys.executable, "-c", "from coseg_lib.cli import main; main()"]
EXECUTE = """
import sys, nbclient, nbformat
nbclient.execute(nbformat.read(sys.argv[1], as_version=4), cwd="notebooks")
"""
# A small process in between, since a child's peak memory starts at its parent's.
LAUNCHER = """
import os, resource, subprocess, sys, time
os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[: int(sys.argv[1])])
start = time.perf_counter()
subprocess.run(sys.argv[2:], check=True, stdout=subprocess.DEVNULL)
print(time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss * 1024)
"""


def launch(command: Sequence[object], cores: int = 2) -> tuple[float, float]:
    """A command's seconds, and its peak memory in GB."""
    words = [sys.executable, "-c", LAUNCHER, str(cores), *map(str, command)]
    seconds, peak = subprocess.check_output(words).split()
    return float(seconds), float(peak) / 1e9


def segment(folder: str, method: str) -> tuple[float, float]:
    with TemporaryDirectory() as out:
        return launch([*COSEG, "segment", folder, "-o", out, "--method", method])


def start() -> Iterator[Timing]:
    """Starting up, beside the imports that any such library needs."""
    commands = {
        "import coseg_lib": [sys.executable, "-c", "import coseg_lib"],
        "from coseg_lib import cosegment": [
            sys.executable,
            "-c",
            "from coseg_lib import cosegment",
        ],
        "coseg --help": [*COSEG, "--help"],
        "": [sys.executable, "-c", "import numpy, scipy.sparse, skimage.segmentation"],
    }
    run = partial(subprocess.run, check=True, stdout=subprocess.DEVNULL)
    seconds = race({name: partial(run, words) for name, words in commands.items()}, 7)
    for name in filter(None, commands):
        limit = None if name.startswith("from") else 1.5
        yield Timing(name, seconds[name], "the basic imports", seconds[""], limit)


def sizes() -> Iterator[Timing]:
    """The command on two thumbnails, and on thirty photographs enlarged to 12 megapixels."""
    for count, side, label in (2, 128, "2 thumbnails"), (30, 4240, "30 of 12 megapixels"):
        with TemporaryDirectory() as folder:
            for index, image in enumerate(photographs(count).images):
                PIL.Image.fromarray(fit(image, side)).save(f"{folder}/{index}.jpg", quality=90)
            for method in METHODS:
                seconds, peak = segment(folder, method)
                yield Timing(f"{method}, {label}", seconds)
                if count > 2:
                    yield Timing(f"{method}, {label}, memory", peak, limit=1.5, unit="GB")


def thousand() -> Iterator[Timing]:
    """The command on 1,000 of PASCAL's photographs as one group, and on every tenth of them."""
    paths = [p for name in datasets.groups("pascal") for p in datasets.load("pascal", name).sources]
    with TemporaryDirectory() as few, TemporaryDirectory() as many:
        for index, path in enumerate(paths[:1000]):
            for folder in (many, few) if index % 10 == 0 else (many,):
                Path(folder, f"{index}.jpg").symlink_to(Path(str(path)).resolve())
        for method in METHODS:
            hundred, (seconds, peak) = segment(few, method)[0], segment(many, method)
            yield Timing(f"{method}, 1,000 photographs", seconds, "100", hundred, 11)
            yield Timing(f"{method}, 1,000 photographs, memory", peak, limit=3, unit="GB")


def notebooks() -> Iterator[Timing]:
    """Each chapter in the folder ``notebooks``, on one core, as a reader without benchmarks."""
    with TemporaryDirectory() as empty:
        for path in sorted(Path("notebooks").glob("*.ipynb")):
            run = [sys.executable, "-c", EXECUTE]
            seconds, peak = launch(["env", f"COSEG_DATA={empty}", *run, path], cores=1)
            yield Timing(path.stem, seconds, limit=60)
            yield Timing(f"{path.stem}, memory", peak, limit=1.5, unit="GB")
