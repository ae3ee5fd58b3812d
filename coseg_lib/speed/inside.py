"""Timings inside one process, with the networks loaded and no step remembered."""

import warnings
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from statistics import median
from typing import Any

import numpy as np
from scipy import sparse

from coseg_lib import datasets
from coseg_lib.api import METHODS, Cosegmenter, cosegment
from coseg_lib.arrays import fit
from coseg_lib.errors import ConvergenceWarning
from coseg_lib.experiments.trial import run_baseline
from coseg_lib.gofmr.fme import dense_fme, feature_basis, fme
from coseg_lib.gofmr.graph import affinity
from coseg_lib.gofmr.pipeline import descriptors, features
from coseg_lib.group import Group
from coseg_lib.hybrid.pipeline import PATCHES
from coseg_lib.sgc3.clustering import Problem
from coseg_lib.speed.timing import Timing, race
from coseg_lib.steps import oversegment
from coseg_lib.workspace import one_thread_each


def photographs(n: int) -> Group:
    """Photographs of a group on which nothing was tuned."""
    return datasets.load("icoseg", "cheetah")[:n]


def methods() -> Iterator[Timing]:
    """Each whole method, from files to masks, on one core."""
    import torch
    from skimage.segmentation import slic

    from coseg_lib.features.deep import dino_patches, resnet_maps

    group = photographs(20)
    images, small = group.images, [fit(image, 300) for image in group.images]
    dino = partial(dino_patches, n_patches=PATCHES, dtype=torch.float32)
    resnet = partial(resnet_maps, zoom=1, dtype=torch.float32)
    for method in METHODS:
        cosegment(group[:2], method)
    dino(images[0]), resnet(images[0])
    with one_thread_each():
        seconds = race(
            {method: partial(cosegment, group, method, jobs=1) for method in METHODS}
            | {
                "hybrid with looks=1": partial(cosegment, group, jobs=1, looks=1),
                "amir": lambda: run_baseline(Cosegmenter(group, jobs=1)),
                "dino": lambda: list(map(dino, images)),
                "resnet": lambda: list(map(resnet, images)),
                "slic": lambda: [slic(image, 200, compactness=20) for image in small],
            }
        )
    for method, other, against, limit in (
        ("hybrid", "amir", "Amir et al.'s recipe", 0.5),
        ("hybrid with looks=1", "amir", "Amir et al.'s recipe", 0.5),
        ("hybrid", "dino", "a float32 pass of DINOv2", 1.1),
        ("gofmr", "resnet", "a float32 pass of ResNet-50", 1.5),
        ("sgc3", "slic", "one call of SLIC", 3.5),
    ):
        ours, theirs = seconds[method] / len(group), seconds[other] / len(group)
        yield Timing(method, ours, against, theirs, limit)


def clustering() -> Timing:
    """One iteration of Algorithm 1, and of k-means on the form of B that suits it best."""
    from sklearn.cluster import KMeans

    stages = cosegment(photographs(30), "sgc3").stages
    problem = Problem(
        stages["histograms"], np.concatenate(stages["side"]), [0.6, 0.2, 0.2, 0], True
    )
    b = sparse.csr_array(problem.matrix[:, :-2], dtype=np.float32)
    b.indices, b.indptr = b.indices.astype(np.int32), b.indptr.astype(np.int32)

    def ours(n: int) -> int:
        return problem.iterate(problem.matrix[start].toarray(), n).n_iter

    def theirs(matrix: Any, n: int) -> int:
        means = KMeans(2, init=b[start].toarray(), n_init=1, max_iter=n, tol=0)
        return means.fit(matrix).n_iter_

    steps = 8
    for first in range(b.shape[0] - 1):  # find a start from which neither stops early
        start = [first, b.shape[0] - 1 - first]
        if min(ours(300), theirs(b, 300)) > 1 + steps:
            break
    runners: dict[str, Any] = {
        "ours": ours,
        "sparse": partial(theirs, b),
        "dense": partial(theirs, b.toarray()),
    }
    with one_thread_each(), warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        times = race(
            {f"{k}{n}": partial(run, n) for k, run in runners.items() for n in (1, 1 + steps)}, 41
        )
    each = {name: (times[f"{name}{1 + steps}"] - times[f"{name}1"]) / steps for name in runners}
    form = min("sparse", "dense", key=each.__getitem__)
    return Timing("Algorithm 1, per iteration", each["ours"], f"KMeans, {form}", each[form], 0.5)


def ranking(n: int, limit: float) -> Timing:
    """The first solve of GO-FMR on one graph over `n` images, with its basis."""
    work = Cosegmenter(photographs(n)).work
    regions, x = oversegment(work, 200), features(descriptors(work, 200, "low"), "low")
    border = np.concatenate([image.border for image in regions])
    a = affinity(x, [image.two_hops for image in regions], [border])
    with one_thread_each():
        seconds = race(
            {
                "fast": lambda: fme(a, feature_basis(x), border, 0.01),
                "dense": lambda: dense_fme(a.toarray(), x, border, 0.01),
            },
            rounds=7,
        )
    return Timing(f"FME, {n} images", seconds["fast"], "Eq. 5, densely", seconds["dense"], limit)


def solvers() -> Iterator[Timing]:
    """Both papers' solvers."""
    yield clustering()
    yield ranking(10, 1 / 10)
    yield ranking(30, 1 / 50)


def cores() -> Iterator[Timing]:
    """Two workers against one; and, as a ceiling, two network passes that share nothing."""
    from coseg_lib.features.deep import dino_patches

    group = photographs(20)
    masks: dict[int, Any] = {}

    def segment(method: str, jobs: int) -> None:
        masks[jobs] = cosegment(group, method, jobs=jobs).masks

    def passes(jobs: int) -> None:
        with ThreadPoolExecutor(jobs) as workers:
            list(workers.map(partial(dino_patches, n_patches=PATCHES), group.images))

    for method in METHODS:
        cosegment(group[:2], method)
        seconds = race({str(jobs): partial(segment, method, jobs) for jobs in (1, 2)})
        assert all(map(np.array_equal, masks[1], masks[2], strict=True))
        yield Timing(f"{method}, two cores", seconds["2"], "one core", seconds["1"], 1 / 1.7)
    seconds = race({str(jobs): partial(passes, jobs) for jobs in (1, 2)})
    yield Timing("the network alone, two cores", seconds["2"], "one core", seconds["1"], 1 / 1.7)


def explorers() -> Iterator[Timing]:
    """From moving a solver's parameter to a new value, until the pictures are ready to send."""
    from coseg_lib.display.explorers import Explorer

    for method, name, start in (
        ("sgc3", "lam", {}),
        ("gofmr", "mu_low", {}),
        ("gofmr", "eta_high", {}),
        ("hybrid", "rounds", {"looks": 1}),
    ):
        control = Explorer(method, **start).controls[name]
        values = [value for value in control.options if value != control.value]
        seconds = race({str(v): partial(setattr, control, "value", v) for v in values}, rounds=1)
        yield Timing(f"the {method} explorer, {name}", median(seconds.values()), limit=0.3)
