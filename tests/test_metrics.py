import numpy as np
import pytest
from sklearn.metrics import accuracy_score, jaccard_score

from coseg_lib import CosegError, score


def test_p_and_j_are_scikit_learns(random):
    mask, truth = random.random((2, 50)) > 0.5
    ours = score([mask.reshape(5, 10)], [truth.reshape(5, 10)])
    assert (ours.p, ours.j) == pytest.approx(
        (accuracy_score(truth, mask), jaccard_score(truth, mask))
    )


def test_an_empty_true_mask_counts_in_p_and_not_in_j():
    ours = score([np.array([[1, 0]])] * 2, [np.array([[1, 0]]), np.array([[0, 0]])])
    assert (ours.p, ours.j) == (0.75, 1)


def test_shapes_and_counts_must_match():
    with pytest.raises(CosegError, match="shape"):
        score([np.ones((1, 2))], [np.ones((2, 2))])
    with pytest.raises(CosegError, match="1 masks against 2"):
        score([np.ones((1, 2))], [np.ones((1, 2))] * 2)
