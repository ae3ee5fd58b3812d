"""Colour in CIE Lab, where distance is close to what people see."""

import cv2
import numpy as np

from coseg_lib.arrays import FloatArray, Image
from coseg_lib.superpixels import Superpixels

BINS = 16  # ours, for each channel


def to_lab(image: Image) -> FloatArray:
    """L in 0 to 100, and a and b around 0, as float32."""
    return cv2.cvtColor(image * np.float32(1 / 255), cv2.COLOR_RGB2Lab)


def colour_histograms(lab: FloatArray, regions: Superpixels) -> FloatArray:
    """Each region's histograms of L, a and b side by side, each summing to 1: shape (n, 48)."""
    scaled = (lab + np.array([0, 64, 64], "f4")) * (BINS / np.array([100, 128, 128], "f4"))
    bins = np.clip(scaled, 0, BINS - 1).astype(int) + BINS * np.arange(3)
    cells = regions.labels[..., None].astype(int) * 3 * BINS + bins
    counts = np.bincount(cells.ravel(), minlength=len(regions) * 3 * BINS)
    return counts.reshape(len(regions), -1) / regions.sizes[:, None]
