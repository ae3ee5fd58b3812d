"""Array types, and the few array operations that every method needs."""

from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

# The names document intent; NumPy's own stubs cannot follow a dtype through arithmetic.
type Image = NDArray[Any]  # (height, width, 3), uint8, RGB
type FloatArray = NDArray[Any]
type IntArray = NDArray[Any]
type BoolArray = NDArray[Any]
type Shape = tuple[int, ...]

SHORTEST_SIDE = 16  # ours: below this, filters and superpixels have nothing to work on


def minmax(values: FloatArray) -> FloatArray:
    """Stretch values to fill 0 to 1. Values that differ only by rounding become 0.

    >>> minmax(np.array([2.0, 3.0, 6.0])).tolist()
    [0.0, 0.25, 1.0]
    """
    low, high = values.min(), values.max()
    if high - low <= 1e-6 * max(abs(high), abs(low)):
        return np.zeros_like(values)
    return (values - low) / (high - low)


def unit(rows: FloatArray) -> FloatArray:
    """Scale each row to length 1. A row of zeros stays zero."""
    length = np.sqrt(np.einsum("...i,...i->...", rows, rows))[..., None]
    return rows / np.maximum(length, 1e-30)


def squared_distances(a: FloatArray, b: FloatArray) -> FloatArray:
    """Squared Euclidean distance from every row of `a` to every row of `b`."""
    return np.maximum((a * a).sum(1)[:, None] + (b * b).sum(1) - 2 * a @ b.T, 0)


def fitted_shape(shape: Shape, long_side: float) -> Shape:
    """The height and width that keep the aspect ratio and have the given long side."""
    scale = long_side / max(shape[:2])
    return tuple(max(SHORTEST_SIDE, round(side * scale)) for side in shape[:2])


def resize(values: FloatArray, shape: Shape) -> FloatArray:
    """Resize an image or a map: by averaging if it shrinks, bilinearly if it grows."""
    if values.shape[:2] == tuple(shape[:2]):
        return values
    shrinks = shape[0] <= values.shape[0] and shape[1] <= values.shape[1]
    method = cv2.INTER_AREA if shrinks else cv2.INTER_LINEAR
    return cv2.resize(values, (shape[1], shape[0]), interpolation=method)


def fit(image: Image, long_side: float) -> Image:
    """Resize an image to the given long side."""
    return resize(image, fitted_shape(image.shape, long_side))


def blur(values: FloatArray, sigma: float) -> FloatArray:
    """Smooth each channel with a Gaussian that is cut off at three deviations."""
    width = 2 * int(np.ceil(3 * sigma)) + 1
    return cv2.GaussianBlur(values, (width, width), sigma)
