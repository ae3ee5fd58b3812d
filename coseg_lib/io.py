"""Decoding and encoding: the only place where files and arrays become pictures."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import PIL.Image
import PIL.ImageOps
import PIL.PngImagePlugin
import pillow_heif

from coseg_lib.arrays import BoolArray, Image, Shape, fit, fitted_shape
from coseg_lib.errors import CosegError, LimitError

pillow_heif.register_heif_opener(thumbnails=False)

MAX_PIXELS = 250_000_000
WORKING_SIDE = 512  # ours: the methods see no photograph larger than this
if PIL.Image.MAX_IMAGE_PIXELS is not None:  # Pillow's own limit is lower than ours
    PIL.Image.MAX_IMAGE_PIXELS = max(PIL.Image.MAX_IMAGE_PIXELS, MAX_PIXELS)

type Source = Path | Image


@dataclass(frozen=True)
class Photo:
    """A photograph at the working size, and the way back to its own size."""

    name: str
    source: Source
    shape: Shape  # its own height and width, upright
    image: Image  # at most WORKING_SIDE pixels long
    transparent: bool

    def at(self, long_side: int) -> Image:
        """Decode it again, with up to `long_side` pixels."""
        return flatten(decode(self.source, long_side)[0])


@contextmanager
def opened(path: Path) -> Iterator[PIL.Image.Image]:
    """Open a picture; whatever goes wrong while it is read becomes a line that names it."""
    try:
        with PIL.Image.open(path) as picture:
            if picture.width * picture.height > MAX_PIXELS:
                raise PIL.Image.DecompressionBombError
            yield picture
    except PIL.Image.DecompressionBombError:
        raise LimitError(f"{path} is over the limit of 250 megapixels; shrink it") from None
    except PIL.UnidentifiedImageError:
        raise CosegError(f"cannot read {path}: it is damaged, or is not a picture") from None
    except Exception as error:  # Pillow's many decoders share no exception
        reason = " ".join(str(getattr(error, "strerror", None) or error).split())
        raise CosegError(f"cannot read {path}: {reason}") from error


def to_bytes(values: Any) -> Image:
    """An array of any supported type and shape, as uint8 with 1 to 4 channels."""
    array = np.asarray(values)
    if array.ndim == 3 and array.shape[2] == 1:
        array = array[..., 0]
    channels_last = array.ndim == 3 and array.shape[2] in (2, 3, 4)
    if not array.size or not (array.ndim == 2 or channels_last):
        raise CosegError(
            f"an image of shape {array.shape} is neither (height, width) nor "
            "(height, width, 3 or 4); put the channels last"
        )
    if array.shape[0] * array.shape[1] > MAX_PIXELS:
        raise LimitError("an image is over the limit of 250 megapixels; shrink it")
    if array.dtype == np.uint8:
        return array
    if array.dtype.kind == "u" and array.dtype.itemsize == 2:
        return (array >> 8).astype(np.uint8)
    if array.dtype.kind in "fb" and array.min() >= -1e-3 and array.max() <= 1 + 1e-3:
        return np.rint(np.clip(array, 0, 1) * 255).astype(np.uint8)
    raise CosegError(
        f"the range of a {array.dtype} image is ambiguous; give uint8, uint16, or floats in 0 to 1"
    )


def decode(source: Source, long_side: int | None = None) -> tuple[Image, Shape]:
    """A picture as a viewer shows it: RGB, or RGBA if it has transparency; and its own shape.

    With `long_side`, a larger picture is reduced to that size.
    """
    if isinstance(source, Path):
        with opened(source) as stored:
            own = stored.size
            if long_side and max(own) > 2 * long_side:  # JPEG decodes faster at a smaller size
                stored.draft(None, fitted_shape(own, long_side))  # type: ignore[arg-type]
            drafted, turned = stored.size != own, stored.getexif().get(0x0112) in (5, 6, 7, 8)
            PIL.ImageOps.exif_transpose(stored, in_place=True)
            pixels = _eight_bit(stored)
        shape = (own if turned else own[::-1]) if drafted else pixels.shape[:2]
    else:
        pixels = _eight_bit(PIL.Image.fromarray(to_bytes(source)))
        shape = pixels.shape[:2]
    return (fit(pixels, long_side) if long_side and max(shape) > long_side else pixels), shape


def _eight_bit(picture: PIL.Image.Image) -> Image:
    if picture.mode[0] in "IF":  # Pillow's own conversion clips these to white
        deep = np.asarray(picture)
        if picture.mode == "I" and deep.min() >= 0 and deep.max() < 2**16:
            deep = deep.astype(np.uint16)
        picture = PIL.Image.fromarray(to_bytes(deep))
    mode = "RGBA" if picture.has_transparency_data else "RGB"
    if picture.mode != mode:
        picture = picture.convert(mode)
    pixels = np.array(picture)
    if mode == "RGBA":
        pixels[pixels[..., 3] == 0, :3] = 128  # colours that nobody sees must not matter
    return pixels


def flatten(pixels: Image) -> Image:
    """RGB, with whatever is transparent shown as mid-grey."""
    if pixels.shape[2] == 3:
        return pixels
    return np.where(pixels[..., 3:] > 127, pixels[..., :3], 128)


def read_photo(name: str, source: Source) -> Photo:
    """Decode a file or an array at the working size."""
    pixels, shape = decode(source, WORKING_SIDE)
    return Photo(name, source, shape, flatten(pixels), transparent=pixels.shape[2] == 4)


def read_mask(path: Path) -> BoolArray:
    """Read a mask stored as 0/1, 0/255, a palette or colours: black is the background."""
    with opened(path) as stored:
        PIL.ImageOps.exif_transpose(stored, in_place=True)
        if stored.mode[0] in "IF":
            return np.asarray(stored) != 0
        pixels = np.asarray(stored.convert("RGBA"))
        shade, alpha = pixels[..., :3].max(axis=2), pixels[..., 3]
        lossy = stored.format == "JPEG"
        if stored.mode == "P" and shade.min() > 0:  # no black on show: index 0 is the background
            return np.asarray(stored) != 0
    if not shade.any() and not alpha.all():  # drawn in the alpha channel alone
        return alpha > 127
    return (shade > (shade.max() // 2 if lossy else 0)) & (alpha > 127)


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A scratch file that takes the place of `path` only once it is whole."""
    path.parent.mkdir(parents=True, exist_ok=True)
    scratch = path.with_name(f".coseg-{os.urandom(6).hex()}.part")
    try:
        yield scratch
        scratch.replace(path)
    finally:
        scratch.unlink(missing_ok=True)


def write_png(path: Path, pixels: Image, kind: str, profile: bytes | None = None) -> None:
    """Write a PNG, signed so that a later run can tell it from the user's own files."""
    signature = PIL.PngImagePlugin.PngInfo()
    signature.add_text("coseg", kind)
    with replacing(path) as scratch:
        PIL.Image.fromarray(pixels).save(
            scratch, "PNG", pnginfo=signature, compress_level=2, icc_profile=profile
        )


def signature(path: Path) -> str | None:
    """The kind that `write_png` gave this file, or None if the file is not one of ours."""
    if path.suffix != ".png":
        return None
    try:
        with opened(path) as picture:
            return picture.info.get("coseg")
    except CosegError:
        return None


def colour_profile(source: Source) -> bytes | None:
    """The ICC profile of an RGB file, which its cutout needs to keep its colours."""
    if not isinstance(source, Path):
        return None
    with opened(source) as picture:
        return picture.info.get("icc_profile") if picture.mode in ("RGB", "RGBA") else None
