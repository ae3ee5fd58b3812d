"""Partial labels: what a saliency map or a user's strokes say, and where they say nothing."""

import numpy as np

from coseg_lib.arrays import FloatArray, IntArray, unit

MISSING, BACKGROUND, FOREGROUND = 0, 1, 2  # the values of Eq. 1 in Tao et al. (2017)


def partial_labels(
    saliency: FloatArray, mean: float, deviation: float, *, low: float = 0.0, high: float = 1.0
) -> IntArray:
    """Label only what is clearly salient, or clearly not: Eq. 1 of Tao et al. (2017).

    The thresholds lie `low` and `high` deviations above the mean; the defaults are the paper's.
    A flat map is all background.

    >>> partial_labels(np.array([0.1, 0.4, 0.9]), mean=0.3, deviation=0.2).tolist()
    [1, 0, 2]
    """
    labels = np.full(saliency.shape, MISSING)
    labels[saliency >= mean + high * deviation] = FOREGROUND
    labels[saliency <= mean + low * deviation] = BACKGROUND
    return labels


def stroke_labels(strokes: IntArray, regions: IntArray) -> IntArray:
    """Give each region the label that most of its stroked pixels have.

    `strokes` holds partial labels at any size, and `regions` numbers the regions from 0.
    """
    rows, columns = np.nonzero(strokes)
    under = regions[
        rows * regions.shape[0] // strokes.shape[0], columns * regions.shape[1] // strokes.shape[1]
    ]
    votes = np.zeros((regions.max() + 1, 3), int)
    np.add.at(votes, (under, strokes[rows, columns]), 1)
    return votes.argmax(axis=1)


def spread_strokes(features: FloatArray, strokes: IntArray) -> IntArray:
    """Extend the labels of stroked instances to their look-alikes in every image.

    A few strokes would otherwise drown among thousands of automatic labels. An instance is a
    look-alike if its centred features are within 60 degrees (ours) of a stroked instance's.
    """
    stroked = np.flatnonzero(strokes)
    directions = unit(features - features.mean(axis=0))
    likeness = directions @ directions[stroked].T
    nearest = strokes[stroked][likeness.argmax(axis=1)]
    return overrule(np.where(likeness.max(axis=1) > 0.5, nearest, MISSING), strokes)


def overrule(labels: IntArray, stronger: IntArray) -> IntArray:
    """`labels`, except where `stronger` has a label."""
    return np.where(stronger == MISSING, labels, stronger)
