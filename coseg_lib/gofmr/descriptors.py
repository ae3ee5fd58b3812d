"""What GO-FMR knows about a superpixel: Section 2.1 of Quan et al. (2016)."""

import numpy as np

from coseg_lib.arrays import FloatArray
from coseg_lib.features.colour import colour_histograms
from coseg_lib.features.sift import dense_sift, on_grid
from coseg_lib.features.texture import gabor_energy
from coseg_lib.kmeans import membership
from coseg_lib.superpixels import Superpixels

HIGH_DIMENSION = 24  # the paper's


def low_level(lab: FloatArray, regions: Superpixels) -> list[FloatArray]:
    """Colour, texture and dense SIFT, each of shape (n, d)."""
    colour = np.sqrt(colour_histograms(lab, regions))
    texture = np.sqrt(regions.mean(gabor_energy(lab[..., 0].copy(), (1.2, 2.0), 6)))
    points = membership(on_grid(regions.labels).ravel(), len(regions))
    sift = points @ dense_sift(lab, cell=4).reshape(-1, 128)
    sift /= np.maximum(points.sum(axis=1), 1)[:, None]
    return [block.astype(np.float32) for block in (colour, texture, sift)]


def max_pool(maps: FloatArray, regions: Superpixels) -> FloatArray:
    """Each superpixel's largest response in feature maps that cover the image."""
    rows, columns = (
        ((np.arange(cells) + 0.5) * side / cells).astype(int)
        for cells, side in zip(maps.shape, regions.labels.shape, strict=False)
    )
    owner = regions.labels[np.ix_(rows, columns)].ravel()
    flat = maps.reshape(len(owner), -1)
    centres = (regions.mean(regions.positions()) * 0.999 * maps.shape[:2]).astype(int)
    pooled = maps[centres[:, 0], centres[:, 1]]  # for a superpixel too small to hold a cell
    for region in np.unique(owner):
        pooled[region] = flat[owner == region].max(axis=0)
    return pooled


def reduce(features: FloatArray) -> FloatArray:
    """The 24 leading principal components, which is what a linear auto-encoder learns.

    They come from subspace iteration (Halko et al. 2011), from a fixed start.
    """
    centred = features - features.mean(axis=0)
    span = np.random.default_rng(0).normal(size=(centred.shape[1], 2 * HIGH_DIMENSION))
    for _ in range(4):
        span = np.linalg.qr(centred.T @ (centred @ span.astype(centred.dtype)))[0]
    left, strengths, _ = np.linalg.svd(centred @ span, full_matrices=False)
    return (left * strengths)[:, :HIGH_DIMENSION]
