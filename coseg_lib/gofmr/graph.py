"""The closed-loop graph (Eqs. 1 to 3 of Quan et al. 2016), and its update (Eq. 8)."""

from collections.abc import Sequence

import numpy as np
from scipy import sparse

from coseg_lib.arrays import BoolArray, FloatArray, IntArray

NEGLIGIBLE = 1e-3  # ours: most pairs in a clique weigh less, and are left unjoined


def scaled_features(blocks: Sequence[FloatArray], weights: Sequence[float]) -> FloatArray:
    """Descriptors side by side, each scaled so that its mean squared distance is its weight.

    The paper gives no scaling, and Eq. 1 means nothing without one.
    """
    spreads = [max(2 * block.var(axis=0, dtype=float).sum(), 1e-12) for block in blocks]
    return np.hstack([b * np.sqrt(w / s) for b, w, s in zip(blocks, weights, spreads, strict=True)])


def affinity(
    features: FloatArray, neighbours: Sequence[BoolArray], cliques: Sequence[BoolArray]
) -> sparse.csr_array:
    """The matrix A, with a_ij = exp(−‖c_i − c_j‖²) on every edge: Eqs. 1 and 2.

    Parameters
    ----------
    features : (n, t) array
        All the images' superpixels, image by image.
    neighbours : sequence of square bool arrays
        The edges within each image.
    cliques : sequence of (n,) bool arrays
        Sets of superpixels that are all joined to each other, across the images.
    """

    def weights(rows: IntArray) -> FloatArray:
        part = centred[rows]
        lengths = (part * part).sum(axis=1)
        return np.exp(np.clip(2 * part @ part.T - lengths - lengths[:, None], -60, 0))

    centred, n = (features - features.mean(axis=0)).astype(np.float32), len(features)
    images = np.split(np.arange(n), np.cumsum([len(edges) for edges in neighbours])[:-1])
    within = [sparse.csr_array(weights(r) * e) for r, e in zip(images, neighbours, strict=True)]
    graph = sparse.block_diag(within, format="csr")
    for clique in cliques:
        members = np.flatnonzero(clique).astype(np.int32)
        joined = weights(members)
        np.fill_diagonal(joined, 0)
        first, second = np.nonzero(joined > NEGLIGIBLE)
        edges = joined[first, second], (members[first], members[second])
        graph = graph.maximum(sparse.csr_array(edges, (n, n)))
    return graph.astype(float)


def project_rows(values: FloatArray, starts: IntArray, totals: FloatArray) -> FloatArray:
    """Project each row onto the simplex {s ≥ 0, Σs = total}, by Michelot's (1986) algorithm.

    The rows lie end to end in `values`, and begin at `starts`; none is empty.

    >>> project_rows(np.array([1.0, 0.5, -1.0]), np.array([0]), np.array([1.0])).round(9).tolist()
    [0.75, 0.25, 0.0]
    """
    lengths = np.diff(starts, append=len(values))
    active = lengths
    excess = values - np.repeat((np.add.reduceat(values, starts) - totals) / active, lengths)
    while True:  # raise each row's level until it cuts off no more entries
        np.maximum(excess, 0, out=excess)
        before, active = active, np.add.reduceat(excess > 0, starts, dtype=np.int32)
        if np.array_equal(before, active):
            return excess
        surplus = np.maximum(np.add.reduceat(excess, starts) - totals, 0)
        excess -= np.repeat(surplus / np.maximum(active, 1), lengths)


def update_graph(
    a: sparse.csr_array, f: FloatArray, eta: float, *, unit_rows: bool = False
) -> sparse.csr_array:
    """The S that minimises d_i·s_i + η‖s_i − a_i‖² in each row, on the edges of A: Eq. 8.

    Each row keeps the sum that it has in A; with `unit_rows` it sums to 1, as printed.
    """
    lengths = np.diff(a.indptr)
    starts = a.indptr[:-1][lengths > 0]
    if not len(starts):
        return a
    scaled = f / np.sqrt(2 * eta)
    target = np.repeat(scaled, lengths)
    target -= scaled.take(a.indices)
    target *= target
    np.subtract(a.data, target, out=target)
    totals = np.ones(len(starts)) if unit_rows else np.add.reduceat(a.data, starts)
    return sparse.csr_array((project_rows(target, starts, totals), a.indices, a.indptr), a.shape)
