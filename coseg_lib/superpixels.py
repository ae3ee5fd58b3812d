"""Superpixels, and which of them touch."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from skimage.segmentation import slic

from coseg_lib.arrays import BoolArray, FloatArray, IntArray, blur
from coseg_lib.kmeans import membership

COMPACTNESS = 20  # ours


@dataclass(frozen=True)
class Superpixels:
    """A partition of an image into regions, numbered from 0 in `labels`."""

    labels: IntArray

    def __post_init__(self) -> None:
        object.__setattr__(self, "labels", self.labels.astype(np.int16))

    def __len__(self) -> int:
        return len(self.sizes)

    @cached_property
    def sizes(self) -> IntArray:
        """The number of pixels in each region."""
        return np.bincount(self.labels.ravel())

    def mean(self, values: FloatArray) -> FloatArray:
        """Average values of shape (height, width, d) over each region, giving (n, d)."""
        sums = membership(self.labels.ravel(), len(self)) @ values.reshape(self.labels.size, -1)
        return sums / self.sizes[:, None]

    def paint(self, values: FloatArray) -> FloatArray:
        """An image in which each pixel has its region's value."""
        return np.take(values, self.labels, axis=0)

    def positions(self) -> FloatArray:
        """Each pixel's row and column, scaled to lie in 0 to 1: shape (height, width, 2)."""
        rows, columns = (np.linspace(0, 1, side, dtype=np.float32) for side in self.labels.shape)
        return np.stack(np.broadcast_arrays(rows[:, None], columns), axis=2)

    def touching(self) -> tuple[IntArray, IntArray]:
        """The regions on the two sides of every piece of boundary."""
        a = np.concatenate([self.labels[1:].ravel(), self.labels[:, 1:].ravel()])
        b = np.concatenate([self.labels[:-1].ravel(), self.labels[:, :-1].ravel()])
        boundary = np.flatnonzero(a != b)
        return a[boundary], b[boundary]

    @cached_property
    def two_hops(self) -> BoolArray:
        """Which regions are neighbours, or neighbours' neighbours: shape (n, n)."""
        a, b = self.touching()
        near = np.eye(len(self), dtype=np.float32)
        near[a, b] = near[b, a] = 1
        joined = near @ near > 0
        np.fill_diagonal(joined, False)
        return joined

    @cached_property
    def sides(self) -> BoolArray:
        """Which regions touch the top, bottom, left and right side: shape (4, n)."""
        edges = self.labels[0], self.labels[-1], self.labels[:, 0], self.labels[:, -1]
        return np.array([np.bincount(edge, minlength=len(self)) > 0 for edge in edges])

    @property
    def border(self) -> BoolArray:
        """Which regions touch any side."""
        return np.logical_or.reduce(self.sides)


def superpixels(lab: FloatArray, n: int = 200, *, compactness: float = COMPACTNESS) -> Superpixels:
    """About `n` SLIC superpixels (Achanta et al. 2012) of an image in Lab colours."""
    lab = blur(lab, 0.5)
    span = max(float(np.ptp(lab)), 1.0)  # slic divides the colours by this
    labels = slic(
        lab, n, compactness / span, convert2lab=False, start_label=0, min_size_factor=0.25
    )
    return Superpixels(labels)
