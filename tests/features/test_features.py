import numpy as np
import pytest
from skimage.color import rgb2lab

from coseg_lib.features.colour import colour_histograms, to_lab
from coseg_lib.features.gist import gist
from coseg_lib.features.sift import dense_sift
from coseg_lib.features.texture import gabor_energy, texton_responses
from coseg_lib.features.words import bag_of_words
from coseg_lib.superpixels import Superpixels

HALVES = Superpixels(np.repeat([[0] * 8 + [1] * 8], 16, axis=0))


def test_lab_is_scikit_images(cats):
    assert np.abs(to_lab(cats.images[0]) - rgb2lab(cats.images[0])).max() < 0.6


def test_sift_of_a_ramp_votes_for_one_direction_in_all_16_cells():
    lab = np.zeros((40, 40, 3), np.float32)
    lab[..., 0] = np.arange(40) * 2
    cells = dense_sift(lab)[5, 5].reshape(16, 8)
    assert cells[:, 1:] == pytest.approx(0, abs=1e-3)
    assert cells[:, 0] == pytest.approx(0.02 / (4 * 0.02 + 0.01), rel=1e-2)


def test_only_the_gaussians_of_17_filters_answer_a_flat_image():
    responses = texton_responses(np.full((40, 40, 3), 20, np.float32))[3, 3]
    assert sorted(responses.round(2)) == [0] * 8 + [20] * 9


def test_gabor_filters_find_the_stripes_direction():
    stripes = np.tile(np.sin(np.arange(40) * 2 * np.pi / 4.4), (40, 1)).astype(np.float32)
    assert gabor_energy(stripes, (2.0,), 6)[20, 20].argmax() == 0
    assert gabor_energy(stripes.T.copy(), (2.0,), 6)[20, 20].argmax() == 3


def test_bags_count_each_regions_nearest_words():
    points = np.tile([[0.1], [0.9], [0.8], [1.2]], (4, 1))
    bags = bag_of_words(points, np.array([[0.0], [1]]), HALVES)
    assert bags.toarray().tolist() == [[4, 4], [0, 8]]


def test_colour_histograms_of_flat_regions_have_three_full_bins():
    lab = HALVES.paint(np.array([[0, -64, 0], [100, 0, 64]], np.float32))
    assert np.argwhere(colour_histograms(lab, HALVES) == 1)[:, 1].tolist() == [
        0,
        16,
        40,
        15,
        24,
        47,
    ]


def test_gist_minds_the_scene_more_than_the_light(cats):
    first, other = gist(cats.images[0]), gist(cats.images[1])
    assert first.shape == (512,)
    assert np.linalg.norm(first - gist(cats.images[0] // 2)) < np.linalg.norm(first - other) / 2
