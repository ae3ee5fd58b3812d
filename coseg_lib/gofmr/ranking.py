"""Ranking on a graph that is itself optimised: Algorithm 1 of Quan et al. (2016)."""

import warnings
from dataclasses import dataclass

import numpy as np
from scipy import sparse
from scipy.sparse.linalg import cg

from coseg_lib.arrays import BoolArray, FloatArray, minmax
from coseg_lib.errors import ConvergenceWarning
from coseg_lib.gofmr.fme import fme
from coseg_lib.gofmr.graph import update_graph
from coseg_lib.ranking import ranking_system


@dataclass(frozen=True)
class Ranking:
    """The scores f, and how they were reached."""

    f: FloatArray
    n_iter: int = 1
    converged: bool = True
    moved: float = 0.0  # ‖S − A‖ / ‖A‖, in the Frobenius norm
    rewired: float = 0.0  # the mean over the rows of ‖s − a‖₁ / (‖s‖₁ + ‖a‖₁)


def optimised_ranking(
    a: sparse.csr_array,
    basis: FloatArray,
    queries: BoolArray,
    *,
    mu: float,
    eta: float,
    update: str = "own",
    tolerance: float = 1e-3,
    max_iter: int = 200,
) -> Ranking:
    """Alternate Eq. 5 and Eq. 8 until f stops changing.

    Parameters
    ----------
    a : (n, n) sparse array
        The affinities A.
    basis : (n, r) array
        From `feature_basis`.
    queries : (n,) bool array
        The labelled nodes.
    mu, eta : float
        The weights of the linear term and of ‖S − A‖².
    update : {"own", "printed", "none"}
        With "own", each row of S keeps its sum in A, and Eq. 8 sees f stretched to fill 0 to 1.
        With "printed", rows sum to 1 and f is as it comes. With "none", S stays A.
    tolerance : float
        f has stopped when no entry changes by more than this share of its range.
    max_iter : int
        A `ConvergenceWarning` says if this was not enough.
    """
    f = fme(a, basis, queries, mu, tolerance=tolerance / 1000)
    if update == "none" or not a.nnz or not minmax(f).any():
        return Ranking(f)
    n_iter, converged, s = 1, False, a
    while not converged and n_iter < max_iter:
        s = update_graph(a, minmax(f) if update == "own" else f, eta, unit_rows=update != "own")
        previous, f = f, fme(s, basis, queries, mu, guess=f, tolerance=tolerance / 1000)
        n_iter, converged = n_iter + 1, bool(np.abs(f - previous).max() <= tolerance * np.ptp(f))
    if not converged:
        message = f"Algorithm 1 of GO-FMR was still moving after {max_iter} iterations"
        warnings.warn(message, ConvergenceWarning, stacklevel=2)
    moved = np.linalg.norm(s.data - a.data) / np.linalg.norm(a.data)
    rewired = abs(s - a).sum(axis=1) / np.maximum(s.sum(axis=1) + a.sum(axis=1), 1e-30)
    return Ranking(f, n_iter, converged, float(moved), float(rewired.mean()))


def plain_ranking(a: sparse.csr_array, queries: BoolArray) -> Ranking:
    """Conventional manifold ranking, f = (D − αA)⁻¹Dy: the "MR" of Table 5.

    Weighting the queries by D is ours. Degrees here span many orders of magnitude, and without
    it the most isolated query outscores everything and the masks come out empty.
    """
    system = ranking_system(a)
    degrees = system.diagonal()
    f, unfinished = cg(system, queries * degrees, rtol=1e-8, M=sparse.diags_array(1 / degrees))
    return Ranking(f, converged=not unfinished)
