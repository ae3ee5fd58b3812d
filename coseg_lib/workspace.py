"""What a pipeline works in: a group's images, the steps already done, and the workers."""

import time
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import wraps
from typing import Any, Concatenate

import cv2
import numpy as np
from threadpoolctl import threadpool_limits

from coseg_lib.arrays import FloatArray, Image, IntArray

type Progress = Callable[[str, int, int], None]  # the step's name, items done, items in all
type Strokes = dict[int, IntArray]  # partial labels of pixels, by the image's index
type Outcome = tuple[list[FloatArray], dict[str, Any]]  # a mask for each image, and stages


class Workspace:
    """Images without their names or true masks, so that no method can see either."""

    def __init__(
        self,
        images: Sequence[Image],
        seed: int = 0,
        jobs: int = 1,
        progress: Progress | None = None,
    ) -> None:
        self.images, self.seed, self.progress = images, seed, progress
        self.done: dict[tuple[Any, ...], Any] = {}
        self.seconds: Counter[str] = Counter()
        self._workers = ThreadPoolExecutor(jobs)
        self.sharper: dict[int, Callable[[int], Image]] = {}  # ways to a larger copy of an image

    def detail(self, index: int, long_side: int) -> Image:
        """An image at up to `long_side` pixels, if its photograph has that many."""
        if index in self.sharper and long_side > 1.2 * max(self.images[index].shape):
            return self.sharper[index](long_side)
        return self.images[index]

    def map[T](self, name: str, function: Callable[..., T], *columns: Iterable[Any]) -> list[T]:
        """Apply a function to each item, in parallel, and count the time under `name`."""
        start, rows = time.perf_counter(), list(zip(*columns, strict=True))
        results = []
        for result in self._workers.map(lambda row: function(*row), rows):
            results.append(result)
            if self.progress:
                self.progress(name, len(results), len(rows))
        self.seconds[name] += time.perf_counter() - start  # type: ignore[assignment]
        return results

    def sample(self, size: int) -> list[int]:
        """The indices of at most `size` images. Learning from these keeps the cost linear."""
        order = np.random.default_rng(self.seed).permutation(len(self.images))
        return sorted(order[:size].tolist())


def step[**P, T](
    function: Callable[Concatenate[Workspace, P], T],
) -> Callable[Concatenate[Workspace, P], T]:
    """Run a step once for each workspace and arguments, so that variants can share it."""

    @wraps(function)
    def remembered(work: Workspace, /, *args: P.args, **kwargs: P.kwargs) -> T:
        key = (function, *args, *kwargs.items())
        if key not in work.done:
            work.done[key] = function(work, *args, **kwargs)
        return work.done[key]

    return remembered


@contextmanager
def one_thread_each() -> Iterator[None]:
    """Keep BLAS and OpenCV to one thread: workers fill the cores, and results do not vary."""
    before = cv2.getNumThreads()
    cv2.setNumThreads(1)
    try:
        with threadpool_limits(1):
            yield
    finally:
        cv2.setNumThreads(before)


def split(values: FloatArray, sizes: Iterable[int]) -> list[FloatArray]:
    """Cut a group's rows back into one array for each image."""
    return np.split(values, np.cumsum(list(sizes))[:-1])
