import numpy as np
import pytest
from sklearn.linear_model import Ridge

from coseg_lib import CosegWarning, cosegment, score
from coseg_lib.arrays import unit
from coseg_lib.hybrid import seeds
from coseg_lib.hybrid.regression import coverage, moments, mosaic, predict, ridge


def test_a_distractor_stays_background(sample):
    group, segmenter = sample("flower")
    assert score(segmenter.segment().masks, group.masks).per_image[2][1] > 0.95


def test_a_photograph_without_the_object_gets_an_empty_mask(sample):
    group, segmenter = sample("pagoda")
    result = segmenter.segment()
    assert not result.masks[-1].any()
    assert score(result.masks, group.masks).j > 0.93
    assert result._repr_html_().count("nothing found") == 1


def test_one_photograph_gives_its_salient_object_and_says_so(cats):
    with pytest.warns(CosegWarning, match="salient object"):
        result = cosegment(cats[:1])
    assert score(result.masks, cats.masks[:1]).j > 0.9


def made_of(kinds, random):
    """Patches whose tokens point along the axis of their kind."""
    tokens = unit(np.eye(8)[kinds] + random.normal(0, 0.01, (*kinds.shape, 8)))
    return seeds.patches(seeds.narrow(tokens), np.ones(kinds.shape))


def test_a_strip_along_the_frame_is_scenery(random):
    kinds = np.zeros((20, 20), int)
    kinds[4:16, 5:15], kinds[18:, 4:16] = np.arange(10) % 5 + 1, 7
    labels = [1 + (kinds > 0).ravel()] * 5
    found = seeds.scenery([made_of(kinds, random) for _ in labels], labels)
    assert all(np.array_equal(each, kinds.ravel() == 7) for each in found)


def test_kinship_singles_out_the_stranger(random):
    images = [made_of(np.full((4, 4), kind), random) for kind in (1, 1, 1, 2)]
    kinship = seeds.kinship(images, [np.ones(16, bool)] * 4, [0, 1, 2, 3])
    assert kinship == pytest.approx([1, 1, 1, 0], abs=0.02)


def test_the_regression_is_scikit_learns(random):
    x, y, weights = random.random((50, 6)), random.random((50, 1)), random.random(50)
    expected = Ridge(0.01 * weights.sum()).fit(x, y, weights).predict(x)
    ours = predict(x, ridge(moments(x, y, weights), 0.01))
    assert ours.ravel() == pytest.approx(expected.ravel(), abs=1e-4)


def test_the_mosaic_undoes_the_coverage(random):
    mask = random.random((6, 8)) > 0.5
    assert np.array_equal(mosaic(coverage(mask, (3, 4)), (3, 4)), mask)
