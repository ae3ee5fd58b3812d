import numpy as np
import pytest
from scipy import sparse
from scipy.optimize import minimize

from coseg_lib.gofmr.graph import affinity, scaled_features, update_graph


@pytest.mark.parametrize("unit_rows", [False, True])
def test_the_update_is_a_constrained_optimisers(random, unit_rows):
    a = sparse.csr_array(random.random((7, 7)) ** 3 * (random.random((7, 7)) < 0.8))
    f, eta = random.random(7), 0.4
    s = update_graph(a, f, eta, unit_rows=unit_rows)
    for i in range(7):
        row = slice(a.indptr[i], a.indptr[i + 1])
        old, d = a.data[row], (f[i] - f[a.indices[row]]) ** 2
        total = 1 if unit_rows else old.sum()
        best = minimize(
            lambda v, d=d, old=old: d @ v + eta * ((v - old) ** 2).sum(),
            old,
            jac=lambda v, d=d, old=old: d + 2 * eta * (v - old),
            method="SLSQP",
            bounds=[(0, None)] * len(old),
            constraints={"type": "eq", "fun": lambda v, total=total: v.sum() - total},
            tol=1e-15,
        )
        assert s.data[row] == pytest.approx(best.x, abs=1e-6)


def test_edges_join_neighbours_and_cliques_and_nothing_else():
    x, pair = np.array([[0.0], [1], [0.5], [2]]), ~np.eye(2, dtype=bool)
    a = affinity(x, [pair, pair], [np.array([True, False, True, False])]).toarray()
    expected = np.zeros((4, 4))
    expected[0, 1], expected[2, 3], expected[0, 2] = np.exp([-1, -2.25, -0.25])
    assert a == pytest.approx(expected + expected.T, abs=1e-6)


def test_scaling_sets_the_mean_squared_distance(random):
    x = scaled_features([random.random((20, 3)) * 50], [0.7])
    assert ((x[:, None] - x) ** 2).sum(axis=2).mean() == pytest.approx(0.7)
