from itertools import product

import cv2
import numpy as np
import pytest
from sklearn.metrics import adjusted_rand_score

from coseg_lib import score
from coseg_lib.arrays import blur
from coseg_lib.cells import cells
from coseg_lib.kmeans import bisect
from coseg_lib.mincut import Edges, minimum_cut
from coseg_lib.refine import grabcut


def test_the_cut_is_the_best_of_all_labellings(random):
    first, second = np.nonzero(np.triu(random.random((9, 9)) < 0.4, 1))
    edges = Edges(first, second, random.integers(0, 4, len(first)).astype(float))
    gain = random.integers(-6, 7, 9).astype(float)

    def worth(chosen):
        return gain[chosen].sum() - edges.cost[chosen[first] != chosen[second]].sum()

    best = max(worth(np.array(chosen)) for chosen in product([False, True], repeat=9))
    assert worth(minimum_cut(gain, edges)) == best


def test_grabcut_agrees_with_opencvs_and_with_itself(cats):
    image, rough = cats.images[0], blur(np.roll(cats.masks[0], 9, axis=1).astype(np.float32), 12)
    labels = np.select([rough < 0.05, rough > 0.3], [cv2.GC_BGD, cv2.GC_PR_FGD], cv2.GC_PR_BGD)
    theirs = cv2.grabCut(image, labels.astype("u1"), None, None, None, 3, cv2.GC_INIT_WITH_MASK)[0]
    ours = grabcut(cells(image), rough, trust=0)
    assert score([ours], [theirs == cv2.GC_PR_FGD]).j > 0.96
    assert np.array_equal(ours, grabcut(cells(image), rough, trust=0))


def test_one_point_fewer_leaves_the_colour_clusters_as_they_were(random):
    points = random.normal(size=(3000, 3)) * (9, 4, 1)
    whole, fewer = bisect(points, 5), bisect(points[1:], 5)
    assert len(set(whole)) == 5 and adjusted_rand_score(whole[1:], fewer) > 0.97
    assert not bisect(np.full((10, 3), 0.1), 5).any()


@pytest.mark.parametrize("everywhere", [0.0, 1.0])
def test_grabcut_with_almost_no_seeds_on_one_side(cats, everywhere):
    rough = np.full((300, 400), everywhere)
    rough[100:104, 100:104] = 1 - everywhere
    assert grabcut(cells(cats.images[0]), rough).mean() == pytest.approx(everywhere, abs=0.01)
