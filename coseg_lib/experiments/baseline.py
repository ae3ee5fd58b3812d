"""The recipe of Amir et al. (2021), on the same network and at the same size as `hybrid`."""

import cv2
import numpy as np
from sklearn.cluster import KMeans

from coseg_lib.arrays import BoolArray, FloatArray, Image, IntArray, fit, minmax, resize
from coseg_lib.hybrid.pipeline import network_pass
from coseg_lib.hybrid.seeds import widen
from coseg_lib.workspace import Workspace, split

ELBOW, SALIENT, MAX_CLUSTERS = 0.975, 0.065, 15  # the recipe's
VOTES = 0.5  # ours: the recipe asks for 75% of the images
SIDE, ITERATIONS = 400, 5


def elbow_clusters(tokens: FloatArray, seed: int) -> IntArray:
    """k-means, with k raised until the inertia falls by less than 2.5%."""
    inertia = np.inf
    for k in range(1, MAX_CLUSTERS + 1):
        fitted = KMeans(k, n_init=1, random_state=seed).fit(tokens)
        if fitted.inertia_ > ELBOW * inertia:
            break
        inertia = fitted.inertia_
    return fitted.labels_


def grabcut(image: Image, patches: BoolArray, seed: int) -> BoolArray:
    """OpenCV's GrabCut, which may move the outline by up to one patch either way."""
    image = fit(image, SIDE)
    rough = (resize(patches.astype(np.float32), image.shape) > 0.5).astype(np.uint8)
    if not 0.001 < rough.mean() < 0.999:
        return rough > 0
    window = np.ones((2 * (len(rough) // len(patches)) + 1,) * 2, np.uint8)
    labels = np.where(rough, cv2.GC_PR_FGD, cv2.GC_PR_BGD).astype(np.uint8)
    labels[cv2.erode(rough, window) > 0] = cv2.GC_FGD
    labels[cv2.dilate(rough, window) == 0] = cv2.GC_BGD
    cv2.setRNGSeed(seed)
    cv2.grabCut(image, labels, None, None, None, ITERATIONS, cv2.GC_INIT_WITH_MASK)
    return np.isin(labels, (cv2.GC_FGD, cv2.GC_PR_FGD))


def segment(work: Workspace) -> list[BoolArray]:
    """Cluster the group's patches, keep the clusters that most images find salient, and cut."""
    tokens, attention = zip(*network_pass(work), strict=True)
    labels = elbow_clusters(widen(np.concatenate(tokens)), work.seed)
    by_image, k = split(labels, map(len, tokens)), labels.max() + 1
    votes = sum(
        np.bincount(own, minmax(weights).ravel(), k) > SALIENT * np.bincount(own, minlength=k)
        for own, weights in zip(by_image, attention, strict=True)
    )
    kept = np.asarray(votes) >= VOTES * len(by_image)
    rough = [kept[own].reshape(a.shape) for own, a in zip(by_image, attention, strict=True)]
    return work.map("GrabCut", lambda i, mask: grabcut(i, mask, work.seed), work.images, rough)
