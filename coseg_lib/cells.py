"""Cells: regions of a few dozen pixels, on which a cut is as exact as on pixels and far faster.

The idea is that of Lazy Snapping (Li et al. 2004).
"""

from dataclasses import dataclass

import cv2
import numpy as np
from scipy import sparse

from coseg_lib.arrays import FloatArray, Image, IntArray
from coseg_lib.features.colour import to_lab
from coseg_lib.mincut import Edges
from coseg_lib.superpixels import Superpixels

SPACING = 5  # ours: pixels between seeds
SQUARE = np.ones((3, 3), np.uint8)


def gradient(lab: FloatArray) -> FloatArray:
    """The range of colours around each pixel."""
    return cv2.transform(cv2.morphologyEx(lab, cv2.MORPH_GRADIENT, SQUARE), np.ones((1, 3)))


def flood(image: Image, seeds: IntArray) -> Superpixels:
    """Grow seeds, numbered from 1, until they meet at the image's edges: a watershed."""
    # OpenCV gives the outermost pixels and the ridges to no region.
    framed = cv2.copyMakeBorder(image, 1, 1, 1, 1, cv2.BORDER_REPLICATE)
    labels = cv2.watershed(framed, np.pad(seeds, 1))[1:-1, 1:-1].astype(np.int16)
    while (labels <= 0).any():
        labels = np.where(labels > 0, labels, cv2.dilate(labels, SQUARE))
    return Superpixels(labels - 1)


@dataclass(frozen=True)
class Cells:
    """An image's cells, their mean Lab colours and positions, and their shared boundaries."""

    regions: Superpixels
    colours: FloatArray
    positions: FloatArray
    boundaries: Edges  # the cost is the length in pixels

    def sample(self, grid: FloatArray) -> FloatArray:
        """The value at each cell of a coarse map that covers the image."""
        rows, columns = (self.positions * grid.shape - 0.5).astype(np.float32).T[:, None]
        grid = grid.astype(np.float32)
        return cv2.remap(grid, columns, rows, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)[0]

    def edges(self, weight: float) -> Edges:
        """The contrast-sensitive Potts costs of GrabCut: cutting is cheap where colours differ."""
        a, b = self.boundaries.first, self.boundaries.second
        gaps = np.square(self.colours[a] - self.colours[b]).sum(axis=1)
        return Edges(a, b, weight * self.boundaries.cost * np.exp(-gaps / (2 * gaps.mean() + 1e-6)))


def cells(image: Image) -> Cells:
    """Flood an image from the flattest pixel of each small square."""
    lab = to_lab(image)
    rows, columns = (side // SPACING for side in image.shape[:2])
    slope = gradient(lab)[: rows * SPACING, : columns * SPACING]
    squares = slope.reshape(rows, SPACING, columns, SPACING).swapaxes(1, 2)
    down, across = np.divmod(squares.reshape(rows, columns, -1).argmin(axis=2), SPACING)
    seeds, (top, left) = np.zeros(image.shape[:2], np.int32), np.indices(down.shape) * SPACING
    seeds[top + down, left + across] = np.arange(1, down.size + 1).reshape(down.shape)
    regions = flood(image, seeds)
    a, b = regions.touching()
    pairs = np.minimum(a, b).astype(np.int32), np.maximum(a, b).astype(np.int32)
    lengths = sparse.csr_array((np.ones(len(a), np.float32), pairs)).tocoo()
    means = regions.mean(np.dstack([lab, regions.positions()])).astype(np.float32)
    return Cells(regions, means[:, :3], means[:, 3:], Edges(lengths.row, lengths.col, lengths.data))
