import shutil
import zipfile

import numpy as np
import PIL.Image
import pytest

from coseg_lib import CosegError, datasets
from coseg_lib.datasets import catalogue, internet


@pytest.fixture
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("COSEG_DATA", str(tmp_path / "data"))
    return tmp_path / "data"


@pytest.mark.parametrize("name", datasets.SAMPLES)
def test_samples_are_the_same_every_time(name):
    group, again = datasets.sample(name), datasets.sample(name)
    assert len(group) == 2 if name == "motorcycle" else 6 <= len(group) <= 8
    assert all(map(np.array_equal, group.images, again.images, strict=True))
    assert all(0.05 < mask.mean() < 0.4 for mask in group.masks[:6])


def test_the_catalogue_has_the_papers_counts():
    counts = {key: len(files) // 2 for key, files in catalogue.checksums().items()}
    assert sum(n for (name, _), n in counts.items() if name == "icoseg") == 643
    assert sum(n for (name, _), n in counts.items() if name == "pascal") == 1037
    assert sum(row["in_31"] == "1" for row in catalogue.icoseg().values()) == 31


def test_a_missing_group_says_how_to_fetch_it(home):
    with pytest.raises(CosegError, match="coseg fetch icoseg cheetah"):
        datasets.load("icoseg", "cheetah")
    with pytest.raises(CosegError, match="no group 'lion'"):
        datasets.load("icoseg", "lion")


def test_a_set_of_ones_own(home, photos, cats):
    shutil.copytree(photos, home / "mine/images/cats")
    with pytest.raises(CosegError, match="a.png is missing"):
        datasets.load("mine", "cats")
    (home / "mine/masks/cats").mkdir(parents=True)
    for stem, mask in zip("abc", cats.masks, strict=True):
        PIL.Image.fromarray(mask).save(home / f"mine/masks/cats/{stem}.png")
    assert np.array_equal(datasets.load("mine", "cats").masks, cats.masks)


def test_the_internet_archive_loads_and_fills_its_table(home, photos, cats, coseg, tmp_path):
    (home / "internet").mkdir(parents=True)
    with zipfile.ZipFile(home / "internet" / internet.ARCHIVE, "w") as archive:
        for index, stem in enumerate("abc"):
            mask = np.zeros((300, 400, 3), np.uint8)
            mask[..., 0], mask[..., 2] = cats.masks[index] * (index < 2), 7
            PIL.Image.fromarray(mask).save(tmp_path / "mask.png")
            for group in catalogue.INTERNET:
                archive.write(photos / f"{stem}.jpg", f"Data/{group}100/{index:04}.jpg")
                archive.write(tmp_path / "mask.png", f"Data/{group}100/GroundTruth/{index:04}.png")
    group = datasets.load("internet", "Horse")
    assert np.array_equal(group.masks[0], cats.masks[0]) and not group.masks[2].any()
    status, printed, _ = coseg("reproduce", "sgc3-2", "--groups", "Car", "--jobs", 1)
    (line,) = [line for line in printed.splitlines() if "84.8 / 66.4" in line]
    assert status == 0 and line.count(" / 9") == 2


def test_a_damaged_archive_is_named(home):
    (home / "internet").mkdir(parents=True)
    (home / "internet" / internet.ARCHIVE).write_text("half")
    with pytest.raises(CosegError, match="damaged"):
        datasets.load("internet", "Car")


def test_the_stand_in_adds_15_percent_of_intruders(real):
    group, plain = real("stand-in", "Horse"), real("pascal", "Horse")
    assert sum(not mask.any() for mask in group.masks) == round(0.15 * len(plain))
    assert len(set(group.names)) == len(group)
