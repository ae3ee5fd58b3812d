"""Which files are photographs, and what their masks are called."""

import unicodedata
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import PIL.Image

from coseg_lib.errors import CosegError, LimitError
from coseg_lib.io import opened, signature

MAX_PHOTOGRAPHS = 10_000
# Pillow knows these too, but they are videos, drawings, icons or scientific data.
NOT_PHOTOGRAPHS = {"BUFR", "CUR", "EPS", "FLI", "GRIB", "HDF5", "ICNS", "ICO", "MPEG", "PDF", "WMF"}


def visible(folder: Path) -> list[Path]:
    """A folder's entries in name order, without those that a file browser hides."""
    if not folder.is_dir():
        raise CosegError(f"{folder} is not a folder")
    hidden = (".", "__MACOSX", "@eaDir")
    return sorted(path for path in folder.iterdir() if not path.name.startswith(hidden))


def pictures(folder: Path) -> list[Path]:
    """The files in a folder whose extension is that of a picture."""
    formats = PIL.Image.registered_extensions()
    return [
        path
        for path in visible(folder)
        if formats.get(path.suffix.lower(), "PDF") not in NOT_PHOTOGRAPHS and not path.is_dir()
    ]


def photographs(folder: Path) -> list[Path]:
    """The pictures in a folder, except masks that an earlier run wrote."""
    return [path for path in pictures(folder) if signature(path) != "mask"]


def groups(folder: Path, leave_out: Sequence[Path]) -> dict[str, list[Path]]:
    """The photographs of a folder, under the name "", and those of each folder inside it."""
    inside = [path for path in visible(folder) if path.is_dir()]
    found = {"": photographs(folder)} | {
        path.name: [each for each in pictures(path) if signature(each) is None]
        for path in inside
        if path.resolve() not in [other.resolve() for other in leave_out]
    }
    return {name: paths for name, paths in found.items() if paths}


def check_limits(sources: Sequence[object]) -> None:
    """Refuse too many or too large photographs, from their headers alone."""
    if len(sources) > MAX_PHOTOGRAPHS:
        raise LimitError(
            f"a group of {len(sources):,} photographs is over the limit of 10,000; split it"
        )
    for source in sources:
        if isinstance(source, Path):
            try:
                with opened(source):
                    pass
            except LimitError:
                raise
            except CosegError:
                continue  # it is named when it is decoded, and the others go on


def comparable(name: str) -> str:
    """A name as the most forgiving file system compares it."""
    return unicodedata.normalize("NFC", name).casefold()


def mask_names(names: Sequence[str]) -> list[str]:
    """The file name of each photograph's mask.

    >>> mask_names(["a.jpg", "a.png", "b.jpg"])
    ['a.jpg.png', 'a.png.png', 'b.png']
    """
    stems = [Path(name).stem for name in names]
    while True:  # a whole name may in turn be another file's stem
        uses = Counter(map(comparable, stems))
        longer = [n if uses[comparable(s)] > 1 else s for n, s in zip(names, stems, strict=True)]
        if longer == stems:
            break
        stems = longer
    taken: set[str] = set()
    for index, stem in enumerate(list(stems)):  # the same name from two folders
        copy = 1
        while comparable(stems[index]) in taken:
            copy += 1
            stems[index] = f"{stem} ({copy})"
        taken.add(comparable(stems[index]))
    return [f"{stem}.png" for stem in stems]
