"""The objects and scenes from which the sample groups are made.

All come from photographs inside scikit-image and scikit-learn; the book's manual credits each.
The outlines are model-labelled, as x, y, x, y, ... in the photograph's pixels.
"""

from functools import cache
from importlib.util import find_spec
from pathlib import Path

import cv2
import numpy as np

from coseg_lib.arrays import BoolArray, FloatArray, Image, Shape, blur, resize
from coseg_lib.io import decode

SHAPE = (300, 400)
EARS = 75  # rows mirrored above the cat, whose ears the photograph cuts off
# fmt: off
OUTLINES = {
    "cat": [
        38, 30, 30, -15, 36, -68, 66, -52, 112, -14, 170, -26, 240, -27, 305, -14, 350, -48, 384,
        -64, 390, -15, 384, 25, 355, 70, 362, 120, 357, 160, 335, 195, 320, 225, 312, 258, 292, 285,
        250, 296, 200, 290, 150, 268, 100, 232, 60, 185, 36, 130, 32, 75,
    ],
    "pagoda": [
        198, 32, 213, 32, 216, 62, 245, 88, 282, 104, 318, 116, 316, 128, 294, 136, 296, 162, 328,
        171, 326, 181, 318, 186, 320, 228, 329, 238, 351, 251, 341, 268, 343, 308, 347, 324, 290,
        348, 185, 348, 130, 336, 78, 332, 82, 282, 65, 272, 76, 252, 96, 240, 98, 190, 85, 182, 88,
        168, 118, 162, 119, 136, 96, 126, 98, 108, 140, 98, 172, 82, 195, 62,
    ],
    "motorcycle": [
        121, 315, 128, 275, 150, 248, 150, 235, 110, 248, 112, 225, 92, 220, 96, 196, 148, 202, 138,
        160, 155, 144, 170, 158, 240, 167, 280, 192, 355, 188, 392, 172, 388, 142, 420, 120, 462,
        140, 490, 112, 500, 76, 535, 100, 538, 122, 578, 118, 580, 140, 560, 145, 552, 195, 578,
        262, 615, 272, 642, 308, 672, 350, 683, 395, 668, 435, 630, 451, 580, 437, 535, 390, 512,
        330, 505, 305, 522, 278, 495, 228, 468, 232, 478, 300, 468, 345, 425, 378, 335, 370, 278,
        358, 250, 388, 205, 400, 160, 386, 130, 355,
    ],
}
# fmt: on
# Crops that hold no object, as top, bottom, left and right.
CROPS = {
    "lake": ("china.jpg", 110, 310, 356, 622),
    "trees": ("china.jpg", 215, 427, 368, 640),
    "leaves": ("flower.jpg", 20, 360, 452, 640),
    "sky": ("china.jpg", 0, 262, 335, 545),
    "wood": ("coffee.png", 0, 400, 485, 600),
}


@cache
def photograph(file: str) -> Image:
    """A photograph that comes with scikit-learn (the JPEG files) or with scikit-image."""
    package, folder = ("sklearn", "datasets/images") if ".jpg" in file else ("skimage", "data")
    spec = find_spec(package)  # importing scikit-learn would take a second
    assert spec and spec.origin
    return decode(Path(spec.origin).parent / folder / file)[0]


def outlined(name: str, shape: Shape, down: int = 0) -> BoolArray:
    """The inside of an outline, with its corners rounded."""
    corners = np.array(OUTLINES[name], np.int32).reshape(-1, 2) + (0, down)
    return blur(cv2.fillPoly(np.zeros(shape[:2], np.float32), [corners], 1), 2) > 0.5


def cutout(name: str) -> tuple[Image, BoolArray]:
    """An object's photograph, and the object's mask in it."""
    if name == "cat":
        image = np.pad(photograph("chelsea.png"), ((EARS, 0), (0, 0), (0, 0)), "reflect")
        return image, outlined(name, image.shape, EARS)
    if name == "pagoda":
        return photograph("china.jpg"), outlined(name, photograph("china.jpg").shape)
    image = photograph({"cup": "coffee.png", "flower": "flower.jpg"}[name])
    y, x = np.indices(image.shape[:2])
    if name == "flower":
        petals = blur(image[..., 0], 1.5) > 90
        return image, np.hypot(x - 308, y - 220) < np.where(petals, 142, 110)
    saucer = np.hypot((x - 277) / 200, (y - 226) / 162)
    rim = np.hypot((x - 290) / 117, (y - 113) / 95)
    return image, np.asarray(np.minimum(saucer, rim) < 1)


def crop(name: str) -> FloatArray:
    file, top, bottom, left, right = CROPS[name]
    return photograph(file)[top:bottom, left:right].astype(np.float32)


def tinted(file: str, colour: tuple[int, int, int], contrast: float) -> FloatArray:
    """A grey texture in a colour."""
    grey = photograph(file).astype(np.float32)
    return np.array(colour, np.float32) * (1 + contrast * (grey / grey.mean() - 1))


def ground(texture: FloatArray, rows: int) -> FloatArray:
    """A texture laid flat, so that it recedes to the horizon."""
    depth = 1 / np.linspace(0.3, 1, rows, dtype=np.float32)[:, None]
    across = np.linspace(-300, 300, SHAPE[1], dtype=np.float32) * depth
    along = np.broadcast_to(330 * depth, across.shape).copy()
    return cv2.remap(
        blur(texture, 1), across, along, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REFLECT
    )


def scene(name: str) -> FloatArray:
    """A background: a crop, or a lawn, a path or a table below a view or a wall."""
    if name in ("lake", "trees", "leaves"):
        return resize(crop(name), SHAPE)
    wall = blur(tinted("brick.png", (196, 188, 176), 0.35), 1.5).swapaxes(0, 1)[:200].copy()
    lawn, gravel = (
        tinted("grass.png", (92, 132, 58), 0.7),
        tinted("gravel.png", (150, 150, 152), 0.6),
    )
    above, below, horizon = {
        "lawn": (crop("sky")[130:], lawn, 105),
        "shore": (crop("sky")[90:], gravel, 150),
        "garden": (blur(crop("trees")[115:, :190], 1), lawn, 110),
        "yard": (wall, gravel, 165),
        "table": (wall, crop("wood") * 0.5 + 60, 130),
    }[name]
    return np.vstack([resize(above, (horizon, SHAPE[1])), ground(below, SHAPE[0] - horizon)])
