"""Running variants over groups: in parallel, and never twice."""

import json
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict
from pathlib import Path
from typing import Any

import joblib
import platformdirs

from coseg_lib import datasets
from coseg_lib.api import pipeline
from coseg_lib.errors import CosegError
from coseg_lib.experiments import provenance
from coseg_lib.experiments.results import Results
from coseg_lib.experiments.strokes import STROKES
from coseg_lib.experiments.trial import SEED, trial
from coseg_lib.experiments.variants import TABLES, VARIANTS
from coseg_lib.group import Group
from coseg_lib.io import replacing
from coseg_lib.workspace import Progress

Plan = dict[tuple[str, str], list[str]]  # the variants to run, by set and group


def plan(tables: Sequence[str], groups: Sequence[str] | None) -> Plan:
    """What some tables need. The Internet set and its stand-in count only if they are on disk."""
    needed: dict[str, set[str]] = {}
    for table in tables or TABLES:
        if table not in TABLES:
            raise CosegError(f"unknown table {table!r}; choose from {', '.join(TABLES)}")
        for name, variants in TABLES[table].items():
            needed.setdefault(name, set()).update(variants)
    for name, other in ("internet", "stand-in"), ("stand-in", "internet"):
        if other in needed and name in needed and not datasets.available(name):
            del needed[name]
    chosen = {
        (name, group): [
            key
            for key, variant in VARIANTS.items()
            if key in needed[name] and (group in STROKES or not variant.hinted)
        ]
        for name in needed
        for group in datasets.groups(name)
        if not groups or group in groups
    }
    for group in groups or ():
        if not any(group == each for _, each in chosen):
            raise CosegError(f"these tables use no group called {group!r}")
    for name in needed:
        if not groups and not datasets.available(name):
            source = "pascal" if name == "stand-in" else name
            raise CosegError(
                f"{source} is not in {datasets.data_folder()}; run: coseg fetch {source}"
            )
    return chosen


def parameters(key: str) -> dict[str, Any]:
    """Everything that a variant sets, with the defaults written out."""
    variant = VARIANTS[key]
    options = (
        {}
        if variant.method == "amir"
        else asdict(pipeline(variant.method).Options(**variant.options))
    )
    return {"method": variant.method, "options": options, "hinted": variant.hinted, "seed": SEED}


def cache_folder() -> Path:
    """Where finished groups are kept. Deleting it loses only time."""
    return platformdirs.user_cache_path("coseg") / "scores"


def cache_files(group: Group, keys: list[str]) -> dict[str, Path]:
    """Where each variant's outcome is kept: under a digest of all that could change it."""
    contents = [
        x.read_bytes() if isinstance(x, Path) else x for x in (*group.sources, *group.truths)
    ]
    inputs = joblib.hash([group.names, contents]), provenance.versions()
    folder = cache_folder()
    return {
        key: folder
        / provenance.digest(inputs, parameters(key), provenance.code(VARIANTS[key].method))
        for key in keys
    }


@contextmanager
def workers(jobs: int | None, scheduler: str | None) -> Iterator[None]:
    """Send joblib's work to local processes, or to a Dask cluster."""
    if not scheduler:
        with joblib.parallel_config(n_jobs=jobs or -1):
            yield
        return
    from dask.distributed import Client

    with Client(scheduler, timeout=10), joblib.parallel_config("dask", n_jobs=-1):
        yield


def recorded(name: str, group: str, keys: list[str]) -> tuple[str, str, dict[str, Any]]:
    """A trial, with the record of the process that ran it."""
    outcomes = trial(name, group, {key: VARIANTS[key] for key in keys})
    for key, outcome in outcomes.items():
        outcome["record"] = parameters(key) | provenance.describe()
    return name, group, outcomes


def run(
    tables: Sequence[str] = (),
    groups: Sequence[str] | None = None,
    *,
    jobs: int | None = None,
    scheduler: str | None = None,
    progress: Progress | None = None,
) -> Results:
    """Score the variants that some tables need, by default all, on some groups, by default all.

    Each group's outcome is cached as it finishes, so an interrupted run resumes.
    """
    files, sizes = {}, {}
    for unit, keys in plan(tables, groups).items():
        group = datasets.load(*unit)
        files[unit], sizes[unit] = cache_files(group, keys), len(group)
    left = {
        unit: [k for k, file in each.items() if not file.exists()] for unit, each in files.items()
    }
    # The largest first, so that no worker is left with a long one at the end.
    order = sorted((unit for unit in left if left[unit]), key=lambda unit: -sizes[unit])
    with workers(jobs, scheduler):
        parallel = joblib.Parallel(return_as="generator_unordered", batch_size=1)
        finished = parallel(joblib.delayed(recorded)(*unit, left[unit]) for unit in order)
        for done, (name, group_name, outcomes) in enumerate(finished, 1):
            for key, outcome in outcomes.items():
                with replacing(files[name, group_name][key]) as scratch:
                    scratch.write_text(json.dumps(outcome))
            if progress:
                progress("groups", done, len(order))
    return Results.of(
        {
            (name, key, group_name): json.loads(file.read_text())
            for (name, group_name), each in files.items()
            for key, file in each.items()
        }
    )
