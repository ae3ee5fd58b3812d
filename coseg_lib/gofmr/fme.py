"""Flexible manifold embedding (Nie et al. 2010): Eq. 5 of Quan et al. (2016), solved fast."""

import warnings

import numpy as np
from scipy import sparse
from scipy.sparse.linalg import LinearOperator, cg

from coseg_lib.arrays import BoolArray, FloatArray
from coseg_lib.errors import ConvergenceWarning

UNLABELLED = 1e-3  # the paper's u_ii for a node that is not a query


def dense_fme(graph: FloatArray, features: FloatArray, queries: BoolArray, mu: float) -> FloatArray:
    """Eq. 5 as printed, with n×n matrices: what `fme` is tested and timed against."""
    x, n = features.T.astype(float), len(queries)
    symmetric = (graph + graph.T) / 2
    centred = x - x.mean(axis=1, keepdims=True)
    solved = np.linalg.pinv(centred @ centred.T, rtol=1e-11, hermitian=True) @ centred
    n_matrix = centred.T @ ((solved @ x.T) @ solved - 2 * solved)
    system = mu * (n_matrix - 1 / n) - symmetric
    system[np.diag_indices(n)] += np.where(queries, 1, UNLABELLED) + symmetric.sum(axis=1) + mu
    return np.linalg.solve(system, queries.astype(float))


def feature_basis(features: FloatArray) -> FloatArray:
    """Orthonormal columns that span every linear prediction Xᵀw + 1b, even if X lacks rank."""
    centred = features - features.mean(axis=0, dtype=float)
    variances, directions = np.linalg.eigh(centred.T @ centred)
    real = variances > max(1e-11 * variances[-1], 1e-20)
    # Built as rows, so that each column lies in one piece, which speeds the solver's products.
    rows = np.full((1 + real.sum(), len(features)), len(features) ** -0.5)
    np.matmul((directions[:, real] / np.sqrt(variances[real])).T, centred.T, out=rows[1:])
    return rows.T


def fme(
    graph: sparse.csr_array,
    basis: FloatArray,
    queries: BoolArray,
    mu: float,
    *,
    guess: FloatArray | None = None,
    tolerance: float = 1e-9,
) -> FloatArray:
    """The f that minimises Eq. 4 for a fixed graph.

    With Q the `basis`, H_c + N = I − QQᵀ, so Eq. 5 is (U + L + μI − μQQᵀ)f = Uy. Conjugate
    gradients needs only products with that matrix, which is sparse plus low-rank.

    Parameters
    ----------
    graph : (n, n) sparse array
        The graph S. The Laplacian L is that of (S + Sᵀ)/2.
    basis : (n, r) array
        From `feature_basis`.
    queries : (n,) bool array
        The labelled nodes, y.
    mu : float
        The weight of the linear term.
    guess : (n,) array, optional
        Where to start, such as the previous iteration's f.
    tolerance : float
        The residual at which to stop, relative to Uy.
    """
    n, symmetric = len(queries), (graph + graph.T) / 2
    diagonal = np.where(queries, 1, UNLABELLED) + symmetric @ np.ones(n) + mu

    def product(f: FloatArray) -> FloatArray:
        return diagonal * f - symmetric @ f - basis @ (mu * (f @ basis))

    f, unfinished = cg(
        LinearOperator((n, n), product, dtype=float),
        queries.astype(float),
        guess,
        rtol=tolerance,
        M=LinearOperator((n, n), lambda residual: residual / diagonal, dtype=float),
    )
    if unfinished:
        warnings.warn("the FME solver did not converge", ConvergenceWarning, stacklevel=2)
    return f
