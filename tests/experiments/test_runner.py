import PIL.Image
import pytest
from dask.distributed import LocalCluster

from coseg_lib import CosegError
from coseg_lib.experiments import provenance, runner
from coseg_lib.experiments.results import Results
from coseg_lib.experiments.variants import TABLES, VARIANTS, Variant


@pytest.fixture(autouse=True)
def toy(tmp_path, monkeypatch, cats):
    """A table over a set of two small groups."""
    for group in "x", "y":
        for kind, pictures in ("images", cats.images), ("masks", cats.masks):
            folder = tmp_path / "data/toy" / kind / group
            folder.mkdir(parents=True)
            for index in (0, 1) if group == "x" else (1, 2):
                PIL.Image.fromarray(pictures[index]).save(folder / f"{index}.png")
    monkeypatch.setenv("COSEG_DATA", str(tmp_path / "data"))
    monkeypatch.setitem(TABLES, "toy", {"toy": ["sgc3", "sgc3-prior"]})


@pytest.fixture
def trials(monkeypatch):
    """The group and the variants of each trial that runs."""
    ran, real = [], runner.trial
    monkeypatch.setattr(runner, "trial", lambda *a: ran.append((a[1], *a[2])) or real(*a))
    return ran


def test_an_interrupted_run_resumes(trials):
    def interrupt(*_):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        runner.run(["toy"], jobs=1, progress=interrupt)
    results = runner.run(["toy"], jobs=1)
    assert trials == [("x", "sgc3", "sgc3-prior"), ("y", "sgc3", "sgc3-prior")]
    assert results["toy", "sgc3"].j.min() > 0.8


def test_a_change_of_options_data_or_code_is_run_again(trials, monkeypatch, tmp_path, cats):
    def rerun():
        trials.clear()
        runner.run(["toy"], ["x"], jobs=1)
        return trials

    assert rerun() and not rerun()
    monkeypatch.setitem(VARIANTS, "sgc3-prior", Variant("sgc3", {"clustering": "none", "high": 2}))
    assert rerun() == [("x", "sgc3-prior")]
    PIL.Image.fromarray(cats.masks[2]).save(tmp_path / "data/toy/masks/x/0.png")
    assert rerun() == [("x", "sgc3", "sgc3-prior")]
    monkeypatch.setattr(provenance, "code", lambda _: "edited")
    assert rerun() == [("x", "sgc3", "sgc3-prior")]


def test_the_digest_of_the_code_follows_what_a_method_uses(tmp_path, monkeypatch):
    for file in (
        "sgc3/a.py",
        "gofmr/a.py",
        "io.py",
        *(f"experiments/{f}" for f in provenance.SCORING),
    ):
        (tmp_path / file).parent.mkdir(exist_ok=True)
        (tmp_path / file).write_text("x = 1")
    monkeypatch.setattr(provenance, "LIBRARY", tmp_path)
    digests = [provenance.code.__wrapped__("sgc3")]
    for file in "gofmr/a.py", "sgc3/a.py", "io.py":
        (tmp_path / file).write_text("x = 2")
        digests.append(provenance.code.__wrapped__("sgc3"))
    assert digests[0] == digests[1] and len(set(digests)) == 3


def test_a_dask_cluster_gives_the_same_scores(tmp_path, monkeypatch):
    local = runner.run(["toy"], jobs=1)
    monkeypatch.setattr(runner, "cache_folder", lambda: tmp_path / "another")
    with LocalCluster(n_workers=2, threads_per_worker=1, dashboard_address=None) as cluster:
        remote = runner.run(["toy"], scheduler=cluster.scheduler_address)
        assert cluster.scheduler.n_tasks >= 2
    assert remote["toy", "sgc3"].equals(local["toy", "sgc3"])


def test_stored_scores_open_again(tmp_path):
    results = runner.run(["toy"], jobs=1)
    results.save(tmp_path / "stored")
    again = Results.load(tmp_path / "stored")
    assert (tmp_path / "stored/toy/sgc3.csv").read_text().startswith("group,image,p,j\nx,0.png,0.9")
    assert again["toy", "sgc3"].equals(results["toy", "sgc3"].round(6))
    assert {"commit", "options", "seed", "versions"} <= set(again.records["toy", "sgc3"])


@pytest.mark.parametrize(
    ("tables", "groups", "cause"),
    [
        (["9"], None, "unknown table"),
        (["toy"], ["z"], "no group"),
        ([], None, "coseg fetch icoseg"),
    ],
)
def test_what_cannot_run_is_refused_first(tables, groups, cause):
    with pytest.raises(CosegError, match=cause):
        runner.run(tables, groups)
