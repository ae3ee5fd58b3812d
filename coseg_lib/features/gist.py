"""GIST (Oliva and Torralba 2001): where in the frame a scene has which textures."""

import numpy as np

from coseg_lib.arrays import FloatArray, Image, blur, resize
from coseg_lib.features.colour import to_lab
from coseg_lib.features.texture import gabor_energy


def gist(image: Image) -> FloatArray:
    """Gabor energy at 4 scales and 8 orientations, averaged on a 4×4 grid: 512 numbers."""
    grey = np.log1p(to_lab(resize(image, (128, 128)))[..., 0])
    grey -= blur(grey, 8)
    grey /= 0.2 + np.sqrt(blur(grey**2, 8))  # the same contrast everywhere
    pyramid = [resize(grey, (side, side)) for side in (128, 64, 32, 16)]
    energies = [gabor_energy(level, (1.6,), 8) for level in pyramid]
    cells = [e.reshape(4, len(e) // 4, 4, len(e) // 4, 8).mean(axis=(1, 3)) for e in energies]
    return np.ravel(cells)
