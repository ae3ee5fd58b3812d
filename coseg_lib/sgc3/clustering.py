"""Constrained clustering: Algorithm 1 of Tao et al. (2017).

The side information is one more block of the matrix B, with the weight λ. A missing label is a
row of zeros, whose cosine distance to any centroid is 0: that is the indicator of Eq. 10.
"""

import warnings
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy import sparse

from coseg_lib.arrays import FloatArray, IntArray
from coseg_lib.errors import ConvergenceWarning, CosegError
from coseg_lib.labels import MISSING
from coseg_lib.sgc3.utility import one_hot


@dataclass(frozen=True)
class Clustering:
    """The partition after each iteration, and its objective (Eq. 8)."""

    history: list[IntArray]
    objective: list[float]
    converged: bool

    @property
    def labels(self) -> IntArray:
        """Each instance's final cluster, from 0."""
        return self.history[-1]

    @property
    def n_iter(self) -> int:
        """The number of iterations that changed the partition."""
        return len(self.history)


class Problem:
    """The matrix B, and the two steps of Algorithm 1 on it.

    A cluster is held as the sum of its rows, from which its centroid (Eq. 9) and its part of
    the objective both follow. B's last two columns count instances and labelled instances.
    """

    def __init__(
        self, blocks: Sequence[FloatArray], side: IntArray, weights: Sequence[float], cosine: bool
    ) -> None:
        parts = [sparse.csr_array(block, dtype=float) for block in (*blocks, one_hot(side))]
        counters = sparse.csr_array(np.column_stack([np.ones(len(side)), side != MISSING]))
        self.matrix = sparse.hstack([*parts, counters], format="csr")
        self.widths = [part.shape[1] for part in parts]
        self.starts = np.cumsum([0, *self.widths[:-1]])
        self.weights, self.cosine = np.array(weights, float), cosine
        squares = np.column_stack([part.power(2).sum(axis=1) for part in parts])
        self.own_cost = (np.sqrt(squares) if cosine else squares) @ self.weights

    def _by_block(self, sums: FloatArray) -> tuple[FloatArray, FloatArray]:
        """Each cluster's squared length in each block, and what turns its sum into a centroid."""
        squares = np.add.reduceat(sums[:, :-2] ** 2, self.starts, axis=1)
        divisor = np.sqrt(squares) if self.cosine else sums[:, [-2] * (len(self.widths) - 1) + [-1]]
        return squares, np.where(divisor > 1e-9, divisor, np.inf)

    def closeness(self, sums: FloatArray) -> FloatArray:
        """Rows c_k such that Eq. 10 is f′(b, m_k) = own_cost(b) − b·c_k."""
        squares, divisor = self._by_block(sums)
        rows = np.zeros_like(sums)
        rows[:, :-2] = sums[:, :-2] * np.repeat(self.weights / divisor, self.widths, axis=1)
        if not self.cosine:  # ‖b − m‖² = ‖b‖² − (2b·m − ‖m‖²)
            lengths = self.weights * squares / divisor**2
            rows *= 2
            rows[:, -2], rows[:, -1] = -lengths[:, :-1].sum(axis=1), -lengths[:, -1]
        return rows

    def objective(self, sums: FloatArray) -> float:
        """Eq. 8, without a pass over the instances."""
        squares, divisor = self._by_block(sums)
        return float(self.own_cost.sum() - (self.weights * squares / divisor).sum())

    def assign(self, sums: FloatArray) -> IntArray:
        """Each instance's nearest centroid. An empty cluster takes the worst-served instance."""
        rows = self.closeness(sums)
        labels, best = np.zeros(len(self.own_cost), np.int16), np.zeros(len(self.own_cost))
        for k in range(1, len(rows)):  # only differences matter, which saves one product
            advantage = self.matrix @ (rows[k] - rows[0])
            np.maximum(labels, (advantage > best) * np.int16(k), out=labels)
            np.maximum(best, advantage, out=best)
        for k in range(len(rows)):
            if not (labels == k).any():
                cost = self.own_cost - best - self.matrix @ rows[0]
                cost[np.bincount(labels)[labels] == 1] = -np.inf
                labels[cost.argmax()] = k
        return labels

    def sums(self, rows: IntArray, signs: FloatArray) -> FloatArray:
        """Sum the given rows of B into the clusters, with `signs` of shape (len(rows), K)."""
        return (self.matrix[rows].T @ signs).T

    def iterate(self, sums: FloatArray, max_iter: int) -> Clustering:
        """Assign and update from the given centroids, until the objective stops falling."""
        members = np.eye(len(sums))
        labels = self.assign(sums)
        sums = (self.matrix.T @ members[labels]).T
        history, objective = [labels], [self.objective(sums)]
        for _ in range(max_iter - 1):
            labels = self.assign(sums)
            moved = np.flatnonzero(labels != history[-1])
            sums = sums + self.sums(moved, members[labels[moved]] - members[history[-1][moved]])
            value = self.objective(sums)
            if not len(moved) or value >= objective[-1]:
                return Clustering(history, objective, converged=True)
            history.append(labels)
            objective.append(value)
        message = f"Algorithm 1 of SGC³ was still moving after {max_iter} iterations"
        warnings.warn(message, ConvergenceWarning, stacklevel=3)
        return Clustering(history, objective, converged=False)


def constrained_clustering(
    blocks: Sequence[FloatArray],
    side: IntArray,
    *,
    n_clusters: int = 2,
    weights: Sequence[float] | None = None,
    lam: float = 1e3,
    distance: str = "cosine",
    start: str = "random",
    max_iter: int = 300,
    random_state: int = 0,
) -> Clustering:
    """Cluster instances so that they fit both their features and some partial labels.

    Parameters
    ----------
    blocks : sequence of (n, d_i) arrays, dense or sparse
        One matrix for each descriptor.
    side : (n,) array
        Labels from 1, and 0 where the label is missing.
    n_clusters : int
        The number of clusters, K.
    weights : sequence of float, optional
        One for each descriptor. Equal, and summing to 1, if not given.
    lam : float
        The λ of Eq. 10.
    distance : {"cosine", "euclidean"}
        The squared Euclidean distance gives the method of Liu and Fu (2015).
    start : {"random", "side"}
        K random instances, as in the paper; or the mean of each label's instances, and a random
        instance for a cluster that has no label.
    max_iter : int
        A `ConvergenceWarning` says if this was not enough.
    random_state : int
        The same seed gives the same result.

    Examples
    --------
    >>> x = np.array([[9.0, 1], [5, 0], [1, 7], [0, 2]])
    >>> constrained_clustering([x], np.array([1, 0, 2, 0]), start="side").labels.tolist()
    [0, 0, 1, 1]
    """
    side = np.asarray(side)
    weights = [1 / len(blocks)] * len(blocks) if weights is None else weights
    if len(weights) != len(blocks) or any(block.shape[0] != len(side) for block in blocks):
        raise CosegError("give one weight for each descriptor, and one label for each of its rows")
    if not 1 <= n_clusters <= len(side):
        raise CosegError(f"n_clusters must be from 1 to the number of instances, {len(side)}")
    if distance not in ("cosine", "euclidean") or start not in ("random", "side"):
        raise CosegError("distance must be cosine or euclidean, and start random or side")
    problem = Problem(blocks, side, [*weights, lam], distance == "cosine")
    chosen = np.random.default_rng(random_state).choice(len(side), n_clusters, replace=False)
    sums = problem.matrix[chosen].toarray()
    if start == "side":
        members = side[:, None] == np.arange(1, n_clusters + 1)
        labelled = members.any(axis=0)
        sums[labelled] = (problem.matrix.T @ members.astype(float)).T[labelled]
    return problem.iterate(sums, max_iter)
