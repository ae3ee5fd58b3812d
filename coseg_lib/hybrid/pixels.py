"""From a coarse map of scores to a mask that follows the photograph's edges."""

from dataclasses import dataclass

import cv2
import numpy as np

from coseg_lib.arrays import BoolArray, FloatArray, IntArray, resize
from coseg_lib.cells import Cells
from coseg_lib.labels import FOREGROUND, stroke_labels
from coseg_lib.mincut import minimum_cut

BINS = (16, 32, 32)  # ours: of L in 0 to 100, and of a and b within ±80


@dataclass(frozen=True)
class Energy:
    """The terms of a cut, beside the log ratio of the two sides' colour histograms."""

    threshold: float  # the score at which a pixel is as likely object as background
    trust: float  # the weight of the score
    smoothness: float  # the cost of a pixel's length of outline through flat colour
    rarity: float  # the weight of the log ratio of the two sides' areas
    floor: float  # scores under this are background
    cuts: int


def shrunk(scores: FloatArray) -> FloatArray:
    """Pull a map's outline in a little: a patch that is merely near the object scores high too."""
    fine = resize(scores, (4 * scores.shape[0], 4 * scores.shape[1]))
    return 0.7 * fine + 0.3 * cv2.erode(fine, cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (7, 7)))


def colour_shares(bins: IntArray, weights: FloatArray) -> FloatArray:
    """How common each cell's colour is among the weighted cells, from a smoothed histogram."""
    counts = np.bincount(bins, weights, np.prod(BINS)).astype(np.float32).reshape(BINS)
    kernel = np.array([1, 4, 1], np.float32) / 6
    counts = cv2.sepFilter2D(counts, -1, kernel, kernel)  # along L and a
    counts = cv2.filter2D(counts.reshape(-1, BINS[2]), -1, kernel[None])  # along b
    return counts.ravel()[bins] / weights.sum() + 1e-5


def cut(
    image: Cells, scores: FloatArray, energy: Energy, strokes: IntArray | None = None
) -> BoolArray:
    """Alternate between both sides' colour histograms and the best cut, as GrabCut does."""
    score, sizes = image.sample(scores), image.regions.sizes
    scaled = (image.colours + (0, 80, 80)) / (100, 160, 160) * BINS
    bins = np.ravel_multi_index(tuple(scaled.astype(int).T), BINS, mode="clip")
    bias = np.where(score < energy.floor, -np.inf, energy.trust * (score - energy.threshold))
    if strokes is not None:
        drawn = stroke_labels(strokes, image.regions.labels)
        bias[drawn > 0] = np.where(drawn[drawn > 0] == FOREGROUND, np.inf, -np.inf)
    inside, edges = bias > 0, image.edges(energy.smoothness)
    for _ in range(energy.cuts):
        if inside.all() or not inside.any():
            break
        ours, theirs = sizes * inside, sizes * ~inside
        evidence = np.log(colour_shares(bins, ours) / colour_shares(bins, theirs))
        evidence += energy.rarity * np.log(ours.sum() / theirs.sum())
        inside = minimum_cut((evidence.clip(-4, 4) + bias) * sizes, edges)
    return image.regions.paint(inside)
