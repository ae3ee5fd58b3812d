"""Bags of words: a superpixel as a histogram of the kinds of point inside it."""

from collections.abc import Callable, Sequence

import numpy as np
from scipy import sparse

from coseg_lib.arrays import FloatArray
from coseg_lib.features.sift import dense_sift, on_grid
from coseg_lib.features.texture import texton_responses
from coseg_lib.kmeans import kmeans, nearest
from coseg_lib.superpixels import Superpixels

N_WORDS = 300  # the paper's
SAMPLES, ITERATIONS = 10_000, 5  # ours
DESCRIPTORS: dict[str, Callable[[FloatArray], FloatArray]] = {
    "sift": dense_sift,
    "texton": texton_responses,
    "lab": on_grid,
}


def describe(lab: FloatArray, descriptor: str) -> FloatArray:
    """One row for each point of the grid."""
    values = DESCRIPTORS[descriptor](lab)
    return values.reshape(-1, values.shape[2])


def learn_words(descriptors: Sequence[FloatArray], *, random_state: int = 0) -> FloatArray:
    """A vocabulary: k-means centres of points drawn equally from each image's descriptors."""
    random, share = np.random.default_rng(random_state), SAMPLES // len(descriptors)
    points = np.concatenate([rows[random.permutation(len(rows))[:share]] for rows in descriptors])
    return kmeans(points, N_WORDS, iterations=ITERATIONS, random_state=random_state)


def bag_of_words(points: FloatArray, words: FloatArray, regions: Superpixels) -> sparse.csr_array:
    """How many of each superpixel's grid points are nearest to each word: shape (n, words)."""
    cells = on_grid(regions.labels).ravel().astype(np.int32), nearest(points, words).astype("i4")
    return sparse.csr_array((np.ones(len(points)), cells), shape=(len(regions), len(words)))
