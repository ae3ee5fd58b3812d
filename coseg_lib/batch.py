"""Whole folders at once: what `coseg segment` and `coseg score` do."""

import tempfile
import warnings
from pathlib import Path
from typing import Any

from coseg_lib import folders, sheet
from coseg_lib.api import Cosegmenter, pipeline
from coseg_lib.errors import CosegError, CosegWarning, UnreadableError
from coseg_lib.hints import match_hints
from coseg_lib.io import read_mask, replacing, signature
from coseg_lib.metrics import Score, score_image, summarise
from coseg_lib.result import check_outputs, output_paths
from coseg_lib.workspace import Progress


def find_groups(place: Path, leave_out: list[Path]) -> dict[str, list[Path]]:
    """The photographs of a folder, under the name ""; if it has none, those of its folders."""
    if place.is_file():
        return {"": [place]}
    found = folders.groups(place, leave_out)
    if not found:
        raise CosegError(f"{place} holds no photographs, and no folders of photographs")
    if "" in found and len(found) > 1:
        message = f"{place} holds photographs, so the folders inside it are left out"
        warnings.warn(message, CosegWarning, stacklevel=2)
    return {"": found[""]} if "" in found else found


def find_hints(hints: Path, groups: dict[str, list[Path]]) -> dict[str, dict[str, Path]]:
    """Each group's hints, from a folder that is laid out like the photographs'."""
    found = {"": []} if "" in groups else folders.groups(hints, [])
    if not found or not set(found) <= set(groups):
        raise CosegError(f"{hints} must hold its hints in folders named like the groups")
    return {name: match_hints(hints / name, [p.name for p in groups[name]]) for name in found}


def segment_folder(
    place: Path,
    out: Path,
    method: str,
    options: dict[str, Any],
    *,
    hints: Path | None = None,
    cutouts: bool = False,
    seed: int = 0,
    jobs: int | None = None,
    progress: Progress | None = None,
) -> tuple[int, int]:
    """Write every group's masks and one contact sheet. Count the masks, and the unreadable files.

    Whatever can be refused is refused before any work.
    """
    pipeline(method).Options.parse(options)
    groups = find_groups(place, [out, hints or out])
    strokes = find_hints(hints, groups) if hints else {}
    for name, paths in groups.items():
        folders.check_limits(paths)
        outputs = output_paths(out / name, folders.mask_names([p.name for p in paths]), cutouts)
        check_outputs(outputs, [*paths, *strokes.get(name, {}).values()])
    index = out / "index.html"
    if index.exists() and sheet.SIGNATURE.encode() not in index.read_bytes()[:200]:
        raise CosegError(f"saving would overwrite {index}; choose another output folder")
    try:
        out.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=out).close()
    except OSError as error:
        raise CosegError(f"cannot write to {out}: {error.strerror}") from None

    sections, written = {}, 0
    for number, (name, paths) in enumerate(groups.items(), 1):
        prefix = f"{name} ({number}/{len(groups)}): " if name else ""
        title = name or place.resolve().name

        def report(step: str, done: int, total: int, prefix: str = prefix) -> None:
            if progress:
                progress(prefix + step, done, total)

        try:
            group = Cosegmenter(paths, seed=seed, jobs=jobs, progress=report)
        except UnreadableError as error:
            if len(groups) == 1:
                raise
            warnings.warn(str(error), CosegWarning, stacklevel=2)
            sections[title] = sheet.text(str(error))
            continue
        result = group.segment(method, hints=strokes.get(name), **options)
        result.save(out / name, cutouts=cutouts)
        sections[title], written = result._repr_html_(), written + len(result.names)
    with replacing(index) as scratch:
        scratch.write_text(sheet.page(sections), encoding="utf-8")
    return written, sum(map(len, groups.values())) - written


def find_masks(folder: Path) -> dict[tuple[str, str], Path]:
    """The masks in a folder, or else in its folders, by group and stem."""

    def masks(place: Path) -> list[Path]:
        return [path for path in folders.pictures(place) if signature(path) != "cutout"]

    paths = masks(folder) or [p for f in folders.visible(folder) if f.is_dir() for p in masks(f)]
    if not paths:
        raise CosegError(f"{folder} holds no masks")
    found: dict[tuple[str, str], Path] = {}
    for path in paths:
        key = "" if path.parent == folder else path.parent.name, folders.comparable(path.stem)
        if found.setdefault(key, path) != path:
            raise CosegError(f"{found[key]} and {path} are both the mask of one photograph")
    return found


def score_folder(predicted: Path, truth: Path) -> dict[str, Score]:
    """Each group's score. A mask without a partner, or of another size, is an error."""
    ours, theirs = find_masks(predicted), find_masks(truth)
    faults = [f"{path} has no true mask" for key, path in ours.items() if key not in theirs]
    faults += [f"{path} has no predicted mask" for key, path in theirs.items() if key not in ours]
    scores: dict[str, list[tuple[float, float]]] = {}
    for key in sorted(ours.keys() & theirs.keys()):
        try:
            pair = score_image(read_mask(ours[key]), read_mask(theirs[key]), str(ours[key]))
            scores.setdefault(key[0], []).append(pair)
        except CosegError as error:
            faults.append(str(error))
    if faults:
        more = f"; and {len(faults) - 20} more" if len(faults) > 20 else ""
        raise CosegError("; ".join(faults[:20]) + more)
    return {group: summarise(pairs) for group, pairs in scores.items()}
