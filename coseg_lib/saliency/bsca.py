"""Saliency by background-based maps and a single-layer cellular automaton (Qin et al. 2015)."""

import numpy as np
from scipy.spatial.distance import cdist

from coseg_lib.arrays import FloatArray, minmax
from coseg_lib.kmeans import kmeans, nearest
from coseg_lib.superpixels import Superpixels

HELD = 5  # ours: the border is held down for this many steps
# All the paper's.
BORDER_CLUSTERS, STEPS = 3, 20
SIGMA_COLOUR, BETA, SIGMA_SPACE = 0.2, 10, 1.3
COHERENCE_RANGE, COHERENCE_FLOOR = 0.6, 0.2


def background_map(colours: FloatArray, regions: Superpixels) -> FloatArray:
    """How unlike each cluster of border colours a superpixel is, weighted by nearness to it."""
    border = np.flatnonzero(regions.border)
    cluster = nearest(colours[border], kmeans(colours[border], BORDER_CLUSTERS, iterations=8))
    members = (cluster[:, None] == np.unique(cluster)).astype(float)
    places = regions.mean(regions.positions())
    colour_gap = minmax(cdist(colours, colours[border]))
    unlike = 1 / (np.exp(-colour_gap / (2 * SIGMA_COLOUR**2)) + BETA)
    nearness = np.exp(-cdist(places, places[border], "sqeuclidean") / (2 * SIGMA_SPACE**2))
    distinction = minmax(unlike @ members / members.sum(axis=0))
    return minmax((distinction * (nearness @ members)).sum(axis=1))


def bsca(graph: FloatArray, colours: FloatArray, regions: Superpixels) -> FloatArray:
    """Let each superpixel repeatedly take on the saliency of its similar neighbours.

    A superpixel unlike all its neighbours has high coherence, and keeps its own value.
    """
    state, border = background_map(colours, regions), regions.border
    influence = graph / np.maximum(graph.sum(axis=1, keepdims=True), 1e-12)
    isolation = minmax(1 / np.maximum(influence.max(axis=1), 1e-12))
    coherence = COHERENCE_RANGE * isolation + COHERENCE_FLOOR
    update = np.diag(coherence) + (1 - coherence)[:, None] * influence
    for done in range(STEPS):
        if done < HELD:
            state[border] = np.maximum(state[border] - 0.6, 0.001)
        state = minmax(update @ state)
    return state
