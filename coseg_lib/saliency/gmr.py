"""Saliency by graph-based manifold ranking (Yang et al. 2013)."""

import numpy as np

from coseg_lib.arrays import BoolArray, FloatArray, minmax
from coseg_lib.ranking import ranking_system


def gmr(graph: FloatArray, sides: BoolArray) -> FloatArray:
    """Rank away from each side of the frame, and then towards what that leaves.

    Parameters
    ----------
    graph : (n, n) array
        Weights between superpixels, from `colour_graph`.
    sides : (4, n) array
        Which superpixels touch each side.
    """
    relevance = np.linalg.inv(ranking_system(graph))
    np.fill_diagonal(relevance, 0)  # a query must not vote for itself
    unlike_sides = np.prod([1 - minmax(relevance @ side) for side in sides], axis=0)
    return minmax(relevance @ (unlike_sides > unlike_sides.mean()))
