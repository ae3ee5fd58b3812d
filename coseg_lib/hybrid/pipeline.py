"""The hybrid method from images to masks."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from coseg_lib import options
from coseg_lib.arrays import BoolArray, FloatArray, Image, IntArray, blur, fit, fitted_shape, resize
from coseg_lib.cells import cells
from coseg_lib.hybrid import regression, seeds, steering
from coseg_lib.hybrid.closeup import CloseUp, Frame, close_up, frame, paste
from coseg_lib.hybrid.pixels import Energy, cut, shrunk
from coseg_lib.hybrid.seeds import Patches
from coseg_lib.labels import BACKGROUND, FOREGROUND
from coseg_lib.options import option
from coseg_lib.steps import CUT_SIDE, image_cells
from coseg_lib.workspace import Outcome, Strokes, Workspace, step

# All ours.
PATCHES = 640
REFERENCES, TEACHERS = 16, 64  # images to compare with, and to learn from: the cost stays linear
NARROW = 0.45  # the breadth under which only a minority of the images hold a thing
FEW = 5  # in a smaller group, scenery cannot be told from an object that the frame cuts
CROWD = 12  # in a smaller group, a minority cannot be told from a point of view
STRANGER = 0.55  # the kinship under which an image holds something else
FIRST_CUT = Energy(threshold=0.7, trust=6, smoothness=20, rarity=0.3, floor=0.15, cuts=3)
SECOND_CUT = Energy(threshold=0.42, trust=10, smoothness=30, rarity=0.6, floor=0.05, cuts=2)


@dataclass(frozen=True)
class Options(options.Options):
    """Options of ``method="hybrid"``.

    Attributes
    ----------
    common : bool
        Withdraw the labels of whatever is salient in only a few photographs, and of scenery.
    rounds : int
        Rounds of regression and relabelling. With 0, the scores are the partial labels.
    presence : float
        A photograph does not hold the object if its best scores stay under this, or if what they
        mark is unlike the other photographs' objects. With 0, every photograph is searched.
    looks : int
        2 ends with a second look at a crop, 1 with the first cut, and 0 thresholds the scores.
    """

    common: bool = option(True)
    rounds: int = option(5, 0, 50)
    presence: float = option(0.6, 0, 1)
    looks: int = option(2, 0, 2)


@step
def network_pass(work: Workspace) -> list[tuple[FloatArray, FloatArray]]:
    """The network's tokens, narrowed, and its attention for each whole image."""
    from coseg_lib.features.deep import dino_patches

    def describe(image: Image) -> tuple[FloatArray, FloatArray]:
        tokens, attention = dino_patches(image, PATCHES)
        return seeds.narrow(tokens), attention

    return work.map("features", describe, work.images)


@step
def first_look(work: Workspace) -> list[Patches]:
    """Each image's patches, with their graph."""
    return work.map("graphs", lambda seen: seeds.patches(*seen), network_pass(work))


def compared(
    work: Workspace,
    measure: Callable[[Patches, list[FloatArray]], FloatArray],
    found: list[Patches],
    labels: list[IntArray],
    references: int,
) -> tuple[list[FloatArray], float]:
    """Measure every patch against some other images' foregrounds; and the foreground's median."""
    chosen = np.random.default_rng(work.seed).permutation(len(found))[:references]
    known = {i: seeds.exemplars(found[i], labels[i] == FOREGROUND) for i in sorted(chosen)}

    def compare(index: int) -> FloatArray:
        return measure(found[index], [rows for i, rows in known.items() if i != index])

    values = work.map("comparing", compare, range(len(found)))
    on_objects = np.concatenate(values)[np.concatenate(labels) == FOREGROUND]
    return values, max(float(np.median(on_objects)), 1e-3) if len(on_objects) else 1.0


@step
def seed_labels(work: Workspace, common: bool) -> list[IntArray]:
    """Partial labels from attention, less those that the other images do not bear out."""
    found = first_look(work)
    salient = [image.salient() for image in found]
    if not common or len(found) == 1:
        return salient
    shared, typical = compared(work, seeds.commonness, found, salient, REFERENCES)
    return [seeds.keep_common(s, c / typical) for s, c in zip(salient, shared, strict=True)]


def bystanders(work: Workspace, found: list[Patches], labels: list[IntArray]) -> list[BoolArray]:
    """What came along with the object: scenery, and things that only a minority hold."""
    scenery = seeds.scenery(found, labels)
    if len(found) < CROWD:
        return scenery
    broad, typical = compared(work, seeds.breadth, found, labels, 2 * REFERENCES)
    return [s | (b < min(NARROW, 0.9 * typical)) for s, b in zip(scenery, broad, strict=True)]


@step
def patch_scores(work: Workspace, common: bool, rounds: int) -> list[FloatArray]:
    """Regress the labels on the tokens, relabel, and repeat."""
    found, labels = first_look(work), seed_labels(work, common)
    if not rounds:
        return [(each == FOREGROUND).astype(np.float32) for each in labels]
    teachers = [found[i] for i in work.sample(TEACHERS)]
    vetoed = [np.zeros(1, bool)] * len(teachers)
    coefficients = regression.fit_labels(teachers, [labels[i] for i in work.sample(TEACHERS)])
    for done in range(1, rounds):
        labels = [regression.relabel(regression.scores(image, coefficients)) for image in teachers]
        if done == 2 and common and len(teachers) >= FEW:  # by now the objects are whole
            vetoed = bystanders(work, teachers, labels)
        labels = [np.where(v, BACKGROUND, each) for v, each in zip(vetoed, labels, strict=True)]
        coefficients = regression.fit_labels(teachers, labels)
    return work.map("scoring", lambda image: regression.scores(image, coefficients), found)


def present(work: Workspace, scores: list[FloatArray], presence: float) -> BoolArray:
    """Which images hold the object: their scores peak, on something like the others' objects."""
    peaked = np.array([regression.peak(each) for each in scores]) >= presence
    if len(scores) < 3 or not presence:
        return peaked
    objects = [regression.likeliest(each) for each in scores]
    return peaked & (seeds.kinship(first_look(work), objects, work.sample(TEACHERS)) > STRANGER)


def second_look(work: Workspace, rough: list[BoolArray], strokes: Strokes) -> list[BoolArray]:
    """Crop around each first cut, learn from all the cuts what a patch holds, and cut again."""

    def enlarged(index: int, where: Frame) -> Image:
        zoom = min(2, CUT_SIDE / max(where.of(rough[index]).shape))
        return work.detail(index, round(CUT_SIDE * zoom))

    def describe(index: int) -> CloseUp:
        where = frame(rough[index])
        return close_up(where.of(enlarged(index, where)), where.of(rough[index]), PATCHES)

    def finish(index: int) -> BoolArray:
        if not rough[index].any():
            return rough[index]
        where, seen = frame(rough[index]), taught.get(index) or describe(index)
        scores = seen.scores(lessons - seen.equations if index in taught else lessons)
        image = enlarged(index, where)
        crop = fit(where.of(image), min(CUT_SIDE, 2 * max(where.of(rough[index]).shape)))
        drawn = where.of(strokes[index]) if index in strokes else None
        mask = cut(cells(crop), scores, SECOND_CUT, drawn)
        return paste(blur(mask.astype(np.float32), 1.0), where, image.shape)

    teachers = [i for i in sorted({*work.sample(TEACHERS), *strokes}) if rough[i].any()]
    taught = dict(zip(teachers, work.map("second look", describe, teachers), strict=True))
    lessons = sum(seen.equations.astype(float) for seen in taught.values())
    return work.map("second cut", finish, range(len(rough)))


def outline(
    work: Workspace, maps: list[FloatArray], looks: int, strokes: Strokes
) -> tuple[list[BoolArray], list[BoolArray]]:
    """The first cuts and the final masks, from maps of scores."""

    def first_cut(index: int) -> BoolArray:
        image, fine = work.images[index], shrunk(maps[index].astype(np.float32))
        if not looks or not (fine.any() or index in strokes):
            return resize(fine, fitted_shape(image.shape, CUT_SIDE)) > FIRST_CUT.threshold
        return cut(image_cells(work, index), fine, FIRST_CUT, strokes.get(index))

    rough = work.map("first cut", first_cut, range(len(maps)))
    return rough, second_look(work, rough, strokes) if looks == 2 else rough


def steered_outline(
    work: Workspace, maps: list[FloatArray], looks: int, strokes: Strokes
) -> tuple[list[BoolArray], list[BoolArray]]:
    """`outline`, after adding what green strokes point to, and less what red ones point to."""
    found = first_look(work)
    divided = work.map("cells", lambda index: image_cells(work, index), range(len(found)))
    correction = steering.learn([(divided[i], found[i], maps[i], strokes[i]) for i in strokes])
    votes, missed = zip(*work.map("hints", correction, divided, found), strict=True)
    green = {i: np.where(drawn == FOREGROUND, drawn, 0) for i, drawn in strokes.items()}
    rough, masks = outline(
        work, list(map(steering.raised, maps, divided, missed, strict=True)), looks, green
    )
    return rough, work.map("pruning", steering.pruned, masks, divided, votes)


def segment(work: Workspace, chosen: Options, strokes: Strokes) -> Outcome:
    """Partial labels, one regression for the group, a cut, and a second look."""
    found, labels = first_look(work), seed_labels(work, chosen.common)
    scores = patch_scores(work, chosen.common, chosen.rounds)
    rows = zip(scores, found, present(work, scores, chosen.presence), strict=True)
    maps = [regression.lifted(each).reshape(image.shape) * held for each, image, held in rows]
    rough, masks = (steered_outline if strokes else outline)(work, maps, chosen.looks, strokes)
    return masks, {
        "attention": [image.prior.reshape(image.shape) for image in found],
        "seeds": [each.reshape(image.shape) for each, image in zip(labels, found, strict=True)],
        "scores": maps,
        "first_cut": rough,
    }
