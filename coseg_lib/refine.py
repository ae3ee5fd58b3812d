"""GrabCut (Rother, Kolmogorov and Blake 2004): from a rough map to a mask that follows edges."""

import numpy as np

from coseg_lib.arrays import BoolArray, FloatArray
from coseg_lib.cells import Cells
from coseg_lib.kmeans import bisect
from coseg_lib.mincut import minimum_cut

COMPONENTS = 5  # GrabCut's: Gaussians in each side's colour model
NOISE = 2.0  # ours: a floor under each variance, in Lab units


def log_densities(
    moments: FloatArray, sizes: FloatArray, inside: BoolArray, component: FloatArray
) -> FloatArray:
    """Fit a mixture to the cells `inside`; give each weighted Gaussian's log density at all cells.

    `moments` holds 1, the colour and its outer product, so that both steps are matrix products.
    """
    totals = ((np.unique(component)[:, None] == component) * sizes[inside]) @ moments[inside]
    weight, mean = totals[:, 0], totals[:, 1:4] / totals[:, :1]
    covariance = (totals[:, 4:] / totals[:, :1]).reshape(-1, 3, 3) - mean[:, None] * mean[..., None]
    precision = np.linalg.inv(covariance + NOISE * np.eye(3))
    pull = np.einsum("kij,kj->ki", precision, mean)
    level = np.log(weight / weight.sum()) + np.linalg.slogdet(precision)[1] / 2
    level -= (pull * mean).sum(axis=1) / 2
    return np.column_stack([level, pull, -precision.reshape(-1, 9) / 2]) @ moments.T


def grabcut(
    image: Cells,
    probability: FloatArray,
    *,
    background: float = 0.18,
    threshold: float = 0.3,
    trust: float = 1.0,
    smoothness: float = 100.0,
    iterations: int = 3,
) -> BoolArray:
    """Alternate between fitting both sides' colours and finding the best cut for them.

    Parameters
    ----------
    image : Cells
        The image.
    probability : (height, width) array
        The map, in 0 to 1, at any size.
    background : float
        What lies under this probability stays background.
    threshold : float
        What lies over this probability starts as the object. If that leaves either side with
        too few cells to fit its colours, the start is the answer.
    trust : float
        The weight of the map beside the colours in every cut; 0 uses it only as the start.
    smoothness : float
        The cost of a pixel's length of outline through flat colour.
    iterations : int
        The number of cuts.
    """
    chance, sizes = image.sample(probability), image.regions.sizes
    colours, edges = image.colours.astype(float), image.edges(smoothness)
    products = (colours[:, None] * colours[..., None]).reshape(-1, 9)
    moments = np.column_stack([np.ones(len(colours)), colours, products])
    bias = np.where(chance < background, -np.inf, trust * (chance - threshold))
    inside = chance > threshold
    densities: list[FloatArray] = []
    for _ in range(iterations):
        sides = inside, ~inside
        if min(side.sum() for side in sides) < COMPONENTS:
            break
        if densities:
            parts = [d[:, side].argmax(axis=0) for d, side in zip(densities, sides, strict=True)]
        else:
            parts = [bisect(colours[side], COMPONENTS) for side in sides]
        densities = [
            log_densities(moments, sizes, *pair) for pair in zip(sides, parts, strict=True)
        ]
        evidence = densities[0].max(axis=0) - densities[1].max(axis=0)
        inside = minimum_cut((evidence + bias) * sizes, edges)
    return image.regions.paint(inside)
