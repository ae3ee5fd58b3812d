"""The two scores of both papers: P, the share of pixels right, and J, intersection over union."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import isnan, nan

import numpy as np

from coseg_lib.arrays import BoolArray
from coseg_lib.errors import CosegError


@dataclass(frozen=True)
class Score:
    """P and J as fractions, averaged over images, and for each image."""

    p: float
    j: float
    per_image: list[tuple[float, float]]

    def __repr__(self) -> str:
        return f"Score(p={self.p:.3f}, j={self.j:.3f})"


def mean_of_known(values: Sequence[float]) -> float:
    """The mean of the values that are not NaN, or NaN if there are none."""
    known = [value for value in values if not isnan(value)]
    return sum(known) / len(known) if known else nan


def score_image(mask: BoolArray, truth: BoolArray, name: str = "a mask") -> tuple[float, float]:
    """P and J of one mask. J is NaN if the true mask is empty."""
    mask, truth = np.asarray(mask) != 0, np.asarray(truth) != 0
    if mask.shape != truth.shape:
        raise CosegError(f"{name} has the shape {mask.shape}, but its true mask has {truth.shape}")
    wrong, both = int(np.count_nonzero(mask != truth)), int(np.count_nonzero(mask & truth))
    return 1 - wrong / mask.size, both / (both + wrong) if truth.any() else nan


def summarise(per_image: list[tuple[float, float]]) -> Score:
    """Average pairs of P and J."""
    p, j = zip(*per_image, strict=True)
    return Score(mean_of_known(p), mean_of_known(j), per_image)


def score(masks: Sequence[BoolArray], truths: Sequence[BoolArray]) -> Score:
    """Score a group's masks against the true ones; any non-zero value is the object.

    An image whose true mask is empty counts in P and not in J.

    >>> score([np.array([[1, 1, 0, 0]])], [np.array([[1, 0, 0, 0]])])
    Score(p=0.750, j=0.500)
    """
    if len(masks) != len(truths) or not len(masks):
        raise CosegError(f"cannot score {len(masks)} masks against {len(truths)} true masks")
    return summarise([score_image(masks[i], truths[i], f"mask {i}") for i in range(len(masks))])
