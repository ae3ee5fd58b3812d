"""SGC³ from images to masks: Figure 1 of Tao et al. (2017)."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from coseg_lib import options
from coseg_lib.arrays import BoolArray, FloatArray, Image, IntArray
from coseg_lib.errors import CosegError
from coseg_lib.features.words import DESCRIPTORS, bag_of_words, describe, learn_words
from coseg_lib.labels import FOREGROUND, overrule, partial_labels, spread_strokes
from coseg_lib.options import option
from coseg_lib.saliency import DETECTORS, saliency_maps
from coseg_lib.sgc3.clustering import Clustering, constrained_clustering
from coseg_lib.steps import oversegment, small_lab, stroked_superpixels
from coseg_lib.superpixels import Superpixels
from coseg_lib.workspace import Outcome, Strokes, Workspace, split, step

VOCABULARY_IMAGES = 48  # ours: the words are learned from at most this many images
PIXELS_PER_POINT = 44  # what a grid point covers of a 500-pixel photograph, the size in iCoseg


@dataclass(frozen=True)
class Options(options.Options):
    """Options of ``method="sgc3"``.

    Attributes
    ----------
    n_superpixels : int
        Superpixels in an image, roughly.
    detectors : tuple of {"gmr", "hs", "bsca"}
        The saliency maps that are averaged into the prior.
    high : float
        Foreground labels start this many deviations above the mean saliency (Eq. 1).
    descriptors : tuple of {"sift", "texton", "lab"}
        The bags of words to cluster.
    weights : tuple of float
        The weights of SIFT, texton and Lab, in that order, whichever of them are used.
    histograms : {"counts", "unit"}
        Pixel counts, or histograms of length 1.
    lam : float
        The λ of Eq. 10. With 0 the prior only says which cluster is the object.
    distance : {"cosine", "euclidean"}
        The paper's distance, or that of Liu and Fu (2015).
    start : {"side", "random"}
        Start from the side information, or from random superpixels as the paper does.
    clustering : {"joint", "separate", "none"}
        Cluster the group together, or each image alone, or return the foreground labels.
    """

    n_superpixels: int = option(200, 10, 2000)
    detectors: tuple[str, ...] = option(DETECTORS, choices=DETECTORS)
    high: float = option(1.0)
    descriptors: tuple[str, ...] = option(tuple(DESCRIPTORS), choices=tuple(DESCRIPTORS))
    weights: tuple[float, ...] = option((0.6, 0.2, 0.2))
    histograms: str = option("counts", choices=("counts", "unit"))
    lam: float = option(1e3)
    distance: str = option("cosine", choices=("cosine", "euclidean"))
    start: str = option("side", choices=("side", "random"))
    clustering: str = option("joint", choices=("joint", "separate", "none"))

    def __post_init__(self) -> None:
        super().__post_init__()
        if len(self.weights) != len(DESCRIPTORS):
            raise CosegError("weights needs three numbers: those of sift, texton and lab")


@step
def priors(
    work: Workspace, n: int, detectors: tuple[str, ...]
) -> list[tuple[FloatArray, float, float]]:
    """For each image: its superpixels' saliency, and the mean and deviation over its pixels."""

    def prior(image: Image, regions: Superpixels) -> tuple[FloatArray, float, float]:
        average = np.mean(saliency_maps(small_lab(image), regions, detectors), axis=0)
        return regions.mean(average)[:, 0], float(average.mean()), float(average.std())

    return work.map("saliency", prior, work.images, oversegment(work, n))


@step
def word_counts(work: Workspace, n: int) -> dict[str, sparse.csr_array]:
    """For each descriptor, the bags of words of all the group's superpixels."""

    def points(index: int) -> dict[str, FloatArray]:
        lab = small_lab(work.images[index])
        return {name: describe(lab, name) for name in DESCRIPTORS}

    def vocabulary(name: str) -> FloatArray:
        return learn_words([each[name] for each in kept.values()], random_state=work.seed)

    def count(index: int, regions: Superpixels) -> list[sparse.csr_array]:
        described = kept.get(index) or points(index)
        return [bag_of_words(described[name], words[name], regions) for name in DESCRIPTORS]

    sample = work.sample(VOCABULARY_IMAGES)
    kept = dict(zip(sample, work.map("descriptors", points, sample), strict=True))
    words = dict(zip(DESCRIPTORS, work.map("vocabularies", vocabulary, DESCRIPTORS), strict=True))
    bags = work.map("histograms", count, range(len(work.images)), oversegment(work, n))
    return {name: sparse.vstack([bag[i] for bag in bags]) for i, name in enumerate(DESCRIPTORS)}


def scaled(counts: sparse.csr_array, histograms: str) -> sparse.csr_array:
    """Counts of grid points as counts of pixels, or as rows of length 1."""
    if histograms == "counts":
        return counts * PIXELS_PER_POINT
    lengths = np.sqrt(counts.power(2).sum(axis=1))
    return sparse.diags_array(1 / np.maximum(lengths, 1)) @ counts


def object_cluster(labels: IntArray, side: IntArray) -> BoolArray:
    """The cluster with the larger share of foreground labels; nothing if there are none."""
    shares = np.bincount(labels, side == FOREGROUND) / np.bincount(labels)
    return (labels == shares.argmax()) & (shares.max() > 0)


def segment(work: Workspace, chosen: Options, strokes: Strokes) -> Outcome:
    """Superpixels, a saliency prior, side information, bags of words, and one clustering."""
    regions = oversegment(work, chosen.n_superpixels)
    sizes = [len(image) for image in regions]
    prior = priors(work, chosen.n_superpixels, chosen.detectors)
    side = np.concatenate([partial_labels(*image, high=chosen.high) for image in prior])
    counts = word_counts(work, chosen.n_superpixels)
    if strokes:
        stroked = stroked_superpixels(strokes, regions)
        looks = sparse.hstack([scaled(counts[name].sqrt(), "unit") for name in ("texton", "lab")])
        side = overrule(side, spread_strokes(looks.astype("f4").toarray(), stroked))
    blocks = [scaled(counts[name], chosen.histograms) for name in chosen.descriptors]
    weights = dict(zip(DESCRIPTORS, chosen.weights, strict=True))

    def cluster(rows: IntArray) -> Clustering:
        return constrained_clustering(
            [block[rows] for block in blocks],
            side[rows],
            n_clusters=min(2, len(rows)),
            weights=[weights[name] for name in chosen.descriptors],
            lam=chosen.lam,
            distance=chosen.distance,
            start=chosen.start,
            random_state=work.seed,
        )

    everything = np.arange(len(side))
    parts = {"joint": [everything], "separate": split(everything, sizes), "none": []}
    runs = work.map("clustering", cluster, parts[chosen.clustering])
    found = side == FOREGROUND
    for rows, run in zip(parts[chosen.clustering], runs, strict=True):
        found[rows] = object_cluster(run.labels, side[rows])
    if strokes:
        found = overrule(1 + found, stroked) == FOREGROUND
    stages = {
        "superpixels": regions,
        "saliency": [image[0] for image in prior],
        "side": split(side, sizes),
        "histograms": blocks,
        "clustering": runs,
        "object": split(found, sizes),
    }
    return [r.paint(f) for r, f in zip(regions, split(found, sizes), strict=True)], stages
