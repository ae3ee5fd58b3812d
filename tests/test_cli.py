import errno
import json
import shutil
import struct
import subprocess
import sys
import zlib

import numpy as np
import PIL.Image
import pytest

from coseg_lib.hints import RED, draw
from coseg_lib.io import read_mask


@pytest.fixture
def out(tmp_path):
    return tmp_path / "out"


@pytest.fixture
def segment(coseg, photos, out):
    return lambda *more, into=out: coseg("segment", photos, "-o", into, "--method", "sgc3", *more)


@pytest.fixture
def truth(tmp_path, cats):
    (tmp_path / "truth").mkdir()
    for stem, mask in zip("abc", cats.masks, strict=True):
        PIL.Image.fromarray(mask).save(tmp_path / f"truth/{stem}.png")
    return tmp_path / "truth"


def listing(folder):
    return sorted(path.name for path in folder.iterdir())


def refused(outcome, cause):
    status, _, errors = outcome
    return status != 0 and len(errors) == 1 and cause in errors[0]


def test_from_photographs_to_a_score_with_the_defaults(coseg, photos, out, truth):
    assert coseg("segment", photos, "-o", out, "--cutouts")[::2] == (0, [])
    assert listing(out) == ["a.png", "b.png", "c.png", "cutouts", "index.html"]
    with PIL.Image.open(out / "a.png") as mask:
        assert mask.mode == "L" and set(np.unique(mask)) == {0, 255}
    assert json.loads(coseg("score", out, truth, "--json")[1])["j"] > 0.95
    page = (out / "index.html").read_text()
    assert page.count('src="data:') == page.count("src=") == 3 and "href=" not in page


def test_a_folder_of_folders_is_mirrored(coseg, photos, tmp_path, out):
    for name in "x", "y":
        shutil.copytree(photos, tmp_path / "sets" / name)
    words = "--method", "sgc3", "--set", "lam=1e2", "--set", "descriptors=lab,sift"
    assert coseg("segment", tmp_path / "sets", "-o", out, *words)[0] == 0
    assert listing(out / "y") == ["a.png", "b.png", "c.png"]
    assert "100.0  100.0  mean over groups" in coseg("score", out, out)[1]


def test_clutter_and_earlier_output_are_not_photographs(segment, photos):
    for name in "._a.jpg", ".DS_Store", "Thumbs.db", "notes.txt", "clip.MOV", "clip.mpg", "a.pdf":
        (photos / name).write_text("not a photograph")
    for into in photos / "first", photos / "second", photos, photos:
        assert segment("--cutouts", into=into)[::2] == (0, [])
        assert listing(into / "cutouts") == ["a.png", "b.png", "c.png"]


def test_every_name_gets_its_own_mask_and_stays_text(segment, photos, out):
    stems = ["é ü", "$x$ $y", "<b>bold", "[red]", "=1+1", "\x1b[2J"]
    for stem in stems:
        shutil.copy(photos / "a.jpg", photos / f"{stem}.jpg")
    PIL.Image.open(photos / "a.jpg").save(photos / "a.png")
    (photos / "[red]\x1b[2J<b>.jpg").write_text("damaged")
    outcome = segment()
    assert refused(outcome, r"[red]\x1b[2J<b>.jpg")
    expected = [f"{stem}.png" for stem in [*stems, "a.jpg", "a.png", "b", "c"]]
    assert listing(out) == sorted([*expected, "index.html"])
    page = (out / "index.html").read_text()
    assert "&lt;b&gt;bold" in page and "<b>bold" not in page


def test_hints_from_a_folder(segment, photos, out):
    (photos / "hints").mkdir()
    PIL.Image.fromarray(draw([(RED, [120, 150, 170, 150])], (300, 400))).save(
        photos / "hints/a.png"
    )
    assert segment("--hints", photos / "hints")[::2] == (0, [])
    assert not read_mask(out / "a.png")[150, 120:170].any()
    assert refused(segment("--hints", photos / "hints", into=photos / "hints"), "overwrite")


def test_true_masks_and_pages_are_never_overwritten(segment, truth, out):
    before = (truth / "a.png").read_bytes()
    assert refused(segment(into=truth), "overwrite")
    assert (truth / "a.png").read_bytes() == before
    out.mkdir()
    (out / "index.html").write_text("mine")
    assert refused(segment(), "overwrite") and listing(out) == ["index.html"]


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["--colour"], "--colour"),
        (["--set", "nope=1"], "unknown option"),
        (["--set", "lam"], "NAME=VALUE"),
        (["--set", "lam=much"], "must be a number"),
        (["--method", "magic"], "unknown method"),
        (["--jobs", "0"], "--jobs"),
        (["--hints", "nowhere"], "not a folder"),
    ],
)
def test_a_bad_option_is_one_line(segment, out, words, cause):
    assert refused(segment(*words), cause) and not out.exists()


def test_an_empty_folder_and_an_unwritable_one(coseg, segment, photos, tmp_path):
    (tmp_path / "empty").mkdir()
    assert refused(coseg("segment", tmp_path / "empty", "-o", tmp_path / "x"), "no photographs")
    assert refused(segment(into=photos / "a.jpg" / "masks"), "cannot write")


@pytest.mark.parametrize(
    ("error", "cause"),
    [
        (OSError(errno.ENOSPC, "No space left on device"), "No space"),
        (KeyboardInterrupt(), "interrupted"),
    ],
)
def test_a_full_disk_or_ctrl_c_leaves_no_half_written_mask(segment, out, monkeypatch, error, cause):
    def fail(_, path, *args, **kwargs):
        path.write_bytes(b"half")
        raise error

    monkeypatch.setattr(PIL.Image.Image, "save", fail)
    assert refused(segment(), cause) and listing(out) == []


def test_the_limits_are_refused_from_the_headers(segment, photos, out):
    PIL.Image.new("1", (8, 8)).save(photos / "huge.png")
    data = bytearray((photos / "huge.png").read_bytes())
    data[16:24] = struct.pack(">II", 16_000, 16_000)
    data[29:33] = struct.pack(">I", zlib.crc32(data[12:29]))
    (photos / "huge.png").write_bytes(data)
    assert refused(segment(), "250 megapixels")
    for index in range(10_000):
        (photos / f"{index}.jpg").touch()
    assert refused(segment(), "10,000") and not out.exists()


def test_a_missing_mask_or_another_size_is_named(coseg, truth, out):
    shutil.copytree(truth, out)
    (out / "a.png").unlink()
    PIL.Image.new("L", (4, 4)).save(out / "b.png")
    outcome = coseg("score", out, truth)
    assert refused(outcome, "a.png has no predicted mask") and refused(
        outcome, "b.png has the shape"
    )


def test_help_and_sgc3_import_neither_torch_nor_jupyter(photos, out):
    program = (
        "import sys, coseg_lib.cli as cli; assert 'numpy' not in sys.modules\n"
        "cli.app(sys.argv[1:], standalone_mode=False)\n"
        "assert not {'torch', 'IPython', 'ipywidgets'} & set(sys.modules)"
    )
    words = "segment", photos, "-o", out, "--method", "sgc3"
    assert subprocess.run([sys.executable, "-c", program, *words]).returncode == 0
