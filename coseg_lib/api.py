"""The door: from whatever the user has to a method, and from its masks to a result."""

import os
import warnings
from collections.abc import Iterable
from importlib import import_module
from numbers import Integral
from pathlib import Path
from types import ModuleType
from typing import Any

import numpy as np
import PIL.Image
import PIL.ImageOps
from joblib import cpu_count

from coseg_lib import folders
from coseg_lib.arrays import BoolArray, IntArray
from coseg_lib.enlarge import enlarge
from coseg_lib.errors import CosegError, CosegWarning, UnreadableError
from coseg_lib.group import Group
from coseg_lib.hints import Hints, match_hints, read_strokes
from coseg_lib.io import Photo, Source, read_photo
from coseg_lib.labels import FOREGROUND
from coseg_lib.result import Result
from coseg_lib.workspace import Progress, Strokes, Workspace, one_thread_each

METHODS = ("hybrid", "sgc3", "gofmr")


def pipeline(method: str) -> ModuleType:
    """A method's module, with its `Options` and its `segment`."""
    if method not in METHODS:
        raise CosegError(f"unknown method {method!r}; choose {', '.join(METHODS)}")
    return import_module(f"coseg_lib.{method}.pipeline")


def _source(item: Any) -> Source:
    if isinstance(item, str | os.PathLike):
        return Path(item)
    if isinstance(item, PIL.Image.Image):
        upright = PIL.ImageOps.exif_transpose(item)
        plain = upright.mode in ("RGB", "L", "F") or upright.mode.startswith("I")
        return np.asarray(upright if plain else upright.convert("RGBA"))
    return np.asarray(item)


def gather(images: Any) -> tuple[list[str], list[Source]]:
    """The names and sources of a folder, a file, a group, or a sequence of paths or arrays."""
    if isinstance(images, Group):
        return images.names, list(images.sources)
    if isinstance(images, str | os.PathLike):
        place = Path(images)
        images = [place] if place.is_file() else folders.photographs(place)
        if not images:
            raise CosegError(f"{place} holds no photographs")
    if not isinstance(images, Iterable) or (isinstance(images, np.ndarray) and images.ndim < 4):
        raise CosegError("give a folder, or a list of paths or arrays; for one image, [image]")
    sources = [_source(item) for item in images]
    if not sources:
        raise CosegError("there are no photographs; give at least one")
    return [s.name if isinstance(s, Path) else f"{i:03}" for i, s in enumerate(sources)], sources


class Cosegmenter:
    """A group that is read once and segmented many times.

    Each step is remembered, so a second call reruns only the steps after the option or the hint
    that changed. The arguments are those of `cosegment`.
    """

    photos: list[Photo]
    work: Workspace
    _names: list[str]
    _sources: list[Source]
    _files: list[str]

    def __init__(
        self,
        images: Any,
        *,
        seed: int = 0,
        jobs: int | None = None,
        progress: Progress | None = None,
    ) -> None:
        jobs = cpu_count() if jobs is None else jobs
        if not (isinstance(seed, Integral) and 0 <= seed < 2**31):
            raise CosegError(f"seed must be a whole number from 0 to 2147483647, not {seed!r}")
        if not (isinstance(jobs, Integral) and jobs >= 1):
            raise CosegError(f"jobs must be a whole number from 1 up, not {jobs!r}")
        self._names, self._sources = gather(images)
        folders.check_limits(self._sources)
        self.skipped: dict[str, str] = {}
        self.work = Workspace([], seed, jobs, progress)
        with one_thread_each():
            read = self.work.map("reading", self._read, self._names, self._sources)
        self.photos = [photo for photo in read if photo]
        files = folders.mask_names(self._names)
        self._files = [file for file, photo in zip(files, read, strict=True) if photo]
        self.work.images = [photo.image for photo in self.photos]
        self.work.sharper = {
            index: photo.at
            for index, photo in enumerate(self.photos)
            if photo.shape != photo.image.shape[:2]
        }
        self.skipped = dict(sorted(self.skipped.items()))
        if not self.photos:
            raise UnreadableError("; ".join(self.skipped.values()))
        for reason in self.skipped.values():
            warnings.warn(reason, CosegWarning, stacklevel=2)
        if len(self.photos) == 1:
            message = f"{self.photos[0].name} is the only photograph, so this is its salient object"
            warnings.warn(message, CosegWarning, stacklevel=2)

    def _read(self, name: str, source: Source) -> Photo | None:
        try:
            return read_photo(name, source)
        except CosegError as error:
            if not isinstance(source, Path):
                raise
            self.skipped[name] = str(error)
            return None

    def segment(
        self, method: str = "hybrid", *, hints: Hints | None = None, **options: Any
    ) -> Result:
        """Run a method on the group."""
        module = pipeline(method)
        chosen = module.Options.parse(options)
        given = {} if hints is None else match_hints(hints, self._names)
        strokes: Strokes = {
            index: read_strokes(given[photo.name], photo)
            for index, photo in enumerate(self.photos)
            if photo.name in given
        }

        def finish(index: int, small: BoolArray) -> IntArray:
            image = self.photos[index].image
            varied = not np.array_equal(image, np.broadcast_to(image[0, 0], image.shape))
            mask = enlarge(small & varied, self.photos[index])  # one flat colour holds no object
            if index in strokes:
                drawn = strokes[index] > 0
                mask[drawn] = strokes[index][drawn] == FOREGROUND
            return np.packbits(mask, axis=1)

        with one_thread_each():
            masks, stages = module.segment(self.work, chosen, strokes)
            bits = self.work.map("outlines", finish, range(len(masks)), masks)
        names, inputs = [photo.name for photo in self.photos], [*self._sources, *given.values()]
        stages = {"images": self.work.images, **stages}
        return Result(
            method, names, self.skipped, stages, self.photos, self._files, bits, inputs, self.work
        )


def cosegment(
    images: Any,
    method: str = "hybrid",
    *,
    hints: Hints | None = None,
    seed: int = 0,
    jobs: int | None = None,
    progress: Progress | None = None,
    **options: Any,
) -> Result:
    """Cut the common object out of every photograph in a group.

    Parameters
    ----------
    images : folder, sequence of paths or arrays, or Group
        Arrays are grey, RGB or RGBA, as uint8, uint16 or floats in 0 to 1. A file that cannot be
        read is named in a warning and in ``result.skipped``, and the others go on.
    method : {"hybrid", "sgc3", "gofmr"}
        The default is the most accurate; ``"sgc3"`` needs no pretrained network.
    hints : folder or dict, optional
        Pictures with green strokes on the object and red ones on the background: a folder of
        PNG files named like the masks, or a dict from a photograph's name to a path or an array.
    seed : int
        The same seed gives the same masks, whatever `jobs` is.
    jobs : int, optional
        Images to work on at once. By default, the cores that the process may use.
    progress : callable, optional
        Called with the step's name, the items done and the items in all.
    **options
        The method's options.

    Examples
    --------
    >>> from coseg_lib import datasets
    >>> result = cosegment(datasets.sample("cat"), method="sgc3")
    >>> result.masks[0].shape
    (300, 400)
    """
    pipeline(method).Options.parse(options)  # before any photograph is read
    group = Cosegmenter(images, seed=seed, jobs=jobs, progress=progress)
    return group.segment(method, hints=hints, **options)
