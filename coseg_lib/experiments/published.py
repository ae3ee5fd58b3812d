"""The papers' tables, as printed, with P and J in percent."""

from dataclasses import dataclass
from math import nan


@dataclass(frozen=True)
class Row:
    """A method's published scores, and our variants of it, of which the best counts."""

    label: str
    p: float = nan
    j: float = nan
    variants: tuple[str, ...] = ()  # none for a rival, whose figures are only quoted


@dataclass(frozen=True)
class Panel:
    """Rows that were measured on the same images: a set, or a subset or a group of it."""

    set: str
    part: str | None
    rows: tuple[Row, ...]


def _panel(name: str, part: str | None, rivals: dict[str, tuple[float, float]], *own: Row) -> Panel:
    quoted = [Row(label, *scores) for label, scores in rivals.items()]
    return Panel(name, part, (*quoted, *own, Row("hybrid", variants=("hybrid",))))


def _sgc3(p: float, j: float) -> Row:
    return Row("SGC³", p, j, ("sgc3",))


def _gofmr(p: float, j: float) -> Row:
    return Row("GO-FMR", p, j, ("gofmr",))


KIM, JOULIN, RUBINSTEIN, LEE = "Kim 2011", "Joulin 2012", "Rubinstein 2013", "Lee 2015"
FAKTOR, JOULIN_2010, CHEN = "Faktor 2013", "Joulin 2010", "Chen 2014"
RANDOM = Row("SGC³, the paper's random start", 90.8, 70.4, ("sgc3-random",))
EUCLIDEAN = tuple(f"sgc3-euclidean-{name}" for name in ("sift", "texton", "lab"))

TITLES = {
    "sgc3-1": "SGC³, Table 1: iCoseg's 31 groups",
    "sgc3-2": "SGC³, Table 2: the Internet set",
    "sgc3-3": "SGC³, Table 3: seconds for all of iCoseg",
    "sgc3-4": "SGC³, Table 4: components, on iCoseg's 31 groups",
    "gofmr-1": "GO-FMR, Table 1: iCoseg",
    "gofmr-2": "GO-FMR, Table 2: sub-iCoseg (published on 122 images; ours are all 268)",
    "gofmr-3": "GO-FMR, Table 3: the Internet set",
    "gofmr-4": "GO-FMR, Table 4: PASCAL",
    "gofmr-5": "GO-FMR, Table 5: components, on PASCAL",
    "hybrid": "The hybrid method, step by step",
}
HOURS = {JOULIN: 8.25, LEE: 5.83, "prior": 0.23, "clustering": 52.57 / 3600, "total": 1.96}

# fmt: off
PANELS = {
    "sgc3-1": [
        _panel("icoseg", "in_31", {
            KIM: (70.2, 42.6), JOULIN: (70.4, 39.7), RUBINSTEIN: (89.8, 68.4),
            "Fu 2015": (88.1, 60.2), LEE: (90.6, 70.0),
        }, _sgc3(90.8, 70.4), RANDOM),
    ],
    "sgc3-2": [
        _panel("internet", "Airplane", {
            KIM: (80.2, 7.9), JOULIN: (47.5, 11.7), RUBINSTEIN: (88.0, 55.8), LEE: (52.8, 36.3),
        }, _sgc3(79.8, 42.8)),
        _panel("internet", "Car", {
            KIM: (68.9, 0.04), JOULIN: (59.2, 35.2), RUBINSTEIN: (85.4, 64.4), LEE: (64.7, 42.3),
        }, _sgc3(84.8, 66.4)),
        _panel("internet", "Horse", {
            KIM: (75.1, 6.4), JOULIN: (64.2, 29.5), RUBINSTEIN: (82.8, 51.7), LEE: (70.1, 39.0),
        }, _sgc3(85.7, 55.3)),
    ],
    "sgc3-4": [
        Panel("icoseg", "in_31", (
            Row("SIFT alone", 66.7, 38.7, ("sgc3-sift",)),
            Row("textons alone", 64.9, 36.4, ("sgc3-texton",)),
            Row("Lab alone", 60.5, 38.9, ("sgc3-lab",)),
            Row("prior alone", 87.7, 61.3, ("sgc3-prior",)),
            Row("Euclidean, best descriptor", 75.8, 53.4, EUCLIDEAN),
            Row("equal weights", 90.3, 70.0, ("sgc3-equal",)),
            _sgc3(90.8, 70.4),
            RANDOM,
            Row("each image alone", variants=("sgc3-separate",)),
            Row("unit histograms, cosine", variants=("sgc3-unit",)),
            Row("unit histograms, Euclidean", variants=("sgc3-unit-euclidean",)),
        )),
    ],
    "gofmr-1": [
        _panel("icoseg", None, {FAKTOR: (92.8, 73), "Kuettel 2012": (91.4, nan)}, _gofmr(93.3, 76)),
    ],
    "gofmr-2": [
        _panel("icoseg", "in_sub16", {
            FAKTOR: (94.4, 79), RUBINSTEIN: (89.6, 68), "Vicente 2011": (85.4, 62),
        }, _gofmr(94.8, 82)),
    ],
    "gofmr-3": [
        _panel("internet", "Airplane", {
            JOULIN_2010: (49.2, 15.3), KIM: (80.2, 7.9), RUBINSTEIN: (88.0, 55.8),
            CHEN: (90.2, 40.3),
        }, _gofmr(91.0, 56.3)),
        _panel("internet", "Car", {
            JOULIN_2010: (58.7, 37.1), KIM: (68.8, 0.04), RUBINSTEIN: (85.3, 64.4),
            CHEN: (87.6, 64.8),
        }, _gofmr(88.5, 66.8)),
        _panel("internet", "Horse", {
            JOULIN_2010: (63.8, 30.1), KIM: (75.1, 6.43), RUBINSTEIN: (82.8, 51.6),
            CHEN: (86.1, 33.3),
        }, _gofmr(89.3, 58.1)),
    ],
    "gofmr-4": [_panel("pascal", None, {FAKTOR: (84, 46)}, _gofmr(89, 52))],
    "gofmr-5": [
        Panel("pascal", None, (
            Row("low level alone", 80.8, 45, ("gofmr-low",)),
            Row("high level alone", 85.0, 49, ("gofmr-high",)),
            Row("no graph update", 86.9, 45, ("gofmr-fixed",)),
            Row("plain manifold ranking", 78.9, 41, ("gofmr-plain",)),
            _gofmr(89.0, 52),
            Row("Eq. 8 as printed", variants=("gofmr-printed",)),
        )),
    ],
}
# fmt: on
