import numpy as np
import pytest
from scipy import sparse
from sklearn.cluster import KMeans

from coseg_lib import CosegError
from coseg_lib.errors import ConvergenceWarning
from coseg_lib.sgc3.clustering import constrained_clustering
from coseg_lib.sgc3.utility import cosine_distance, cosine_utility, one_hot

WEIGHTS, LAM = (0.5, 0.3, 0.2), 2.0


def problem(random, n=90):
    return [random.poisson(1.0, (n, d)).astype(float) for d in (5, 8, 3)], random.integers(0, 4, n)


def cluster(blocks, side, **options):
    return constrained_clustering(blocks, side, n_clusters=3, weights=WEIGHTS, lam=LAM, **options)


def test_theorem_1_at_every_iteration(random):
    blocks, side = problem(random)
    run, known = cluster(blocks, side), (side > 0).sum()
    for labels, reported in zip(run.history, run.objective, strict=True):
        fit = sum(
            weight * cosine_distance(x[labels == k], x[labels == k].mean(axis=0)).sum()
            for weight, x in zip(WEIGHTS, blocks, strict=True)
            for k in range(3)
        )
        equation_2 = fit - LAM * known * cosine_utility(labels, side)
        assert reported == pytest.approx(equation_2 + LAM * known, abs=1e-9)


@pytest.mark.parametrize("distance", ["cosine", "euclidean"])
def test_the_objective_never_rises(random, distance):
    run = cluster(*problem(random), distance=distance)
    assert run.converged and run.n_iter > 1
    assert (np.diff(run.objective) <= 0).all()


def test_it_ends_with_each_instance_at_its_nearest_centroid(random):
    blocks, side = problem(random)
    labels = cluster(blocks, side).labels
    parts = list(zip([*WEIGHTS, LAM], [*blocks, one_hot(side)], strict=True))
    costs = [
        sum(w * cosine_distance(x, x[labels == k].mean(0)) for w, x in parts) for k in range(3)
    ]
    assert np.choose(labels, costs) == pytest.approx(np.min(costs, axis=0), abs=1e-9)


def test_euclidean_distance_without_labels_is_k_means(random):
    x = random.normal(size=(80, 4))
    run = constrained_clustering([x], np.zeros(80, int), n_clusters=3, distance="euclidean")
    start = [x[run.history[0] == k].mean(axis=0) for k in range(3)]
    fitted = KMeans(3, init=np.array(start), n_init=1, tol=0).fit(x)
    assert (run.labels == fitted.labels_).all()
    assert run.objective[-1] == pytest.approx(fitted.inertia_)


def test_one_seed_gives_one_result_dense_or_sparse(random):
    blocks, side = problem(random)
    again = cluster([sparse.csr_array(x) for x in blocks], side, random_state=5)
    assert (cluster(blocks, side, random_state=5).labels == again.labels).all()


@pytest.mark.parametrize("start", ["random", "side"])
def test_zero_rows_equal_rows_and_no_labels_leave_no_cluster_empty(start):
    x = np.array([[0.0, 0], [1, 1], [1, 1], [1, 1], [0, 0]])
    run = constrained_clustering([x], np.zeros(5, int), n_clusters=4, start=start)
    assert set(run.labels) == {0, 1, 2, 3}
    assert np.isfinite(run.objective).all()


def test_it_warns_when_cut_short_and_refuses_nonsense():
    blocks, side = problem(np.random.default_rng(0))
    with pytest.warns(ConvergenceWarning):
        cluster(blocks, side, max_iter=2)
    with pytest.raises(CosegError, match="n_clusters"):
        constrained_clustering(blocks, side, n_clusters=91)
