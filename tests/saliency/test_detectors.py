import numpy as np
import pytest
from scipy.optimize import minimize

from coseg_lib.features.colour import to_lab
from coseg_lib.saliency import DETECTORS, saliency_maps
from coseg_lib.saliency.hs import CONSISTENCY, holds_square, infer
from coseg_lib.superpixels import superpixels


@pytest.mark.parametrize("detector", DETECTORS)
def test_a_disc_stands_out(detector):
    y, x = np.indices((150, 200))
    disc = np.hypot(y - 70, x - 110) < 35
    image = np.where(disc[..., None], (200, 40, 40), (60, 120, 60))
    lab = to_lab((image + np.random.default_rng(0).integers(0, 12, image.shape)).astype(np.uint8))
    (found,) = saliency_maps(lab, superpixels(lab), [detector])
    assert found.min() >= 0 and found.max() <= 1 + 1e-6
    assert found[disc].mean() > 0.6 and found[~disc].mean() < 0.2


def test_belief_propagation_finds_the_minimum(random):
    parents = [np.array([0, 0, 1, 2, 2]), np.array([0, 1, 1])]
    cues = random.random(10)

    def energy(s):
        fine, middle, coarse = np.split(s, [5, 8])
        ties = ((fine - middle[parents[0]]) ** 2).sum() + ((middle - coarse[parents[1]]) ** 2).sum()
        return ((s - cues) ** 2).sum() + CONSISTENCY * ties

    assert infer(np.split(cues, [5, 8]), parents) == pytest.approx(
        minimize(energy, cues).x[:5], abs=1e-5
    )


def test_a_long_thin_region_has_a_small_scale():
    labels = np.zeros((20, 20), np.int16)
    labels[9:11] = 1
    assert holds_square(labels, 3).tolist() == [True, False]
