import numpy as np
import pytest

from coseg_lib import score


def test_the_prior_alone_is_the_foreground_labels(sample):
    stages = sample("cat")[1].segment("sgc3", clustering="none").stages
    assert (np.concatenate(stages["object"]) == (np.concatenate(stages["side"]) == 2)).all()


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"start": "random"},
        {"clustering": "separate"},
        {"histograms": "unit"},
        {"descriptors": "lab"},
    ],
)
def test_variants_find_the_cat(sample, options):
    group, segmenter = sample("cat")
    assert score(segmenter.segment("sgc3", **options).masks, group.masks).j > 0.85


def test_without_the_prior_it_is_worse(sample):
    group, segmenter = sample("cat")
    assert score(segmenter.segment("sgc3", lam=0, start="random").masks, group.masks).j < 0.7


def test_each_superpixel_has_300_words_of_each_descriptor(sample):
    stages = sample("cat")[1].segment("sgc3").stages
    n = sum(map(len, stages["superpixels"]))
    assert [block.shape for block in stages["histograms"]] == [(n, 300)] * 3
