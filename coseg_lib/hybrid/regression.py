"""FME's linear term: one ridge regression from tokens to labels for the whole group."""

from collections.abc import Sequence

import numpy as np
from scipy.linalg import solve

from coseg_lib.arrays import BoolArray, FloatArray, IntArray, Shape, resize
from coseg_lib.hybrid.seeds import Patches, widen
from coseg_lib.labels import BACKGROUND, FOREGROUND, MISSING

# All ours.
RIDGE, FINE_RIDGE = 1e-2, 5e-4
BORDER_WEIGHT = 4  # GO-FMR's prior: background on the frame is the surest
SURE, UNLIKELY = 0.75, 0.5  # scores over and under these become the next round's labels
SPLIT = 2  # in the second look a token predicts SPLIT × SPLIT parts of its patch


def moments(tokens: FloatArray, targets: FloatArray, weights: FloatArray) -> FloatArray:
    """The normal equations [XᵀWX | XᵀWY] of a regression with a bias. Those of images add up."""
    root = np.sqrt(weights, dtype=np.float32)[:, None]
    x = np.hstack([tokens * root, root])
    return np.hstack([x.T @ x, x.T @ (targets.astype(np.float32) * root)])


def ridge(equations: FloatArray, penalty: float) -> FloatArray:
    """The coefficients, with the bias in the last row. The penalty is per unit of weight."""
    d = len(equations)
    gram = equations[:, :d].astype(float)
    gram[np.arange(d - 1), np.arange(d - 1)] += penalty * gram[-1, -1]
    return solve(gram, equations[:, d:], assume_a="pos", check_finite=False).astype(np.float32)


def predict(tokens: FloatArray, coefficients: FloatArray) -> FloatArray:
    """Xᵀw + 1b."""
    return tokens @ coefficients[:-1] + coefficients[-1]


def fit_labels(images: Sequence[Patches], labels: Sequence[IntArray]) -> FloatArray:
    """Regress 1 on the foreground labels and 0 on the background's, with equal total weights."""
    equations = np.zeros((images[0].stored.shape[1] + 1, images[0].stored.shape[1] + 2))
    equations[-1, -2] = 1e-9  # with no labels at all, everything scores 0
    for label, stride in (BACKGROUND, 3), (FOREGROUND, 1):  # the background has patches to spare
        rows = [
            (i, np.flatnonzero(each == label)[::stride])
            for i, each in zip(images, labels, strict=True)
        ]
        tokens = widen(np.concatenate([image.stored[chosen] for image, chosen in rows]))
        border = np.concatenate([image.border[chosen] for image, chosen in rows])
        weights = np.where(border & (label == BACKGROUND), BORDER_WEIGHT, 1)
        targets = np.full((len(tokens), 1), label == FOREGROUND)
        equations += moments(tokens, targets, weights / max(weights.sum(), 1))
    return ridge(equations, RIDGE)


def scores(image: Patches, coefficients: FloatArray) -> FloatArray:
    """The regression's prediction, smoothed once on the image's graph."""
    return image.graph @ predict(image.tokens, coefficients)[:, 0]


def peak(values: FloatArray) -> float:
    """The mean of the six highest scores: how surely the object is there at all."""
    return float(np.sort(values)[-6:].mean())


def lifted(values: FloatArray) -> FloatArray:
    """Scores raised by a bounded factor, so that an unusual view of the object still peaks."""
    return values / np.clip(peak(values) / 1.05, 0.7, 1)


def relabel(values: FloatArray) -> IntArray:
    """Partial labels from scores."""
    values = lifted(values)
    return np.where(values > SURE, FOREGROUND, np.where(values < UNLIKELY, BACKGROUND, MISSING))


def likeliest(values: FloatArray) -> BoolArray:
    """The patches that are surely object, or else the twelve with the highest scores."""
    return (lifted(values) > SURE) | (values >= np.sort(values)[-12])


def coverage(mask: FloatArray, grid: Shape) -> FloatArray:
    """How much of each part of each patch a mask covers: shape (patches, SPLIT²)."""
    parts = resize(mask.astype(np.float32), (grid[0] * SPLIT, grid[1] * SPLIT))
    return parts.reshape(grid[0], SPLIT, grid[1], SPLIT).swapaxes(1, 2).reshape(-1, SPLIT**2)


def mosaic(parts: FloatArray, grid: Shape) -> FloatArray:
    """Lay the rows of `coverage` out as a map again."""
    return parts.reshape(*grid, SPLIT, SPLIT).swapaxes(1, 2).reshape(grid[0] * SPLIT, -1)
