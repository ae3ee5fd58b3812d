"""What `cosegment` returns, and how it is saved."""

import os
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

from coseg_lib import sheet
from coseg_lib.arrays import BoolArray, IntArray
from coseg_lib.errors import CosegError
from coseg_lib.io import Photo, colour_profile, decode, signature, write_png
from coseg_lib.workspace import Workspace


def output_paths(folder: Path, files: list[str], cutouts: bool) -> list[Path]:
    """Every file that saving these masks would write."""
    places = [folder, folder / "cutouts"] if cutouts else [folder]
    return [place / file for place in places for file in files]


def check_outputs(outputs: Iterable[Path], inputs: Iterable[object]) -> None:
    """Refuse to replace an input, or any file that is not an earlier run's output."""
    protected = {source.resolve() for source in inputs if isinstance(source, Path)}
    for path in outputs:
        if path.exists() and (path.resolve() in protected or signature(path) is None):
            raise CosegError(f"saving would overwrite {path}; choose another output folder")


@dataclass
class Result:
    """A group's masks, and the steps that led to them. In a notebook it shows a contact sheet.

    Attributes
    ----------
    names : list of str
        The photographs' file names, in the order of the masks.
    stages : dict
        What each step produced. The manual lists the keys of each method.
    skipped : dict
        The reason for each file that could not be read, by its name.
    """

    method: str
    names: list[str]
    skipped: dict[str, str]
    stages: dict[str, Any] = field(repr=False)
    _photos: list[Photo] = field(repr=False)
    _files: list[str] = field(repr=False)
    _bits: list[IntArray] = field(repr=False)  # a thousand phone masks would be 12 GB unpacked
    _inputs: list[object] = field(repr=False)
    _work: Workspace = field(repr=False)

    @cached_property
    def masks(self) -> list[BoolArray]:
        """One bool array for each photograph, at its own size."""
        return list(self._each_mask())

    def _mask(self, index: int) -> BoolArray:
        if "masks" in vars(self):  # the user may have edited them
            return self.masks[index]
        width = self._photos[index].shape[1]
        return np.unpackbits(self._bits[index], axis=1, count=width).view(bool)

    def _each_mask(self) -> Iterator[BoolArray]:
        return map(self._mask, range(len(self.names)))

    def save(self, folder: str | os.PathLike[str], *, cutouts: bool = False) -> None:
        """Write each mask as ``folder/<stem>.png``, and transparent cutouts in ``cutouts/``.

        Only files that an earlier save wrote are replaced; any other is an error, before
        anything is written.
        """
        place = Path(folder)
        check_outputs(output_paths(place, self._files, cutouts), self._inputs)

        def write(index: int) -> None:
            alpha, file = self._mask(index) * np.uint8(255), self._files[index]
            write_png(place / file, alpha, "mask")
            if cutouts:
                source = self._photos[index].source
                pixels = decode(source)[0]
                if pixels.shape[2] == 4:
                    alpha &= pixels[..., 3]
                cutout = np.dstack([pixels[..., :3], alpha])
                cutout *= alpha[..., None] > 0  # or the background would travel along, unseen
                write_png(place / "cutouts" / file, cutout, "cutout", colour_profile(source))

        self._work.map("saving", write, range(len(self.names)))

    def _repr_html_(self) -> str:
        grid = sheet.figures(self.names, self._work.images, self._each_mask())
        return grid + "".join(f"<p>{sheet.text(why)}</p>" for why in self.skipped.values())
