import os
import sys
from functools import cache

import numpy as np
import PIL.Image
import pytest

from coseg_lib import Cosegmenter, cli, datasets


@pytest.fixture(autouse=True)
def own_cache(tmp_path, monkeypatch):
    """Tests neither read nor fill the user's cache of scores."""
    real = datasets.data_folder()
    monkeypatch.setenv("COSEG_DATA", os.fspath(real))
    monkeypatch.setattr("coseg_lib.experiments.runner.cache_folder", lambda: tmp_path / "cache")


@pytest.fixture
def real():
    """Load a benchmark group, or skip the test if it is not on disk."""

    def load(name, group):
        if not datasets.available(name, group):
            pytest.skip(f"needs: coseg fetch {name} {group}")
        return datasets.load(name, group)

    return load


@pytest.fixture(scope="session")
def sample():
    """A sample group and its Cosegmenter, shared so that the networks see it once."""

    @cache
    def load(name):
        group = datasets.sample(name)
        return group, Cosegmenter(group)

    return load


@pytest.fixture(scope="session")
def cats():
    return datasets.sample("cat")[:3]


@pytest.fixture
def photos(tmp_path, cats):
    """A folder with a.jpg, b.jpg and c.jpg."""
    folder = tmp_path / "photos"
    folder.mkdir()
    for stem, image in zip("abc", cats.images, strict=True):
        PIL.Image.fromarray(image).save(folder / f"{stem}.jpg", quality=95)
    return folder


@pytest.fixture
def coseg(monkeypatch, capsys):
    """Run the command in this process; give its exit code, its output and its error lines."""

    def run(*words):
        monkeypatch.setattr(sys, "argv", ["coseg", *map(str, words)])
        with pytest.raises(SystemExit) as stopped:
            cli.main()
        out, err = capsys.readouterr()
        return stopped.value.code or 0, out, err.splitlines()

    return run


@pytest.fixture(params=range(8))
def random(request):
    """One of several seeded generators, for property tests."""
    return np.random.default_rng(request.param)
