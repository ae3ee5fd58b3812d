"""Partial labels for patches: salient in their own image, and common to the group."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from coseg_lib.arrays import BoolArray, FloatArray, IntArray, Shape, unit
from coseg_lib.kmeans import bisect
from coseg_lib.labels import BACKGROUND, FOREGROUND, MISSING, partial_labels
from coseg_lib.workspace import split

# All ours.
NEIGHBOURS, TEMPERATURE = 10, 0.1
EXEMPLARS = 40  # foreground patches that stand for an image
LOW = -0.3  # background labels end this many deviations from the mean attention
RARE, COMMON, ABSENT = 0.8, 0.85, 0.56  # shares of the foreground's median commonness
PARTS, FRINGE = 7, 0.3  # a part of the foreground with this share on the frame is scenery
DIRECTIONS = 32  # the principal components in which the parts are found


@dataclass(frozen=True)
class Patches:
    """One image's patches: their tokens, their graph, and the class token's attention."""

    shape: Shape
    stored: FloatArray  # the tokens in 16 bits, since a group may be thousands of images
    graph: sparse.csr_array
    prior: FloatArray

    @property
    def tokens(self) -> FloatArray:
        """One row of length 1 for each patch."""
        return widen(self.stored)

    @property
    def border(self) -> BoolArray:
        """Which patches touch the frame."""
        inside = np.zeros(self.shape, bool)
        inside[1:-1, 1:-1] = True
        return ~inside.ravel()

    def salient(self) -> IntArray:
        """SGC³'s Eq. 1 on the prior."""
        return partial_labels(self.prior, self.prior.mean(), self.prior.std(), low=LOW)


def narrow(tokens: FloatArray) -> FloatArray:
    """Tokens of length 1 as rows of 16-bit integers."""
    return (tokens.reshape(-1, tokens.shape[-1]) * 32767).astype(np.int16)


def widen(stored: FloatArray) -> FloatArray:
    """The inverse of `narrow`."""
    return stored * np.float32(1 / 32767)


def patches(stored: FloatArray, attention: FloatArray) -> Patches:
    """Join each patch to those most like it, and smooth the attention along these edges."""
    rows = widen(stored)
    likeness = rows @ rows.T
    np.fill_diagonal(likeness, -1)
    closest = np.argpartition(likeness, -NEIGHBOURS, axis=1)[:, -NEIGHBOURS:]
    weights = np.exp((np.take_along_axis(likeness, closest, axis=1) - 1) / TEMPERATURE)
    weights /= weights.sum(axis=1, keepdims=True)
    starts = np.arange(len(rows) + 1) * NEIGHBOURS
    graph = sparse.csr_array((weights.ravel(), closest.flatten(), starts), likeness.shape)
    prior = graph @ (graph @ (graph @ np.sqrt(attention.ravel())))
    return Patches(attention.shape, stored, graph, prior)


def exemplars(image: Patches, chosen: BoolArray) -> FloatArray:
    """A few of the chosen patches' tokens, evenly spread; the most salient if none is chosen."""
    rows = np.flatnonzero(chosen) if chosen.any() else image.prior.argmax(axis=0, keepdims=True)
    return widen(image.stored[rows[:: max(1, len(rows) // EXEMPLARS)]])


def matches(image: Patches, others: list[FloatArray]) -> FloatArray:
    """Each patch's best cosine with each other image's exemplars, in rising order."""
    starts = np.cumsum([0, *map(len, others[:-1])])
    return np.sort(np.maximum.reduceat(image.tokens @ np.concatenate(others).T, starts, axis=1))


def commonness(image: Patches, others: list[FloatArray]) -> FloatArray:
    """Each patch's best match in another image, averaged over the better half of them."""
    return matches(image, others)[:, -max(1, round(len(others) / 2)) :].mean(axis=1)


def breadth(image: Patches, others: list[FloatArray]) -> FloatArray:
    """How well most images match each patch, as a share of how well the best few do.

    Among photographs of people, a horse matches the other horses far better than the rest.
    """
    best, n = matches(image, others), len(others)
    most, few = best[:, n // 5 : 3 * n // 5].mean(axis=1), best[:, -max(2, n // 8) :].mean(axis=1)
    return image.graph @ (most / np.maximum(few, 0.2))


def scenery(images: list[Patches], labels: list[IntArray]) -> list[BoolArray]:
    """The parts of the foreground that hug the frame, such as the beam under a gymnast."""
    chosen = [each == FOREGROUND for each in labels]
    rows = np.concatenate([widen(i.stored[c]) for i, c in zip(images, chosen, strict=True)])
    border = np.concatenate([i.border[c] for i, c in zip(images, chosen, strict=True)])
    if len(rows) < PARTS:
        return [np.zeros_like(each) for each in chosen]
    axes = np.linalg.eigh(np.cov(rows.T, dtype=np.float32))[1]
    part = bisect(rows @ axes[:, -DIRECTIONS:], PARTS)
    shares = np.bincount(part, border, PARTS) / np.maximum(np.bincount(part, minlength=PARTS), 1)
    found = np.concatenate(chosen)
    found[found] = (shares > max(FRINGE, 3 * np.median(shares)))[part]
    return split(found, map(len, chosen))


def kinship(images: list[Patches], objects: list[BoolArray], references: list[int]) -> FloatArray:
    """How like the better half of the references each image's object is, as a whole.

    The typical object gets 1. A cat among horses passes patch by patch, but not as a whole.
    """
    means = unit(np.array([i.stored[o].mean(axis=0) for i, o in zip(images, objects, strict=True)]))
    likeness = means @ means[references].T
    likeness[references, np.arange(len(references))] = -1
    best = np.sort(likeness)[:, -max(1, (len(references) - 1) // 2) :].mean(axis=1)
    return best / max(np.median(best), 1e-3)


def keep_common(labels: IntArray, common: FloatArray) -> IntArray:
    """Withdraw the labels that commonness, as a share of the typical object's, contradicts."""
    doubtful = np.where(labels == FOREGROUND, common < RARE, common > COMMON)
    return np.where(common < ABSENT, BACKGROUND, np.where(doubtful, MISSING, labels))
