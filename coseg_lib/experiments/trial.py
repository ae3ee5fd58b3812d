"""One unit of work: some variants on one group, sharing every step that they have in common."""

import time
import warnings
from typing import Any

import numpy as np

from coseg_lib import datasets
from coseg_lib.api import Cosegmenter
from coseg_lib.arrays import BoolArray
from coseg_lib.enlarge import enlarge
from coseg_lib.errors import ConvergenceWarning, CosegError
from coseg_lib.experiments.strokes import STROKES
from coseg_lib.experiments.variants import Variant
from coseg_lib.hints import draw
from coseg_lib.labels import FOREGROUND, MISSING
from coseg_lib.metrics import score_image
from coseg_lib.result import Result
from coseg_lib.workspace import one_thread_each

SEED = 0


def observe(result: Result) -> dict[str, float]:
    """What the chapters report about a run, beside its scores."""
    if result.method == "sgc3":
        side, found = (np.concatenate(result.stages[key]) for key in ("side", "object"))
        overturned = (found != (side == FOREGROUND))[side != MISSING]
        return {"missing": np.mean(side == MISSING), "overturned": overturned.mean()}
    if result.method == "gofmr":
        runs = [run for pairs in result.stages["rankings"].values() for p in pairs for run in p]
        names = "n_iter", "converged", "moved", "rewired"
        return {name: np.mean([getattr(run, name) for run in runs]) for name in names}
    return {}


def run_baseline(group: Cosegmenter) -> list[BoolArray]:
    """The baseline's masks, at the photographs' own size."""
    from coseg_lib.experiments import baseline

    with one_thread_each():
        return group.work.map("outlines", enlarge, baseline.segment(group.work), group.photos)


def trial(name: str, group_name: str, variants: dict[str, Variant]) -> dict[str, dict[str, Any]]:
    """For each variant: every image's name, P, J and true area, and the seconds of each step."""
    group = datasets.load(name, group_name)
    shared, outcomes = Cosegmenter(group, seed=SEED, jobs=1), {}
    if shared.skipped:
        raise CosegError("; ".join(shared.skipped.values()))
    for key, variant in variants.items():
        start, before = time.perf_counter(), shared.work.seconds.copy()
        hints = None
        if variant.hinted:
            hints = {group.names[0]: draw(STROKES[group_name], shared.photos[0].shape)}
        if variant.method == "amir":
            masks, notes = run_baseline(shared), {}
        else:
            with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
                result = shared.segment(variant.method, hints=hints, **variant.options)
            masks, notes = result.masks, observe(result)  # which counts the runs that converged
        seconds = {"total": time.perf_counter() - start, **(shared.work.seconds - before)}
        rows = [
            [image, *score_image(mask, truth), float(truth.mean())]
            for image, mask, truth in zip(group.names, masks, group.masks, strict=True)
        ]
        outcomes[key] = {
            "rows": rows[1:] if hints else rows,  # a stroked photograph is not scored
            "notes": {note: round(float(value), 5) for note, value in notes.items()},
            "seconds": {part: round(value, 3) for part, value in seconds.items()},
        }
    return outcomes
