"""Sample groups that need no download. They are for teaching, not evidence of accuracy."""

import cv2
import numpy as np

from coseg_lib.arrays import BoolArray, FloatArray, Image, blur, fit, resize
from coseg_lib.datasets.props import SHAPE, cutout, outlined, photograph, scene
from coseg_lib.errors import CosegError
from coseg_lib.group import Group

SAMPLES = {
    "cat": "an easy group: one large object, on a different scene each time",
    "cup": "the background is shared as well as the object",
    "flower": "the third photograph also holds a cup, which is salient but not common",
    "pagoda": "the last photograph holds a cup and no pagoda",
    "pair": "a cat and a flower are both common, and only a hint can say that the cat is meant",
    "motorcycle": "a real stereo pair, with a rough outline",
}
SCENES = {
    "cat": ["lawn", "leaves", "shore", "trees", "yard", "lake"],
    "cup": ["garden"] * 6,
    "flower": ["leaves", "yard", "lawn", "lake", "garden", "shore"],
    "pagoda": ["lawn", "lake", "shore", "garden", "trees", "yard", "table"],
    "pair": ["lawn", "leaves", "shore", "yard", "garden", "lake"],
}


def paste(
    canvas: FloatArray, name: str, centre: FloatArray, size: float, random: np.random.Generator
) -> BoolArray:
    """Put an object on the canvas, in a pose and a light of its own, and return its mask."""
    image, mask = cutout(name)
    rows, columns = np.nonzero(mask)
    scale = size / max(np.ptp(rows), np.ptp(columns))
    tilt = random.uniform(-1, 1) * (4 if name == "pagoda" else 16)
    middle = (columns.min() + columns.max()) / 2, (rows.min() + rows.max()) / 2
    pose = cv2.getRotationMatrix2D(middle, tilt, scale)
    pose[:, 2] -= middle
    pose[0] *= random.choice([-1, 1])
    pose[:, 2] += centre
    layers = blur(np.dstack([image, mask]).astype(np.float32), 0.35 / scale)
    placed = cv2.warpAffine(layers, pose, SHAPE[::-1])
    alpha = placed[..., 3:]
    light = random.uniform(0.92, 1.2) * random.uniform(0.95, 1.05, 3)
    canvas *= 1 - 0.4 * blur(np.roll(alpha, (7, 5), (0, 1)), 6)[..., None]  # its shadow
    canvas += alpha * (placed[..., :3] * light - canvas)
    return alpha[..., 0] > 0.5


def compose(name: str, index: int) -> tuple[Image, BoolArray]:
    """One photograph of a group, and its exact mask."""
    random = np.random.default_rng([list(SCENES).index(name), index])
    view = scene(SCENES[name][index])[:, :: random.choice([-1, 1])]
    top, left = random.integers(0, 36), random.integers(0, 48)
    canvas = resize(view[top : top + 264, left : left + 352].copy(), SHAPE)
    canvas *= random.uniform(0.9, 1.05)
    centre, size = random.uniform((140, 145), (260, 170)), random.uniform(140, 205)
    if (name, index) == ("flower", 2):
        paste(canvas, "cup", np.array([295, 195]), 140, random)
        centre, size = np.array([120.0, 160]), 150
    if name == "pair":
        paste(canvas, "flower", np.array([(290, 110)[index % 2], centre[1]]), 130, random)
        name, centre, size = "cat", np.array([(110, 290)[index % 2], 150.0]), 150
    absent = (name, index) == ("pagoda", 6)
    mask = paste(canvas, "cup" if absent else name, centre, size, random)
    return canvas.clip(0, 255).astype(np.uint8), mask & (not absent)


def stereo_pair() -> list[tuple[Image, BoolArray]]:
    """The motorcycle from the left and from the right, where it is about 48 pixels further left."""
    pair = []
    for side, shift in ("left", 0), ("right", -48):
        image = photograph(f"motorcycle_{side}.png")
        mask = np.roll(outlined("motorcycle", image.shape), shift, axis=1).astype(np.float32)
        pair.append((fit(image, 400), fit(mask, 400) > 0.5))
    return pair


def sample(name: str = "cat") -> Group:
    """A built-in group: cat, cup, flower, pagoda, pair or motorcycle.

    `SAMPLES` says what each one teaches.

    >>> sample("cup").names[:2]
    ['cup_1.png', 'cup_2.png']
    """
    if name not in SAMPLES:
        raise CosegError(f"unknown sample {name!r}; choose {', '.join(SAMPLES)}")
    made = [compose(name, i) for i in range(len(SCENES[name]))] if name in SCENES else stereo_pair()
    images, masks = zip(*made, strict=True)
    return Group(name, [f"{name}_{i + 1}.png" for i in range(len(made))], images, masks)
