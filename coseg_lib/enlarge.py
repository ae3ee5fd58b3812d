"""From a mask at the working size to one at the photograph's own size."""

import cv2
import numpy as np

from coseg_lib.arrays import BoolArray, FloatArray, Image, blur, resize
from coseg_lib.io import Photo, decode

GUIDE_SIDE = 1536  # ours: the size at which the outline is fitted to the photograph's edges


def snap(soft: FloatArray, guide: Image) -> FloatArray:
    """Move a blurred outline to the edges of a larger image.

    This is the fast guided filter (He and Sun 2015), with one regression for each channel:
    near each point the mask is a linear function of colour, fitted at the mask's size and
    applied at the guide's.
    """
    small = resize(guide, soft.shape).astype(np.float32)
    mean, share = blur(small, 1.5), blur(soft, 1.5)
    covariance = blur(small * soft[..., None], 1.5) - mean * share[..., None]
    variance = (blur(small * small, 1.5) - mean * mean).sum(axis=2, keepdims=True)
    slope = covariance / (variance + 400)  # edges under about 20 grey levels are not followed
    detail = cv2.subtract(guide, resize(blur(small, 0.8), guide.shape), dtype=cv2.CV_32F)
    correction = cv2.transform(resize(slope, guide.shape) * detail, np.ones((1, 3)))
    return resize(blur(soft, 0.8), guide.shape) + correction


def enlarge(mask: BoolArray, photo: Photo) -> BoolArray:
    """The mask at the photograph's own size, with a smooth outline and no transparent pixel."""
    if mask.shape != photo.shape:
        soft = mask.astype(np.float32)
        zoom = max(photo.shape) / max(mask.shape)
        if zoom > 2 and mask.any():
            soft = snap(soft, photo.at(GUIDE_SIDE))
        elif zoom > 1:
            soft = blur(soft, 0.6)
        mask = resize(cv2.convertScaleAbs(soft.clip(0, 1), alpha=255), photo.shape) > 127
    if photo.transparent:
        return mask & (decode(photo.source)[0][..., 3] > 127)
    return mask.copy()
