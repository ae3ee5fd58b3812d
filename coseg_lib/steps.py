"""Steps that more than one pipeline takes."""

import numpy as np

from coseg_lib.arrays import FloatArray, Image, IntArray, fit
from coseg_lib.cells import Cells, cells
from coseg_lib.features.colour import to_lab
from coseg_lib.labels import stroke_labels
from coseg_lib.superpixels import Superpixels, superpixels
from coseg_lib.workspace import Strokes, Workspace, step

SIDE = 300  # ours: the long side at which superpixels and their features are computed
CUT_SIDE = 500  # ours: the long side at which cuts are made
REMEMBERED = 48  # the cells of further images are made anew, to bound the memory


def small_lab(image: Image) -> FloatArray:
    """An image in Lab colours, at the size of its superpixels."""
    return to_lab(fit(image, SIDE))


@step
def oversegment(work: Workspace, n: int) -> list[Superpixels]:
    """About `n` superpixels for each image."""
    return work.map("superpixels", lambda image: superpixels(small_lab(image), n), work.images)


@step
def _remembered_cells(work: Workspace, index: int) -> Cells:
    return cells(fit(work.images[index], CUT_SIDE))


def image_cells(work: Workspace, index: int) -> Cells:
    """The cells on which an image is cut."""
    if index < REMEMBERED:
        return _remembered_cells(work, index)
    return cells(fit(work.images[index], CUT_SIDE))


def stroked_superpixels(strokes: Strokes, regions: list[Superpixels]) -> IntArray:
    """The partial labels that strokes give to the group's superpixels."""
    return np.concatenate(
        [
            stroke_labels(strokes[i], image.labels) if i in strokes else np.zeros(len(image), int)
            for i, image in enumerate(regions)
        ]
    )
