"""Hierarchical saliency (Yan et al. 2013): contrast at three scales, reconciled on a tree."""

import cv2
import numpy as np
from scipy.sparse.csgraph import connected_components
from scipy.spatial.distance import cdist

from coseg_lib.arrays import BoolArray, FloatArray, IntArray, blur, fit, minmax, resize
from coseg_lib.cells import SQUARE, flood, gradient
from coseg_lib.kmeans import membership
from coseg_lib.superpixels import Superpixels

SCALES = (3, 17, 33)  # the paper's, in pixels of an image that is 400 long
REACH, CENTRE_BIAS = 0.2**2, 9  # the paper's
SIDE = 150  # ours: the size at which regions are merged
FLAT = 16  # ours: a gentler gradient counts as none, so that a sky is one region
CONSISTENCY = 20.0  # ours: the weight that ties a region to its parent


def watershed(lab: FloatArray) -> Superpixels:
    """Over-segment an image by flooding it from the minima of its gradient."""
    smooth = blur(lab, 0.7)
    slope = np.maximum(gradient(smooth), FLAT)
    minima = (slope <= cv2.erode(slope, SQUARE)).astype(np.uint8)
    colours = (2 * smooth + (0, 128, 128)).clip(0, 255).astype(np.uint8)
    return flood(colours, cv2.connectedComponents(minima)[1])


def holds_square(labels: IntArray, side: int) -> BoolArray:
    """Which regions have room for a square of the given side: the paper's measure of scale."""
    window = np.ones((side, side), np.uint8)
    inside = cv2.erode(labels, window) == cv2.dilate(labels, window)
    return np.bincount(labels[inside], minlength=labels.max() + 1) > 0


def merge_small(basins: Superpixels, owner: IntArray, sums: FloatArray, side: int) -> IntArray:
    """Merge each region below a scale into its neighbour of nearest colour, until none is left.

    `owner` gives each basin's region, and `sums` its pixel count and its summed colour.
    """
    first, second = basins.touching()
    pairs = np.unique(first.astype(int) * len(basins) + second)
    first, second = np.divmod(pairs, len(basins))
    first, second = np.concatenate([first, second]), np.concatenate([second, first])
    while True:
        n = owner.max() + 1
        small = ~holds_square(basins.paint(owner.astype(np.int16)), side)
        a, b = owner[first], owner[second]
        candidates = small[a] & (a != b)
        if not candidates.any():
            return owner
        a, b = a[candidates], b[candidates]
        totals = membership(owner, n) @ sums
        colours = totals[:, 1:4] / totals[:, :1]
        gaps = np.square(colours[a] - colours[b]).sum(axis=1)
        least = np.full(n, np.inf)
        np.minimum.at(least, a, gaps)
        target, best = np.arange(n), gaps == least[a]
        target[a[best]] = b[best]
        owner = connected_components(membership(target, n), directed=False)[1][owner]


def cues(totals: FloatArray, scale: int) -> FloatArray:
    """Each region's contrast with those near it, times its closeness to the centre."""
    sizes, means = totals[:, 0], totals[:, 1:] / totals[:, :1]
    colours, places, centrality = means[:, :3], means[:, 3:5], means[:, 5]
    nearness = np.exp(-cdist(places, places, "sqeuclidean") / (REACH * scale))
    return minmax((nearness * cdist(colours, colours)) @ sizes * centrality)


def infer(cue_layers: list[FloatArray], parents: list[IntArray]) -> FloatArray:
    """Minimise Σ(s − cue)² + λΣ(s − parent's s)² exactly, by belief propagation.

    Every belief is a parabola, held as its curvature and its curvature times its minimiser.
    Returns the finest layer.
    """
    curvature = [np.ones(len(layer)) for layer in cue_layers]
    pull = [layer.copy() for layer in cue_layers]
    for level, parent in enumerate(parents):
        damping = CONSISTENCY / (curvature[level] + CONSISTENCY)
        curvature[level + 1] += np.bincount(parent, damping * curvature[level])
        pull[level + 1] += np.bincount(parent, damping * pull[level])
    best = pull[-1] / curvature[-1]
    for level in reversed(range(len(parents))):
        best = (pull[level] + CONSISTENCY * best[parents[level]]) / (curvature[level] + CONSISTENCY)
    return best


def hs(lab: FloatArray) -> FloatArray:
    """A saliency map in 0 to 1, of the image's size."""
    small = fit(lab, SIDE)
    basins = watershed(small)
    places = basins.positions()
    centrality = np.exp(-CENTRE_BIAS * ((places[..., 0] - 0.5) ** 2 + (places[..., 1] - 0.5) ** 2))
    values = np.dstack([np.ones_like(centrality), small, places, centrality])
    sums = basins.mean(values) * basins.sizes[:, None]
    owners, layers = [np.arange(len(basins))], []
    for scale in SCALES:
        side = max(2, round(scale * SIDE / 400))
        owners.append(merge_small(basins, owners[-1], sums, side))
        layers.append(cues(membership(owners[-1], int(owners[-1].max()) + 1) @ sums, scale))
    parents = [owners[k + 1][np.unique(owners[k], return_index=True)[1]] for k in (1, 2)]
    finest = minmax(infer(layers, parents)).astype(np.float32)
    return resize(basins.paint(finest[owners[1]]), lab.shape)
