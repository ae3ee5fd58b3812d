"""A named set of photographs with their true masks."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from coseg_lib.arrays import BoolArray, Image
from coseg_lib.io import Source, decode, flatten, read_mask
from coseg_lib.sheet import figures


@dataclass(frozen=True)
class Group:
    """Photographs that share an object. Files are read when `images` or `masks` is first used.

    Attributes
    ----------
    name : str
        The group's name.
    names : list of str
        The photographs' file names.
    """

    name: str
    names: list[str]
    sources: Sequence[Source] = field(repr=False)
    truths: Sequence[Path | BoolArray] = field(repr=False)

    def __len__(self) -> int:
        return len(self.names)

    def __getitem__(self, part: slice) -> Group:
        return Group(self.name, self.names[part], self.sources[part], self.truths[part])

    @cached_property
    def images(self) -> list[Image]:
        """The photographs, as uint8 RGB arrays."""
        return [flatten(decode(source)[0]) for source in self.sources]

    @cached_property
    def masks(self) -> list[BoolArray]:
        """The true masks."""
        return [read_mask(truth) if isinstance(truth, Path) else truth for truth in self.truths]

    def _repr_html_(self) -> str:
        return figures(self.names, self.images, self.masks)
