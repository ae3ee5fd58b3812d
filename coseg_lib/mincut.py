"""The best two-way labelling of a graph, as a minimum cut."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import breadth_first_order, maximum_flow

from coseg_lib.arrays import BoolArray, FloatArray, IntArray

RESOLUTION = 8  # SciPy's capacities are whole numbers, so costs are counted in eighths


@dataclass(frozen=True)
class Edges:
    """Pairs of nodes, each listed once, and the cost of giving them different labels."""

    first: IntArray
    second: IntArray
    cost: FloatArray


def _both_ways(edges: Edges) -> tuple[IntArray, IntArray, FloatArray]:
    a, b = edges.first, edges.second
    return np.concatenate([a, b]), np.concatenate([b, a]), np.tile(edges.cost, 2)


def minimum_cut(gain: FloatArray, edges: Edges) -> BoolArray:
    """The set of nodes that maximises its total gain, less the cost of the edges that leave it.

    A gain of ±inf fixes a node.

    >>> chain = Edges(np.array([0, 1]), np.array([1, 2]), np.array([2.0, 2.0]))
    >>> minimum_cut(np.array([5.0, -1.0, 5.0]), chain).tolist()
    [True, True, True]
    """
    (a, b, cost), gain, n = _both_ways(edges), gain.astype(float), len(gain)
    for _ in range(3):  # a node whose gain outweighs all its edges is decided: drop it
        free = np.abs(gain) < np.bincount(a, cost, n)
        leaving = np.flatnonzero(free[a] & ~free[b])
        gain += np.bincount(a[leaving], np.where(gain[b[leaving]] > 0, 1, -1) * cost[leaving], n)
        kept = np.flatnonzero(free[a] & free[b])
        a, b, cost = a[kept], b[kept], cost[kept]
    chosen, nodes = gain > 0, np.flatnonzero(free)
    index, source, sink = np.cumsum(free) - 1, len(nodes), len(nodes) + 1
    tails = np.concatenate([index[a], np.where(chosen[nodes], source, index[nodes])])
    heads = np.concatenate([index[b], np.where(chosen[nodes], index[nodes], sink)])
    capacity = np.rint(RESOLUTION * np.concatenate([cost, np.abs(gain[nodes])])).astype(np.int32)
    network = sparse.csr_array((capacity, (tails, heads)), shape=(sink + 1, sink + 1))
    residual = network - maximum_flow(network, source, sink).flow
    residual.eliminate_zeros()
    reached = breadth_first_order(residual, source, return_predecessors=False)[1:]
    chosen[nodes] = False
    chosen[nodes[reached]] = True
    return chosen
