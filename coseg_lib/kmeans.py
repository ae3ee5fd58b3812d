"""Clustering for the many small problems on which a general k-means is mostly overhead."""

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


def bisect(points: FloatArray, k: int) -> IntArray:
    """Labels of at most `k` clusters, by halving the longest one (Orchard and Bouman 1991).

    One point more or less barely changes them, whereas it changes a random start altogether.
    So use this where rounding can decide which points there are.

    >>> labels = bisect(np.array([[0.0], [1], [10], [30]]), 3)
    >>> [int((labels == label).sum()) for label in labels]
    [2, 2, 1, 1]
    """

    def halving(label: int) -> tuple[float, IntArray]:
        """A cluster's scatter along its main axis, and its points on one side of the mean."""
        members = np.flatnonzero(labels == label)
        centred = points[members] - points[members].mean(axis=0)
        scatters, axes = np.linalg.eigh(centred.T @ centred)
        half = members[centred @ axes[:, -1] > 0]
        return scatters[-1] * (0 < len(half) < len(members)), half

    labels = np.zeros(len(points), np.intp)
    halvings = {0: halving(0)}
    for new in range(1, k):
        longest = max(halvings, key=lambda label: halvings[label][0])
        scatter, half = halvings[longest]
        if scatter <= 0:
            break
        labels[half] = new
        if new < k - 1:
            halvings |= {longest: halving(longest), new: halving(new)}
    return labels
