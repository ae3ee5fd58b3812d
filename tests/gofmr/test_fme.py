import numpy as np
import pytest
from scipy import sparse
from scipy.optimize import least_squares

from coseg_lib.gofmr.fme import dense_fme, feature_basis, fme


def problem(random, deficient, n=30):
    graph = random.random((n, n)) * (random.random((n, n)) < 0.2)
    x = random.random((n, 5))
    if deficient:  # a histogram, a copied column and a constant one
        x = np.column_stack([x / x.sum(axis=1, keepdims=True), x[:, 0] / x.sum(axis=1), np.ones(n)])
    return graph, x, np.arange(n) < 6


@pytest.mark.parametrize("deficient", [False, True])
@pytest.mark.parametrize("mu", [0, 0.05, 10])
def test_the_fast_solver_is_equation_5(random, deficient, mu):
    graph, x, y = problem(random, deficient)
    fast = fme(sparse.csr_array(graph), feature_basis(x), y, mu)
    assert fast == pytest.approx(dense_fme(graph, x, y, mu), abs=1e-6)


@pytest.mark.parametrize("deficient", [False, True])
def test_it_minimises_equation_4(random, deficient):
    graph, x, y = problem(random, deficient)
    n, mu, (i, j) = len(y), 0.3, np.nonzero(graph)

    def residuals(v):
        f, w, b = v[:n], v[n:-1], v[-1]
        fit, smooth = (
            np.where(y, 1, 1e-3) ** 0.5 * (f - y),
            (graph[i, j] / 2) ** 0.5 * (f[i] - f[j]),
        )
        return np.concatenate([fit, smooth, mu**0.5 * (x @ w + b - f)])

    best = least_squares(residuals, np.zeros(n + x.shape[1] + 1), jac="cs", gtol=1e-14, ftol=None)
    assert fme(sparse.csr_array(graph), feature_basis(x), y, mu) == pytest.approx(
        best.x[:n], abs=1e-6
    )


def test_constant_features_leave_only_the_bias():
    assert feature_basis(np.ones((4, 3))) == pytest.approx(np.full((4, 1), 0.5))
