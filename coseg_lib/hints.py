"""Reading a user's strokes: green on the object, red on the background."""

import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import cv2
import numpy as np

from coseg_lib.arrays import Image, IntArray, Shape
from coseg_lib.errors import CosegError
from coseg_lib.folders import comparable, mask_names, pictures
from coseg_lib.io import Photo, decode
from coseg_lib.labels import BACKGROUND, FOREGROUND

type Hints = str | os.PathLike[str] | Mapping[str, Any]
type Stroke = tuple[tuple[int, int, int], list[int]]  # a colour, and x, y, x, y, ...

GREEN, RED, WIDTH = (0, 255, 0), (255, 0, 0), 7
# Ours: by how much a stroke's own channel exceeds the others. Paint programs' greens are dull.
GREEN_MARGIN, RED_MARGIN = 70, 100


def draw(strokes: Sequence[Stroke], shape: Shape, zoom: float = 1.0) -> Image:
    """A hint of the given height and width: strokes on black, enlarged `zoom` times."""
    canvas = np.zeros((*shape[:2], 3), np.uint8)
    for colour, line in strokes:
        points = (np.reshape(line, (-1, 2)) * zoom).astype(np.int32)
        cv2.polylines(canvas, [points], False, colour, max(1, round(WIDTH * zoom)))
    return canvas


def match_hints(hints: Hints, names: Sequence[str]) -> dict[str, Any]:
    """Pair each hint, a path or an array, with the name of its photograph."""
    if isinstance(hints, Mapping):
        given = dict(hints)
    else:
        given = {path.name: path for path in pictures(Path(hints))}
        if not given:
            raise CosegError(f"{hints} holds no hints: PNG files named like their photographs")
    owners = {comparable(m): name for m, name in zip(mask_names(names), names, strict=True)}
    matched = {}
    for key, hint in given.items():
        owner = owners.get(comparable(key)) or owners.get(comparable(f"{key}.png"))
        if owner is None and key not in names:
            raise CosegError(
                f"the hint {key} matches no photograph; it must be a PNG named like the mask"
            )
        matched[owner or key] = Path(hint) if isinstance(hint, str | os.PathLike) else hint
    return matched


def read_strokes(hint: Any, photo: Photo) -> IntArray:
    """A hint as partial labels, one for each pixel of the photograph at its own size."""
    pixels, shape = decode(hint)
    if shape != photo.shape:
        raise CosegError(
            f"the hint for {photo.name} is {shape[1]}×{shape[0]} pixels, but the photograph is "
            f"{photo.shape[1]}×{photo.shape[0]}; they must be the same size"
        )
    colours = pixels[..., :3].astype(np.int16)
    red, green, blue = np.moveaxis(colours, 2, 0)
    strokes = np.zeros(shape, np.uint8)
    strokes[green - np.maximum(red, blue) >= GREEN_MARGIN] = FOREGROUND
    strokes[red - np.maximum(green, blue) >= RED_MARGIN] = BACKGROUND
    # Strokes may be painted on a copy of the photograph, whose lawns and shirts are not strokes.
    colours -= decode(photo.source)[0][..., :3]
    unchanged = np.abs(colours).max(axis=2) <= 24
    if unchanged.mean() > 0.5:
        strokes[unchanged] = 0
    if not strokes.any():
        raise CosegError(f"the hint for {photo.name} has no strokes; draw in bright green or red")
    return strokes
