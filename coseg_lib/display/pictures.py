"""Photographs, maps and labels as rows of small pictures."""

from base64 import b64encode
from collections.abc import Iterable, Mapping, Sequence

import cv2
import numpy as np
from matplotlib import colormaps
from skimage.segmentation import find_boundaries

from coseg_lib.arrays import BoolArray, FloatArray, Image, IntArray, fit, fitted_shape, resize
from coseg_lib.sheet import jpeg, overlay, text
from coseg_lib.superpixels import Superpixels

LABEL_COLOURS = np.array([(225, 225, 225), (0, 90, 160), (240, 160, 0)], np.uint8)
SIDE = 260


def _tag(image: Image, alt: str) -> str:
    if max(image.shape) < SIDE:  # a grid of patches: keep its squares
        image = cv2.resize(image, fitted_shape(image.shape, SIDE)[::-1], interpolation=0)
    data = b64encode(jpeg(fit(image, SIDE))).decode()
    return f'<img alt="{alt}" src="data:image/jpeg;base64,{data}">'


def row(title: str, images: Iterable[Image] | Mapping[str, Image]) -> str:
    """A titled row of pictures; from a mapping, each has its own label."""
    if isinstance(images, Mapping):
        cells = [
            f"<span>{_tag(i, text(k))}<small>{text(k)}</small></span>" for k, i in images.items()
        ]
    else:
        cells = [_tag(image, f"{text(title)}, picture {i}") for i, image in enumerate(images, 1)]
    grid = f'<div style="--n:{min(len(cells), 7)}">{"".join(cells)}</div>'
    return f'<div class="cs-row">{text(title)}{grid}</div>'


def masked(title: str, images: Sequence[Image], masks: Sequence[BoolArray]) -> str:
    """A row of photographs with their objects outlined."""
    return row(title, [overlay(fit(i, SIDE), mask) for i, mask in zip(images, masks, strict=False)])


def heat(values: FloatArray) -> Image:
    """A map from 0 (dark violet) to 1 (yellow)."""
    return colormaps["viridis"](np.clip(values, 0, 1).astype(float), bytes=True)[..., :3].copy()


def tricolour(labels: IntArray) -> Image:
    """Partial labels: foreground orange, background blue, missing light grey."""
    return LABEL_COLOURS[labels]


def painted(regions: Sequence[Superpixels], values: Sequence[FloatArray]) -> list[Image]:
    """Each image's superpixels, coloured by their partial labels, or else by a heat map."""
    colours = [tricolour(each) if each.dtype.kind == "i" else heat(each) for each in values]
    return [each.paint(colour) for each, colour in zip(regions, colours, strict=True)]


def outlined(image: Image, regions: Superpixels) -> Image:
    """An image with its superpixels' boundaries in white."""
    edges = find_boundaries(regions.labels, mode="inner")[..., None]
    small = resize(image, regions.labels.shape)
    return np.where(edges, small // 4 + 191, small)


def principal_colours(features: Sequence[FloatArray]) -> list[Image]:
    """Grids of features, with their three main directions as red, green and blue."""
    rows = np.concatenate([grid.reshape(-1, grid.shape[-1]) for grid in features])
    axes = np.linalg.eigh(np.cov(rows.T))[1][:, :-4:-1]
    low, high = np.percentile(rows @ axes, [1, 99], axis=0)
    return [(((g @ axes - low) / (high - low)).clip(0, 1) * 255).astype(np.uint8) for g in features]
