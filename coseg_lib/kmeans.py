"""Lloyd's k-means, for the many small problems on which a general one is mostly overhead."""

import numpy as np
from scipy import sparse

from coseg_lib.arrays import FloatArray, IntArray

BLOCK = 512  # rows at a time, so that their distances stay in the processor's cache


def nearest(points: FloatArray, centres: FloatArray) -> IntArray:
    """The index of each point's nearest centre."""
    offset, columns = (centres * centres).sum(axis=1) / 2, np.ascontiguousarray(centres.T)
    found = np.empty(len(points), np.intp)
    for start in range(0, len(points), BLOCK):
        closeness = points[start : start + BLOCK] @ columns
        closeness -= offset
        found[start : start + BLOCK] = closeness.argmax(axis=1)
    return found


def membership(labels: IntArray, n_labels: int) -> sparse.csc_array:
    """The 0/1 matrix, of shape (n_labels, n), whose product with rows sums them by label."""
    n = len(labels)
    return sparse.csc_array((np.ones(n, np.float32), labels, np.arange(n + 1)), (n_labels, n))


def kmeans(points: FloatArray, k: int, *, iterations: int, random_state: int = 0) -> FloatArray:
    """At most `k` centres, started from random points. An empty cluster keeps its centre."""
    centres = points[np.random.default_rng(random_state).permutation(len(points))[:k]]
    for _ in range(iterations):
        labels = nearest(points, centres)
        sizes = np.bincount(labels, minlength=len(centres))
        used = sizes > 0
        centres[used] = (membership(labels, len(centres)) @ points)[used] / sizes[used, None]
    return centres
