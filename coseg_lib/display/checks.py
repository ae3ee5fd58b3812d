"""Checks for the coding exercises: small cases worked by hand, each with advice."""

from collections.abc import Callable
from dataclasses import dataclass
from math import sqrt
from typing import Any

import numpy as np

from coseg_lib.errors import CosegError

T, F = True, False
PATH = [[0.0, 1, 0], [1, 0, 2], [0, 2, 0]]
# For each function: the arguments, the right answer, and what a wrong one suggests.
CASES: dict[str, list[tuple[tuple[Any, ...], Any, str]]] = {
    "dice": [
        (([T, T, F], [T, T, F]), 1, "Equal masks score 1: remember the factor 2."),
        (([T, T, F, F], [T, F, T, T]), 0.4, "Divide by the sum of the areas, not by their union."),
    ],
    "best_mask": [
        (([0, 0, 1, 1], [T, T, F, F]), [T, T, F, F], "Give one value for each pixel."),
        (([0, 0, 0, 1, 1, 1], [T, T, F, T, F, F]), [T, T, T, F, F, F], "The majority decides."),
        (([0, 0], [T, F]), [F, F], "A tie goes to the background."),
    ],
    "otsu": [
        (([0.0, 0.1, 0.9, 1.0],), 0.1, "Return the largest value of the lower class."),
        (([0.0, 1, 2, 3, 4, 5, 6, 7, 12],), 5, "Weight the squared gap by both classes' sizes."),
    ],
    "category_utility": [
        (([[2, 0], [0, 2]],), 1, "Pure clusters score 1: divide the counts by their total."),
        (([[2, 1], [0, 3]],), 7 / 9, "Square the length of each row's shares, then weight it."),
    ],
    "label_penalty": [
        (([0.0, 5], 100), [100, 0], "Give the costs of the background and the foreground label."),
        (([3.0, 4], 10), [4, 2], "The cosine divides by the centroid's length, not by its sum."),
    ],
    "normalised_laplacian": [
        (([[0.0, 4], [4, 0]],), [[1, -1], [-1, 1]], "Scale by the degrees on both sides."),
        (
            (PATH,),
            [[1, -sqrt(1 / 3), 0], [-sqrt(1 / 3), 1, -sqrt(2 / 3)], [0, -sqrt(2 / 3), 1]],
            "Entry (i, j) is divided by the square root of d_i d_j.",
        ),
    ],
    "woodbury_solve": [
        (([2.0, 2], [[1.0], [0]], 1, [1.0, 1]), [1, 0.5], "Check the sign of the correction."),
        (([2.0, 4], [[0.6], [0.8]], 2, [1.0, 0]), [1.0625, 0.375], "The small matrix has I/μ."),
    ],
    "level": [
        (([1.0, 0.5],), 0.25, "With no entry cut off, the level is (sum − 1) / length."),
        (([1.0, 0.5, -1],), 0.25, "Entries under the level count as 0, not as negative."),
        (([0.1, 0.1],), -0.4, "The level is negative when the entries sum to less than 1."),
    ],
    "mean_over_groups": [
        (([0, 0, 0, 1], [1.0, 1, 1, 0]), 0.5, "Average within each group first."),
        (([0, 0, 1], [np.nan, 0.2, 0.6]), 0.4, "Leave out the NaN of an empty true mask."),
    ],
    "sign_test": [
        (([1.0, 2, 3],), 1 / 8, "Three wins out of three is three heads in a row."),
        (([1.0, 2, -3],), 1 / 2, "Count at least as many wins, not exactly as many."),
        (([1.0, 0, 3],), 1 / 4, "Leave out the ties."),
    ],
    "balanced_weights": [
        (([1, 1, 1, 2],), [1 / 3, 1 / 3, 1 / 3, 1], "Each class's weights sum to 1."),
        (([0, 1, 2, 2],), [0, 1, 0.5, 0.5], "A missing label, 0, weighs nothing."),
    ],
    "bounding_box": [
        (([[F, F, F], [F, T, F]],), [1, 2, 1, 2], "The ends are exclusive, as in a slice."),
        (([[F, T, T, T], [F, F, F, F]],), [0, 1, 1, 4], "Give the rows first, then the columns."),
        (([[F, F]],), [0, 0, 0, 0], "An empty mask gives four zeros."),
    ],
}


@dataclass(frozen=True)
class Verdict:
    """Whether an exercise is solved, and if not, why."""

    passed: bool
    message: str

    def __repr__(self) -> str:
        return ("✓ " if self.passed else "✗ ") + self.message


def check(function: Callable[..., Any]) -> Verdict:
    """Try a student's function on its exercise's cases, and explain the first that fails."""
    name = function.__name__
    if name not in CASES:
        raise CosegError(f"no exercise asks for a function called {name}; keep the given name")
    for given, wanted, advice in CASES[name]:
        call = f"{name}({', '.join(map(str, given))})"
        try:
            answer = function(*(np.array(x) if isinstance(x, list) else x for x in given))
            if answer is None:
                return Verdict(False, f"{name} returns nothing yet.")
            got = np.asarray(answer, float)
        except Exception as error:
            return Verdict(False, f"{call} raised {type(error).__name__}: {error}\n{advice}")
        if got.shape != np.shape(wanted) or not np.allclose(got, wanted, atol=1e-6):
            shown = got.round(4).tolist(), np.round(np.array(wanted, float), 4).tolist()
            return Verdict(False, f"{call} gave {shown[0]}, but should give {shown[1]}.\n{advice}")
    return Verdict(True, f"{name} is right in all {len(CASES[name])} cases.")
