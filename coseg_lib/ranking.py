"""Manifold ranking (Zhou et al. 2004): how closely each node is tied to some query nodes."""

import numpy as np
from scipy import sparse
from scipy.spatial.distance import cdist

from coseg_lib.arrays import BoolArray, FloatArray, minmax
from coseg_lib.superpixels import Superpixels

ALPHA = 0.99  # Yang et al.'s
SHARPNESS = 10  # 1/σ² in Yang et al. and Qin et al.


def ranking_system(weights: FloatArray | sparse.sparray) -> FloatArray | sparse.sparray:
    """The matrix D − αW of the ranking f = (D − αW)⁻¹y, dense or sparse as W is."""
    degrees = np.maximum(weights.sum(axis=1), 1e-9)  # a node without edges must not be singular
    return sparse.diags_array(degrees) - ALPHA * weights


def closed_loop(regions: Superpixels) -> BoolArray:
    """Edges between superpixels within two hops, and between all those on the border."""
    edges = regions.two_hops | np.outer(regions.border, regions.border)
    np.fill_diagonal(edges, False)
    return edges


def colour_graph(colours: FloatArray, regions: Superpixels) -> FloatArray:
    """Weights of the closed loop that fall with the distance between mean colours."""
    edges = closed_loop(regions)
    weights = np.zeros(edges.shape)
    if edges.any():
        weights[edges] = np.exp(-SHARPNESS * minmax(cdist(colours, colours)[edges]))
    return weights
