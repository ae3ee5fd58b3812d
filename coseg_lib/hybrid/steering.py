"""How a few strokes on one photograph correct all of them.

A Gaussian process learns from the stroked cells, and carries their verdict to cells whose tokens
and colours are alike. About anything else it says nothing.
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
TOKEN_REACH, COLOUR_REACH, NOISE = 1.2, 25.0, 2.0  # of the Gaussian process
UNSURE = 0.45  # a weaker vote is none: skin and hair belong to both teams
KEEP, SMOOTHNESS = 0.01, 2.0  # what nobody votes on stays, or goes with its neighbours


def looks(image: Cells, found: Patches) -> FloatArray:
    """Each cell's token, beside its colour, which tokens all but ignore."""
    rows, columns = (image.positions * 0.999 * found.shape).astype(int).T
    tokens = found.tokens[rows * found.shape[1] + columns]
    return np.hstack([tokens / TOKEN_REACH, image.colours / COLOUR_REACH])


@dataclass(frozen=True)
class Correction:
    """A fitted Gaussian process."""

    examples: FloatArray
    weights: FloatArray

    def __call__(self, image: Cells, found: Patches) -> FloatArray:
        """Two rows: each cell's vote, from −1 (red) to 1 (green); and the score that it lacks."""
        return (np.exp(-squared_distances(looks(image, found), self.examples)) @ self.weights).T


def learn(stroked: list[tuple[Cells, Patches, FloatArray, IntArray]]) -> Correction:
    """Fit the correction to some images' cells, patches, maps of scores, and strokes."""
    rows, lessons = [], []
    for image, found, scores, strokes in stroked:
        drawn = stroke_labels(strokes, image.regions.labels)
        green, lack = drawn == FOREGROUND, 1 - image.sample(scores).clip(0, 1)
        rows.append(looks(image, found)[drawn > 0])
        lessons.append(np.column_stack([np.where(green, 1, -1), green * lack])[drawn > 0])
    targets = np.concatenate(lessons)
    sides = np.flatnonzero(targets[:, 0] > 0), np.flatnonzero(targets[:, 0] < 0)
    kept = np.concatenate([side[:: 1 + len(side) // EXAMPLES] for side in sides])
    examples = np.concatenate(rows)[kept]
    kernel = np.exp(-squared_distances(examples, examples)) + NOISE * np.eye(len(kept))
    return Correction(examples, np.linalg.solve(kernel, targets[kept]).astype(np.float32))


def raised(scores: FloatArray, image: Cells, lack: FloatArray) -> FloatArray:
    """A map of scores, with what was wrongly left out added to it."""
    missed = resize(image.regions.paint(lack.clip(0, 1)), scores.shape)
    return np.maximum(scores, np.minimum(scores + 1.5 * missed, 1))


def pruned(mask: BoolArray, image: Cells, votes: FloatArray) -> BoolArray:
    """A mask without what was wrongly kept. A cut decides, so that a head goes with its body."""
    regions, edges = image.regions, image.edges(1.0)
    area = regions.mean(resize(mask.astype(np.float32), regions.labels.shape))[:, 0] * regions.sizes
    within = (area[edges.first] > 0) & (area[edges.second] > 0)
    cost = SMOOTHNESS * (edges.cost + image.boundaries.cost / 2) * within
    gain = area * (votes - votes.clip(-UNSURE, UNSURE) + KEEP)
    kept = minimum_cut(64 * gain, Edges(edges.first, edges.second, 64 * cost))  # clear of rounding
    return mask & (resize(regions.paint((kept | (area == 0)).astype("f4")), mask.shape) > 0.5)
