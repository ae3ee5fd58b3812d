"""Dense SIFT (Lowe 2004; Liu, Yuen and Torralba 2011): gradient directions around a point."""

import cv2
import numpy as np

from coseg_lib.arrays import FloatArray

DIRECTIONS, CELLS = 8, 4
STRIDE = 4  # ours: describing every pixel costs 16 times as much


def on_grid(values: FloatArray) -> FloatArray:
    """The values at the points that dense descriptors describe."""
    return values[STRIDE // 2 :: STRIDE, STRIDE // 2 :: STRIDE]


def dense_sift(lab: FloatArray, cell: int = 3) -> FloatArray:
    """Histograms of 8 directions in 4×4 cells of `cell` pixels: shape (rows, columns, 128).

    Each is scaled to length 1, except that flat areas stay near 0 and do not amplify noise.
    """
    grey = lab[..., 0] / 100
    strength, angle = cv2.cartToPolar(
        cv2.Sobel(grey, -1, 1, 0, scale=1 / 8), cv2.Sobel(grey, -1, 0, 1, scale=1 / 8)
    )
    position = angle.ravel() * np.float32(DIRECTIONS / (2 * np.pi))
    below = np.floor(position)
    upper_share = (position - below) * strength.ravel()
    first, direction = np.arange(grey.size) * DIRECTIONS, below.astype(np.intp)
    votes = np.zeros(grey.size * DIRECTIONS, np.float32)
    votes[first + (direction & 7)] = strength.ravel() - upper_share
    votes[first + ((direction + 1) & 7)] = upper_share
    tent = 1 - np.abs(np.arange(1 - cell, cell, dtype=np.float32)) / cell
    pooled = cv2.sepFilter2D(votes.reshape(*grey.shape, -1), -1, tent / cell, tent / cell)
    reach = (CELLS - 1) * cell
    before, after = reach // 2, reach - reach // 2
    padded = cv2.copyMakeBorder(pooled, before, after, before, after, cv2.BORDER_REPLICATE)
    windows = np.lib.stride_tricks.sliding_window_view(padded, (reach + 1, reach + 1), (0, 1))
    cells = on_grid(windows)[..., ::cell, ::cell].transpose(0, 1, 3, 4, 2)
    sift = cells.reshape(*cells.shape[:2], -1)
    sift /= np.sqrt(np.einsum("ijk,ijk->ij", sift, sift))[..., None] + 0.01
    return sift
