import numpy as np
import pytest

from coseg_lib import CosegError, Cosegmenter, datasets, score
from coseg_lib.api import METHODS
from coseg_lib.hints import GREEN, RED, draw, read_strokes
from coseg_lib.io import read_photo

SHAPE = (300, 400)
ON_CAT, ON_FLOWER = [85, 115, 135, 125, 90, 165, 130, 190], [260, 120, 325, 125, 260, 160, 320, 190]


@pytest.fixture(scope="module")
def pairs():
    group = datasets.sample("pair")[:4]
    return Cosegmenter(group.images), group.masks


@pytest.mark.parametrize("method", METHODS)
def test_strokes_are_obeyed_and_change_the_other_photographs(pairs, method):
    group, cats = pairs
    hint = draw([(GREEN, ON_CAT), (RED, ON_FLOWER)], SHAPE)
    before, after = group.segment(method).masks, group.segment(method, hints={"000": hint}).masks
    assert after[0][hint[..., 1] > 0].all() and not after[0][hint[..., 0] > 0].any()
    assert score(after[1:], cats[1:]).j > max(0.7, score(before[1:], cats[1:]).j + 0.1)


def test_a_red_stroke_alone_removes_only_its_like(pairs):
    group, cats = pairs
    masks = group.segment(hints={"000": draw([(RED, ON_FLOWER)], SHAPE)}).masks
    assert score(masks, cats).j > 0.9


def test_a_green_stroke_brings_back_what_was_left_out(sample):
    group, segmenter = sample("pagoda")
    hint = draw([(GREEN, [110, 190, 160, 110, 215, 190, 160, 235])], SHAPE)
    masks = segmenter.segment(hints={group.names[-1]: hint}).masks
    assert masks[-1].mean() > 0.15 and score(masks, group.masks).j > 0.93


def test_strokes_on_a_copy_of_the_photograph_are_told_from_its_lawn(cats):
    photo, strokes = (
        read_photo("a", cats.images[0]),
        draw([(GREEN, ON_CAT), (RED, ON_FLOWER)], SHAPE),
    )
    painted = np.where(strokes.any(axis=2, keepdims=True), strokes, photo.image)
    assert np.array_equal(read_strokes(painted, photo), read_strokes(strokes, photo))


@pytest.mark.parametrize(
    ("hints", "cause"),
    [
        ({"000": np.zeros((30, 40, 3), np.uint8)}, "same size"),
        ({"000": np.zeros((*SHAPE, 3), np.uint8)}, "no strokes"),
        ({"nobody": np.zeros((*SHAPE, 3), np.uint8)}, "matches no photograph"),
    ],
)
def test_a_useless_hint_is_an_error(pairs, hints, cause):
    with pytest.raises(CosegError, match=cause):
        pairs[0].segment("sgc3", hints=hints)
