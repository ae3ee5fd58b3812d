import numpy as np
import pandas as pd
import pytest
from scipy.stats import bootstrap

from coseg_lib import score
from coseg_lib.experiments.claims import verdicts
from coseg_lib.experiments.results import Results
from coseg_lib.experiments.statistics import interval, units, with_overlap
from coseg_lib.speed.timing import Timing


def test_the_interval_is_scipys():
    values = np.random.default_rng(1).gamma(2, size=40)
    theirs = bootstrap([values], np.mean, method="percentile", rng=0).confidence_interval
    assert interval(pd.Series(values)) == pytest.approx(theirs, abs=0.03)


def test_groups_weigh_the_same_whatever_their_size():
    scores = pd.DataFrame({"group": list("aaab"), "image": list("1231"), "p": 1, "j": [1, 1, 1, 0]})
    assert units(scores).j.mean() == 50
    assert len(units(scores[:3])) == 3


def test_recall_and_size_follow_from_the_scores(random):
    mask, truth = random.random((2, 9, 9)) < random.random((2, 1, 1))
    pairs = [(mask, truth), (truth, truth), (mask, truth & False), (~truth, truth)]
    rows = [(*score([m], [t]).per_image[0], t.mean()) for m, t in pairs]
    found = with_overlap(pd.DataFrame(rows, columns=["p", "j", "area"]))
    assert found["size"].tolist() == pytest.approx([m.mean() for m, _ in pairs])
    assert found.recall[0] == pytest.approx(mask[truth].mean())


def test_a_claim_is_judged_on_paired_differences():
    j = np.linspace(0.1, 0.9, 9)
    frame = pd.DataFrame({"group": list("abcdefghi"), "image": "1", "p": 1.0})
    shifts = {"gofmr": 0, "gofmr-low": -0.01, "gofmr-high": 0.01}
    results = Results({("pascal", name): frame.assign(j=j + by) for name, by in shifts.items()})
    found = verdicts(results, "gofmr").verdict
    assert found["fusion beats low level alone"] == "holds"
    assert found["fusion beats high level alone"] == "fails"
    assert found["the graph update helps on PASCAL"] == "not run"


def test_a_timing_says_whether_it_met_its_target():
    assert str(Timing("a", 1, "b", 4, 0.5)).endswith("result: 4× faster; target: 2× faster: met")
    assert str(Timing("a", 2, limit=1.5, unit="GB")) == "a; result: 2 GB; target: 1.5 GB: missed"
