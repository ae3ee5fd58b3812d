import numpy as np
import pytest
from scipy import sparse

from coseg_lib import score
from coseg_lib.errors import ConvergenceWarning
from coseg_lib.gofmr.descriptors import max_pool, reduce
from coseg_lib.gofmr.fme import feature_basis
from coseg_lib.gofmr.pipeline import scenes
from coseg_lib.gofmr.ranking import optimised_ranking
from coseg_lib.superpixels import Superpixels


@pytest.mark.parametrize(
    "options",
    [{}, {"features": "low"}, {"features": "high"}, {"update": "none"}, {"ranking": "plain"}],
)
def test_variants_find_the_cup(sample, options):
    group, segmenter = sample("cup")
    assert score(segmenter.segment("gofmr", **options).masks, group.masks).j > 0.8


def test_the_default_updates_the_graph_until_f_stops(sample):
    rankings = sample("cup")[1].segment("gofmr").stages["rankings"]
    runs = [run for kind in ("low", "high") for run in rankings[kind][0]]
    assert all(run.converged and run.n_iter > 1 and run.rewired > 0 for run in runs)


def test_it_warns_when_cut_short():
    random = np.random.default_rng(0)
    a, basis = sparse.csr_array(random.random((9, 9))), feature_basis(random.random((9, 2)))
    with pytest.warns(ConvergenceWarning):
        run = optimised_ranking(a, basis, np.arange(9) < 3, mu=0.1, eta=0.1, max_iter=2)
    assert not run.converged


def test_subgroups_hold_every_image_once_and_about_ten_each(random):
    descriptors = random.normal(size=(73, 4)) ** 3
    found = scenes(descriptors, 0)
    assert sorted(np.concatenate(found)) == list(range(73))
    assert {len(each) for each in found} == {10, 11}


def test_subgroups_follow_the_scenes(random):
    descriptors = random.normal(size=(20, 4)) + 20 * (np.arange(20) % 2)[:, None]
    assert sorted(each.tolist() for each in scenes(descriptors, 0)) == [
        list(range(first, 20, 2)) for first in (0, 1)
    ]


def test_max_pooling():
    regions = Superpixels(np.repeat([[0, 0, 1, 1]], 4, axis=0))
    assert max_pool(np.array([[[1.0], [5]], [[3], [2]]]), regions).tolist() == [[3], [5]]


def test_the_reduction_keeps_what_pca_keeps(random):
    x = random.normal(size=(200, 80)) * 0.85 ** np.arange(80)
    strengths = np.linalg.svd(x - x.mean(axis=0), compute_uv=False)
    assert np.linalg.norm(reduce(x), axis=0) == pytest.approx(strengths[:24], rel=1e-4)
