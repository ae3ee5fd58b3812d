"""A file as people really save it decodes to the clean file's pixels."""

import numpy as np
import PIL.Image
import pytest
from PIL.Image import Transpose

from coseg_lib import CosegError
from coseg_lib.folders import photographs
from coseg_lib.io import decode, read_mask, read_photo

UNDO = {
    2: Transpose.FLIP_LEFT_RIGHT,
    3: Transpose.ROTATE_180,
    4: Transpose.FLIP_TOP_BOTTOM,
    5: Transpose.TRANSPOSE,
    6: Transpose.ROTATE_90,
    7: Transpose.TRANSVERSE,
    8: Transpose.ROTATE_270,
}


@pytest.fixture
def picture(cats):
    return PIL.Image.fromarray(cats.images[1])


def gap(path, expected):
    return np.abs(read_photo("", path).image.astype(int) - np.asarray(expected)).mean()


@pytest.mark.parametrize("orientation", UNDO)
@pytest.mark.parametrize("suffix", ["jpg", "png", "tif", "webp", "heic"])
def test_exif_orientation(tmp_path, picture, orientation, suffix):
    exif, path = PIL.Image.Exif(), tmp_path / f"a.{suffix}"
    exif[0x0112] = orientation
    small = picture.resize((120, 90))
    small.transpose(UNDO[orientation]).save(
        path, exif=exif.tobytes(), **({} if suffix == "tif" else {"quality": 95})
    )
    assert read_photo("", path).shape == (90, 120)
    assert gap(path, small) < 4


def test_a_large_turned_jpeg_keeps_its_own_upright_shape(tmp_path, picture):
    exif = PIL.Image.Exif()
    exif[0x0112] = 6
    picture.resize((2403, 1801)).transpose(UNDO[6]).save(tmp_path / "a.jpg", exif=exif)
    photo = read_photo("", tmp_path / "a.jpg")
    assert (photo.shape, photo.image.shape) == ((1801, 2403), (384, 512, 3))


@pytest.mark.parametrize(
    "suffix",
    [
        "JPG",
        "jpeg",
        "jfif",
        "PNG",
        "HEIC",
        "avif",
        "webp",
        "bmp",
        "TIFF",
        "gif",
        "jp2",
        "ppm",
        "tga",
    ],
)  # noqa: SIM905
def test_formats(tmp_path, picture, suffix):
    picture.save(tmp_path / f"a.{suffix}")
    (found,) = photographs(tmp_path)
    assert gap(found, picture) < 4


@pytest.mark.parametrize(
    "name", ["CMYK.jpg", "CMYK.tif", "P.png", "L.jpg", "LA.png", "1.png", "RGBA.png"]
)
def test_modes(tmp_path, picture, name):
    converted = picture.convert(name.split(".")[0])
    converted.save(tmp_path / name)
    assert gap(tmp_path / name, converted.convert("RGB")) < 3


@pytest.mark.parametrize("suffix", ["png", "tif", "pgm"])
def test_16_bits_are_not_clipped_to_white(tmp_path, picture, suffix):
    grey = picture.convert("L")
    PIL.Image.fromarray(np.asarray(grey).astype(np.uint16) * 257).save(tmp_path / f"a.{suffix}")
    assert gap(tmp_path / f"a.{suffix}", grey.convert("RGB")) == 0


def test_arrays_of_every_kind_give_the_same_pixels(cats):
    image = cats.images[0]
    opaque = np.dstack([image, np.full(image.shape[:2], 255, np.uint8)])
    for array in image.astype(np.uint16) * 257, image / 255, (image / 255).astype("f4"), opaque:
        assert np.array_equal(read_photo("", array).image, image)
    assert np.array_equal(decode(image[..., 0])[0], np.repeat(image[..., :1], 3, axis=2))


@pytest.mark.parametrize(
    ("array", "cause"),
    [
        (np.full((9, 9, 3), 200.0), "range"),
        (np.full((9, 9, 3), np.nan), "range"),
        (np.ones((9, 9, 3), np.int64), "range"),
        (np.ones((3, 9, 9), np.uint8), "channels last"),
        (np.ones((0, 9), np.uint8), "shape"),
    ],
)
def test_an_ambiguous_array_gets_a_message(array, cause):
    with pytest.raises(CosegError, match=cause):
        decode(array)


def test_true_masks_in_every_form(tmp_path, cats):
    truth = cats.masks[0]
    ones, palette = truth.astype(np.uint8), PIL.Image.fromarray(truth.astype(np.uint8))
    palette.putpalette([0, 0, 0, 128, 0, 0])
    forms = [
        truth,
        ones,
        ones * 255,
        ones.astype(np.uint16),
        ones[..., None] * np.uint8([0, 0, 90]),
    ]
    for each in [*map(PIL.Image.fromarray, forms), palette]:
        each.save(tmp_path / "mask.png")
        assert np.array_equal(read_mask(tmp_path / "mask.png"), truth)
