"""GO-FMR from images to masks: Figure 3 of Quan et al. (2016)."""

from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from coseg_lib import options
from coseg_lib.arrays import BoolArray, FloatArray, Image, IntArray, blur, minmax, squared_distances
from coseg_lib.features.gist import gist
from coseg_lib.gofmr.descriptors import low_level, max_pool, reduce
from coseg_lib.gofmr.fme import feature_basis
from coseg_lib.gofmr.graph import affinity, scaled_features
from coseg_lib.gofmr.ranking import Ranking, optimised_ranking, plain_ranking
from coseg_lib.kmeans import kmeans
from coseg_lib.labels import BACKGROUND, FOREGROUND, overrule, spread_strokes
from coseg_lib.options import option
from coseg_lib.refine import grabcut
from coseg_lib.steps import image_cells, oversegment, small_lab, stroked_superpixels
from coseg_lib.superpixels import Superpixels
from coseg_lib.workspace import Outcome, Strokes, Workspace, split, step

SUBGROUP = 10  # the paper's
LOW_WEIGHTS = (1.0, 0.7, 0.7)  # the paper's λ for colour, texture and SIFT
SHARPNESS = {"low": 7.0, "high": 10.0}  # ours: the paper gives no bandwidth
CONTRAST = {"low": 0.5, "high": 1.5}  # ours: nor how a score becomes a probability


@dataclass(frozen=True)
class Options(options.Options):
    """Options of ``method="gofmr"``. The defaults of μ, η and β are the paper's.

    Attributes
    ----------
    n_superpixels : int
        Superpixels in an image, roughly.
    features : tuple of {"low", "high"}
        The maps that are multiplied. ``"low"`` alone needs no network.
    mu_low : float
        The weight of the linear term in Eq. 4. ``mu_high`` is that for the high-level features.
    eta_low : float
        How firmly S is held to A in Eq. 4; likewise ``eta_high``.
    beta_low : float
        The object's queries score over β times their image's mean (Eq. 9); likewise ``beta_high``.
    update : {"own", "printed", "none"}
        Eq. 8 with each row keeping its own sum, Eq. 8 as printed, or no graph update.
    ranking : {"fme", "plain"}
        Algorithm 1, or conventional manifold ranking.
    grabcut : bool
        Finish with GrabCut, or only threshold the map.
    """

    n_superpixels: int = option(200, 10, 500)
    features: tuple[str, ...] = option(("low", "high"), choices=("low", "high"))
    mu_low: float = option(0.01)
    mu_high: float = option(0.05)
    eta_low: float = option(5.0, 1e-6)
    eta_high: float = option(10.0, 1e-6)
    beta_low: float = option(2.0)
    beta_high: float = option(1.5)
    update: str = option("own", choices=("own", "printed", "none"))
    ranking: str = option("fme", choices=("fme", "plain"))
    grabcut: bool = option(True)


@dataclass(frozen=True)
class Solver:
    """The options that matter to one kind of feature."""

    kind: str
    mu: float
    eta: float
    beta: float
    update: str
    ranking: str


@dataclass(frozen=True)
class Stages:
    """Both stages on one sub-group. The lists have one array for each of its images."""

    unlike_background: list[FloatArray]
    queries: list[BoolArray]
    scores: list[FloatArray]
    rankings: tuple[Ranking, Ranking]


def scenes(descriptors: FloatArray, seed: int) -> list[IntArray]:
    """Sub-groups of about ten similar images.

    k-means makes clusters of any size. So the images, the most typical first, each join the
    nearest of its centres that still has room.
    """
    n, k = len(descriptors), max(1, round(len(descriptors) / SUBGROUP))
    gaps = squared_distances(descriptors, kmeans(descriptors, k, iterations=20, random_state=seed))
    room, labels = np.bincount(np.arange(n) % k), np.zeros(n, int)
    for index in gaps.min(axis=1).argsort():
        labels[index] = np.where(room > 0, gaps[index], np.inf).argmin()
        room[labels[index]] -= 1
    return [np.flatnonzero(labels == label) for label in range(k)]


@step
def subgroups(work: Workspace) -> list[IntArray]:
    """The indices of each sub-group's images."""
    if round(len(work.images) / SUBGROUP) <= 1:
        return [np.arange(len(work.images))]
    return scenes(np.array(work.map("scenes", gist, work.images)), work.seed)


@step
def descriptors(work: Workspace, n: int, kind: str) -> list[list[FloatArray]]:
    """For each image, its superpixels' descriptors of one kind."""

    def describe(image: Image, regions: Superpixels) -> list[FloatArray]:
        if kind == "low":
            return low_level(small_lab(image), regions)
        from coseg_lib.features.deep import resnet_maps

        return [np.sqrt(max_pool(resnet_maps(image), regions)).astype(np.float16)]

    return work.map(f"{kind}-level features", describe, work.images, oversegment(work, n))


def features(images: list[list[FloatArray]], kind: str) -> FloatArray:
    """Some images' descriptors as one matrix, scaled for Eq. 1 or Eq. 2."""
    blocks = [np.concatenate(block, dtype=np.float32) for block in zip(*images, strict=True)]
    blocks, weights = (blocks, LOW_WEIGHTS) if kind == "low" else ([reduce(blocks[0])], (1.0,))
    return scaled_features(blocks, [SHARPNESS[kind] * weight for weight in weights])


@step
def prepared(work: Workspace, n: int, kind: str) -> list[tuple[FloatArray, FloatArray]]:
    """Each sub-group's features, and their basis for the linear term."""
    described = descriptors(work, n, kind)

    def prepare(members: IntArray) -> tuple[FloatArray, FloatArray]:
        x = features([described[i] for i in members], kind)
        return x, feature_basis(x)

    return work.map("projections", prepare, subgroups(work))


def two_stages(
    x: FloatArray, basis: FloatArray, regions: list[Superpixels], hinted: IntArray, solver: Solver
) -> Stages:
    """Rank from the borders; then rank from whatever is unlike them: Section 2.4."""

    def rank(queries: BoolArray, *cliques: BoolArray) -> Ranking:
        a = affinity(x, [image.two_hops for image in regions], [*cliques, queries])
        if solver.ranking == "plain":
            return plain_ranking(a, queries)
        return optimised_ranking(
            a, basis, queries, mu=solver.mu, eta=solver.eta, update=solver.update
        )

    sizes = [len(image) for image in regions]
    border = np.concatenate([image.border for image in regions])
    background = overrule(border * BACKGROUND, hinted) == BACKGROUND
    first = rank(background)
    unlike = [minmax(-f) for f in split(first.f, sizes)]
    found = np.concatenate([f > solver.beta * f.mean() for f in unlike])  # Eq. 9
    queries = overrule(found * FOREGROUND, hinted) == FOREGROUND
    second = rank(queries, background)
    scores = [minmax(f) for f in split(second.f, sizes)]
    return Stages(unlike, split(queries, sizes), scores, (first, second))


def rank_group(work: Workspace, n: int, solver: Solver, hinted: list[IntArray]) -> list[Stages]:
    """Both stages on every sub-group."""
    regions = oversegment(work, n)

    def run(members: IntArray, matrices: tuple[FloatArray, FloatArray]) -> Stages:
        labels = np.concatenate([hinted[i] for i in members])
        return two_stages(*matrices, [regions[i] for i in members], labels, solver)

    return work.map("ranking", run, subgroups(work), prepared(work, n, solver.kind))


@step
def rank_unhinted(work: Workspace, n: int, solver: Solver) -> list[Stages]:
    """`rank_group` without strokes, which can be remembered."""
    return rank_group(work, n, solver, [np.zeros(len(r), int) for r in oversegment(work, n)])


def fuse(scores: dict[str, FloatArray]) -> FloatArray:
    """The product of an image's probability maps, by kind of feature.

    One map alone gets the contrast of both, so that the same thresholds suit it.
    """
    share = sum(CONTRAST.values()) / sum(CONTRAST[kind] for kind in scores)
    return minmax(np.prod([f ** (share * CONTRAST[kind]) for kind, f in scores.items()], axis=0))


def cut(work: Workspace, index: int, regions: Superpixels, scores: FloatArray) -> BoolArray:
    """GrabCut on one image's map."""
    probability = blur(regions.paint(scores.astype(np.float32)), 4)
    return grabcut(image_cells(work, index), probability)


def segment(work: Workspace, chosen: Options, strokes: Strokes) -> Outcome:
    """Two stages of ranking for each kind of feature, the product of their maps, and GrabCut."""
    n = chosen.n_superpixels
    regions, order = oversegment(work, n), np.concatenate(subgroups(work)).argsort()
    stages: dict[str, Any] = {"superpixels": regions, "subgroups": subgroups(work), "rankings": {}}
    for kind in chosen.features:
        mu, eta, beta = (getattr(chosen, f"{name}_{kind}") for name in ("mu", "eta", "beta"))
        solver = Solver(kind, mu, eta, beta, chosen.update, chosen.ranking)
        if strokes:
            looks = features(descriptors(work, n, kind), kind)
            hinted = spread_strokes(looks, stroked_superpixels(strokes, regions))
            runs = rank_group(work, n, solver, split(hinted, map(len, regions)))
        else:
            runs = rank_unhinted(work, n, solver)
        stages["rankings"][kind] = [run.rankings for run in runs]
        for key, part in ("_first", "unlike_background"), ("_queries", "queries"), ("", "scores"):
            by_subgroup = [image for run in runs for image in getattr(run, part)]
            stages[kind + key] = [by_subgroup[i] for i in order]
    fused = [fuse({kind: stages[kind][i] for kind in chosen.features}) for i in range(len(regions))]
    stages["fused"] = fused
    if not chosen.grabcut:
        return [r.paint(f > 0.3) for r, f in zip(regions, fused, strict=True)], stages
    return work.map("GrabCut", partial(cut, work), range(len(fused)), regions, fused), stages
