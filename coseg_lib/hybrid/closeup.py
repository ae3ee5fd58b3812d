"""The second look: the network sees a crop around the object, and learns from the first cuts."""

from dataclasses import dataclass

import numpy as np

from coseg_lib.arrays import BoolArray, FloatArray, Image, Shape, resize
from coseg_lib.hybrid.regression import FINE_RIDGE, coverage, moments, mosaic, predict, ridge
from coseg_lib.hybrid.seeds import narrow, widen

OWN_WEIGHT = 0.3  # ours: an image mostly learns from the others, or it relearns its own mistakes


@dataclass(frozen=True)
class Frame:
    """A crop, as fractions of the image's height and width."""

    top: float
    bottom: float
    left: float
    right: float

    def slices(self, shape: Shape) -> tuple[slice, slice]:
        """The crop's rows and columns in an image of this shape."""
        rows = slice(int(self.top * shape[0]), int(np.ceil(self.bottom * shape[0])))
        return rows, slice(int(self.left * shape[1]), int(np.ceil(self.right * shape[1])))

    def of(self, values: FloatArray) -> FloatArray:
        """The crop of an image or a map."""
        return values[self.slices(values.shape)]


def frame(mask: BoolArray) -> Frame:
    """A box around a mask, with a margin, and never under 30% of the image's long side."""
    spans = [np.flatnonzero(mask.any(axis=axis))[[0, -1]] for axis in (1, 0)]
    margin = 0.075 * max(np.ptp(span) for span in spans) + 0.04 * max(mask.shape)
    ends: list[float] = []
    for span, side in zip(spans, mask.shape, strict=True):
        half = max(np.ptp(span) / 2 + margin, 0.15 * max(mask.shape))
        ends += [max(0, (span.mean() - half) / side), min(1, (span.mean() + half + 1) / side)]
    return Frame(*ends)


@dataclass(frozen=True)
class CloseUp:
    """A crop's tokens, and how much of each patch the first cut covers."""

    grid: Shape
    stored: FloatArray
    equations: FloatArray

    def scores(self, others: FloatArray | float) -> FloatArray:
        """The map that the other images' normal equations, and a little of its own, predict."""
        coefficients = ridge(others + OWN_WEIGHT * self.equations, FINE_RIDGE)
        return mosaic(predict(widen(self.stored), coefficients), self.grid)


def close_up(crop: Image, first_cut: BoolArray, n_patches: int) -> CloseUp:
    """Describe a crop. The network sees it mirrored, so that its errors differ from the first's."""
    from coseg_lib.features.deep import dino_patches

    tokens = dino_patches(np.ascontiguousarray(crop[:, ::-1]), n_patches)[0][:, ::-1]
    grid, rows = tokens.shape[:2], tokens.reshape(-1, tokens.shape[2])
    weights = np.full(len(rows), 1 / len(rows))
    return CloseUp(grid, narrow(rows), moments(rows, coverage(first_cut, grid), weights))


def paste(mask: BoolArray, where: Frame, shape: Shape) -> BoolArray:
    """A crop's mask on an empty canvas of the whole image."""
    canvas = np.zeros(shape[:2], bool)
    where.of(canvas)[:] = resize(mask.astype(np.float32), where.of(canvas).shape) > 0.5
    return canvas
