"""The cosine distance and the cosine utility: Eqs. 3 and 4 of Tao et al. (2017)."""

import numpy as np

from coseg_lib.arrays import FloatArray, IntArray, unit
from coseg_lib.labels import MISSING


def cosine_distance(a: FloatArray, b: FloatArray) -> FloatArray:
    """f(a, b) = ‖a‖(1 − cos(a, b)), along the last axis: Eq. 3. A zero `b` has cosine 0.

    >>> float(cosine_distance(np.array([3.0, 4.0]), np.array([2.0, 0.0])))
    2.0
    """
    return np.linalg.norm(a, axis=-1) - (a * unit(np.asarray(b, float))).sum(axis=-1)


def one_hot(side: IntArray) -> FloatArray:
    """Partial labels as the rows of the paper's S. A missing label is a row of zeros.

    >>> one_hot(np.array([2, 0, 1])).tolist()
    [[0.0, 1.0], [0.0, 0.0], [1.0, 0.0]]
    """
    return (side[:, None] == np.arange(1, max(side.max(), 1) + 1)).astype(float)


def contingency(labels: IntArray, side: IntArray) -> FloatArray:
    """Counts of instances by cluster (rows, in sorted order) and by side label (columns)."""
    return (np.unique(labels)[:, None] == labels) @ one_hot(side)


def cosine_utility(labels: IntArray, side: IntArray) -> float:
    """Agreement of a partition with partial labels: U_cos, Eq. 4.

    Instances whose side information is missing do not count. With no labels at all it is 0.

    >>> cosine_utility(np.array([0, 0, 1, 1]), np.array([2, 2, 1, 0]))
    1.0
    """
    known = int(np.count_nonzero(side != MISSING))
    return float(np.linalg.norm(contingency(labels, side), axis=1).sum() / max(known, 1))
