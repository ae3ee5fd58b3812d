"""The stored scores are whole and fresh, and the methods keep their accuracy on real groups."""

from pathlib import Path

import pytest

from coseg_lib.datasets.catalogue import checksums
from coseg_lib.experiments import runner
from coseg_lib.experiments.results import Results
from coseg_lib.experiments.variants import TABLES, VARIANTS

FLOORS = {
    "gymnastics_1": {"sgc3": 0.87, "gofmr": 0.91, "hybrid": 0.93},
    "brown_bear": {"sgc3": 0.68, "gofmr": 0.77, "hybrid": 0.91},
    "taj_mahal_2": {"sgc3": 0.45, "gofmr": 0.68, "hybrid": 0.78},
}


@pytest.fixture(scope="module")
def stored():
    return Results.load(Path(__file__).parents[2] / "notebooks/results")


def test_every_variant_is_stored_whole_with_todays_parameters(stored):
    needed = {(name, key) for table in TABLES.values() for name in table for key in table[name]}
    for name, key in needed - {pair for pair in needed if pair[0] == "internet"}:
        record, now = stored.records[name, key], runner.parameters(key)
        listed = {k: list(v) if isinstance(v, tuple) else v for k, v in now["options"].items()}
        assert record["options"] == listed and record["seed"] == now["seed"]
        if name != "stand-in" and not VARIANTS[key].hinted:
            files = sum(len(each) for (owner, _), each in checksums().items() if owner == name)
            assert len(stored[name, key]) == files // 2


@pytest.mark.parametrize("group", FLOORS)
def test_a_fresh_run_agrees_with_the_stored_scores(stored, real, group):
    real("icoseg", group)
    fresh = runner.run(["sgc3-4", "gofmr-1"], [group], jobs=1)
    for key, scores in fresh.scores.items():
        before = stored[key].query("group == @group").j.mean()
        assert scores.j.mean() == pytest.approx(before, abs=0.01), f"{key}: run coseg reproduce"
    for method, floor in FLOORS[group].items():
        assert fresh["icoseg", method].j.mean() > floor
