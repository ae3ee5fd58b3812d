import cv2
import numpy as np
import PIL.Image
import pytest

from coseg_lib import CosegError, Cosegmenter, CosegWarning, cosegment, score
from coseg_lib.api import METHODS
from coseg_lib.arrays import blur, resize
from coseg_lib.enlarge import enlarge
from coseg_lib.io import read_photo

each_method = pytest.mark.parametrize("method", METHODS)


@each_method
def test_files_and_arrays_on_any_number_of_cores_give_the_same_masks(tmp_path, cats, method):
    for name, image in zip(cats.names, cats.images, strict=True):
        PIL.Image.fromarray(image).save(tmp_path / name)
    files = cosegment(tmp_path, method, jobs=2)
    arrays = cosegment([image / 255 for image in cats.images], method, jobs=1)
    assert files.names == cats.names
    assert all(map(np.array_equal, files.masks, arrays.masks, strict=True))
    assert files.masks[0].dtype == bool and score(files.masks, cats.masks).j > 0.85


@each_method
@pytest.mark.filterwarnings("error")
def test_awkward_photographs_get_masks_of_their_own_size(cats, method):
    cat = cats.images[0]
    shapes = [(8, 8), (1, 1), (40, 2000), (700, 3)]
    images = [
        cat,
        cat,
        cat[..., 1],
        np.full((50, 60, 3), 9, np.uint8),
        *(resize(cat, s) for s in shapes),
    ]
    masks = cosegment(images, method).masks
    assert [mask.shape for mask in masks] == [image.shape[:2] for image in images]
    assert score(masks[:1], masks[1:2]).j > 0.98


@each_method
def test_a_flat_colour_does_not_spoil_its_group(cats, method):
    masks = cosegment([*cats.images, np.full((300, 400), 9, np.uint8)], method).masks
    assert score(masks[:3], cats.masks).j > 0.85 and not masks[3].any()


@each_method
@pytest.mark.filterwarnings("error")
def test_a_group_of_flat_colours_holds_nothing(method):
    masks = cosegment([np.full((30, 40, 3), shade, np.uint8) for shade in (0, 200)], method).masks
    assert not np.any(masks)


@each_method
def test_transparent_pixels_are_background(cats, method):
    alpha = np.full((300, 400, 1), 255, np.uint8)
    alpha[:, :120] = 0
    mask = cosegment([np.dstack([cats.images[0], alpha]), *cats.images[1:]], method).masks[0]
    assert mask.any() and not mask[:, :120].any()


def test_a_large_mask_follows_the_photograph_and_has_no_staircase():
    disc = cv2.circle(np.zeros((3000, 4000), np.uint8), (2000, 1500), 900, 1, -1)
    photo = read_photo("", np.uint8([(40, 90, 40), (220, 140, 60)])[disc])
    small = resize(disc.astype(np.float32), (375, 500)) > 0.5
    wrong = enlarge(small, photo) != disc
    blocky = np.kron(small, np.ones((8, 8), bool)) != disc
    assert wrong.sum() < 0.6 * blocky.sum()
    assert blur(wrong.astype(np.float32), 4).max() < 0.4  # nowhere more than about 4 pixels off


def test_an_unreadable_file_is_named_and_the_others_go_on(photos):
    (photos / "b.jpg").write_bytes((photos / "b.jpg").read_bytes()[:9000])
    with pytest.warns(CosegWarning, match="b.jpg"):
        result = cosegment(photos, "sgc3")
    assert result.names == ["a.jpg", "c.jpg"] and list(result.skipped) == ["b.jpg"]


def test_only_the_steps_after_a_changed_option_run_again(cats):
    steps = []
    group = Cosegmenter(cats, progress=lambda step, *_: steps.append(step))
    group.segment("sgc3")
    steps.clear()
    group.segment("sgc3", lam=10)
    assert set(steps) == {"clustering", "outlines"}


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"method": "magic"}, "unknown method"),
        ({"lamb": 1}, "unknown option 'lamb'"),
        ({"lam": -1}, "lam must be a number"),
        ({"weights": (1, 2)}, "three numbers"),
        ({"seed": -1}, "seed"),
        ({"jobs": 0}, "jobs"),
    ],
)
def test_bad_options_are_named(cats, options, cause):
    with pytest.raises(CosegError, match=cause):
        cosegment(cats, **{"method": "sgc3"} | options)


def test_saving_replaces_its_own_files_and_no_others(photos, tmp_path):
    result = cosegment(photos, "sgc3")
    for _ in range(2):
        result.save(tmp_path / "out", cutouts=True)
    cutout = np.asarray(PIL.Image.open(tmp_path / "out/cutouts/a.png"))
    assert (
        np.array_equal(cutout[..., 3] > 0, result.masks[0]) and not cutout[~result.masks[0]].any()
    )
    PIL.Image.new("L", (4, 4)).save(photos / "c.png")
    with pytest.raises(CosegError, match="overwrite"):
        result.save(photos)
    assert not (photos / "a.png").exists()
