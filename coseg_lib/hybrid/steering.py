"""How a few strokes on one photograph correct all of them.

A Gaussian process learns, from the stroked cells, by how much the scores were wrong, and predicts
that error wherever the tokens and the colours are alike. Elsewhere it predicts none.
"""

from dataclasses import dataclass

import numpy as np

from coseg_lib.arrays import BoolArray, FloatArray, IntArray, resize, squared_distances
from coseg_lib.cells import Cells
from coseg_lib.hybrid.seeds import Patches
from coseg_lib.labels import FOREGROUND, stroke_labels
from coseg_lib.mincut import Edges, minimum_cut

# All ours.
EXAMPLES = 400  # stroked cells of each colour that are learned from
K = dict(tw=0.5, cw=40.0, noise=0.3, b=0.4, potts=10.0, base=0.5, g=1.0, dead=0.0)


def looks(image: Cells, found: Patches) -> FloatArray:
    """Each cell's token, beside its colour, which tokens all but ignore."""
    rows, columns = (image.positions * 0.999 * found.shape).astype(int).T
    tokens = found.tokens[rows * found.shape[1] + columns]
    return np.hstack([tokens / np.float32(np.sqrt(2 * K["tw"])), image.colours / K["cw"]])


@dataclass(frozen=True)
class Correction:
    """A fitted Gaussian process."""

    examples: FloatArray
    weights: FloatArray

    def __call__(self, image: Cells, found: Patches) -> FloatArray:
        """For each cell: near 1 if it was wrongly left out, near −1 if wrongly kept, else 0."""
        return np.exp(-squared_distances(looks(image, found), self.examples)) @ self.weights


def learn(stroked: list[tuple[Cells, Patches, FloatArray, IntArray]]) -> Correction:
    """Fit the correction to some images' cells, patches, maps of scores, and strokes."""
    rows, errors, labels = [], [], []
    for image, found, scores, strokes in stroked:
        drawn = stroke_labels(strokes, image.regions.labels)
        rows.append(looks(image, found)[drawn > 0])
        errors.append(((drawn == FOREGROUND) - image.sample(scores).clip(0, 1))[drawn > 0])
        labels.append(drawn[drawn > 0])
    green = np.concatenate(labels) == FOREGROUND
    sides = np.flatnonzero(green), np.flatnonzero(~green)
    kept = np.concatenate([side[:: 1 + len(side) // EXAMPLES] for side in sides])
    examples = np.concatenate(rows)[kept]
    kernel = np.exp(-squared_distances(examples, examples)) + K["noise"] * np.eye(len(kept))
    return Correction(examples, np.linalg.solve(kernel, np.concatenate(errors)[kept]).astype("f4"))


def raised(scores: FloatArray, image: Cells, errors: FloatArray) -> FloatArray:
    """A map of scores, with what was wrongly left out added to it."""
    missed = resize(image.regions.paint(errors.clip(0, 1)), scores.shape)
    return np.maximum(scores, np.minimum(scores + K["g"] * missed, 1))


def pruned(mask: BoolArray, image: Cells, errors: FloatArray) -> BoolArray:
    """A mask without what was wrongly kept. A cut decides, so that a head goes with its body."""
    regions = image.regions
    area = regions.mean(resize(mask.astype(np.float32), regions.labels.shape))[:, 0] * regions.sizes
    edges = image.edges(K["potts"])
    within = (area[edges.first] > 0) & (area[edges.second] > 0)
    cost = (edges.cost + K["base"] * K["potts"] * image.boundaries.cost) * within
    v = np.minimum(errors, 0) + K["b"]
    v = np.sign(v) * np.maximum(abs(v) - K["dead"], 0.01)
    kept = minimum_cut(8 * area * v, Edges(edges.first, edges.second, 8 * cost))
    return mask & (resize(regions.paint((kept | (area == 0)).astype("f4")), mask.shape) > 0.5)
