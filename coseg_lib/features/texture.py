"""Texture, as the responses of banks of filters."""

import cv2
import numpy as np

from coseg_lib.arrays import FloatArray, blur
from coseg_lib.features.sift import on_grid


def texton_responses(lab: FloatArray) -> FloatArray:
    """The 17 filters of Winn, Criminisi and Minka (2005): shape (rows, columns, 17).

    Gaussians on L, a and b; Laplacians and first derivatives on L, scale-normalised.
    """
    responses: list[FloatArray] = []
    for sigma in (1, 2, 4, 8):
        smooth = blur(lab if sigma < 8 else lab[..., 0], sigma)
        light = cv2.extractChannel(smooth, 0)
        filtered = [cv2.Laplacian(light, -1, scale=sigma**2)]
        if sigma < 8:
            filtered.append(smooth)
        if sigma in (2, 4):
            filtered += [cv2.Sobel(light, -1, x, 1 - x, ksize=1, scale=sigma / 2) for x in (0, 1)]
        responses += map(on_grid, filtered)
    return np.dstack(responses)


def gabor_energy(grey: FloatArray, sigmas: tuple[float, ...], n_angles: int) -> FloatArray:
    """Magnitudes of Gabor filters of wavelength 2.2σ: shape (height, width, filters)."""
    energies = []
    for sigma in sigmas:
        offsets = np.arange(-np.ceil(2.5 * sigma), np.ceil(2.5 * sigma) + 1)
        bell = np.exp(-(offsets**2) / (2 * sigma**2))
        envelope = np.outer(bell, bell) / bell.sum() ** 2
        for angle in np.arange(n_angles) * np.pi / n_angles:
            along = offsets * np.cos(angle) + offsets[:, None] * np.sin(angle)
            kernel = envelope * np.exp(2j * np.pi * along / (2.2 * sigma))
            kernel -= envelope * kernel.sum()  # a flat area must give no response
            even, odd = (cv2.filter2D(grey, -1, part) for part in (kernel.real, kernel.imag))
            energies.append(cv2.magnitude(even, odd))
    return cv2.merge(energies)
