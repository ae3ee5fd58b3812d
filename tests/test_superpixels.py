import numpy as np
import pytest
from sklearn.cluster import KMeans

from coseg_lib import score
from coseg_lib.features.colour import to_lab
from coseg_lib.kmeans import kmeans
from coseg_lib.superpixels import Superpixels, superpixels


def test_neighbours_of_four_stripes():
    stripes = Superpixels(np.array([[0, 1, 2, 3]] * 2))
    assert stripes.two_hops[0].tolist() == [False, True, True, False]
    assert stripes.sides[2].tolist() == [True, False, False, False]
    assert stripes.mean(np.arange(8.0).reshape(2, 4, 1)).ravel().tolist() == [2, 3, 4, 5]


def test_a_grey_image_gets_superpixels_that_follow_its_edges(cats):
    image = np.repeat(np.where(cats.masks[0], 170, 70).astype(np.uint8)[..., None], 3, axis=2)
    regions = superpixels(to_lab(image))
    best = regions.paint(regions.mean(cats.masks[0].astype(float))[:, 0] > 0.5)
    assert score([best], cats.masks[:1]).j > 0.98


def test_k_means_takes_lloyds_steps(random):
    x = random.normal(size=(700, 3))
    theirs = KMeans(4, init=kmeans(x, 4, iterations=0), n_init=1, max_iter=3, tol=0).fit(x)
    assert kmeans(x, 4, iterations=3) == pytest.approx(theirs.cluster_centers_)
