import numpy as np
import pytest
from sklearn.metrics.cluster import contingency_matrix

from coseg_lib.sgc3.utility import contingency, cosine_distance, cosine_utility, one_hot


def summed_distance(labels, side):
    s = one_hot(side)
    members = [s[(labels == k) & (side > 0)] for k in set(labels[side > 0])]
    return sum(cosine_distance(rows, rows.mean(axis=0)).sum() for rows in members)


def test_an_exact_case():
    labels, side = np.repeat([1, 2], 4), np.array([1, 1, 2, 0, 2, 2, 2, 0])
    assert cosine_utility(labels, side) == pytest.approx((3 + 5**0.5) / 6)
    assert summed_distance(labels, side) == pytest.approx(3 - 5**0.5)


def test_lemma_1(random):
    labels, side = random.integers(0, 4, 60), random.integers(0, 4, 60)
    expected = (side > 0).sum() * (1 - cosine_utility(labels, side))
    assert summed_distance(labels, side) == pytest.approx(expected, abs=1e-9)


def test_the_table_is_scikit_learns(random):
    labels, side = random.integers(0, 3, 200), random.integers(0, 4, 200)
    assert (contingency(labels, side) == contingency_matrix(labels, side)[:, 1:]).all()


def test_no_labels_give_no_utility():
    assert cosine_utility(np.array([0, 1]), np.array([0, 0])) == 0
