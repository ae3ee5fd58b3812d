"""The papers' tables with our figures beside theirs, and this project's own tables."""

from collections.abc import Mapping, Sequence
from math import isnan, nan
from typing import Any

import pandas as pd

from coseg_lib.datasets.catalogue import STAND_IN
from coseg_lib.experiments import published
from coseg_lib.experiments.published import PANELS, Panel, Row
from coseg_lib.experiments.results import Results
from coseg_lib.experiments.statistics import best, interval, select, units, with_overlap

METHODS = {"sgc3": "SGC³", "gofmr": "GO-FMR", "amir": "Amir et al.'s recipe", "hybrid": "hybrid"}
STEPS = {
    "hybrid-attention": "attention, through Eq. 1",
    "hybrid-common": "+ keep what is common",
    "hybrid-regression": "+ one regression for the group",
    "hybrid-cut": "+ a cut along edges",
    "hybrid": "+ a second look",
}
SETS = {"icoseg": "iCoseg", "pascal": "PASCAL"}


def span(low: float, high: float) -> str:
    """An interval as text."""
    return "–" if isnan(low) else f"{low:.1f} to {high:.1f}".replace("-", "−")


def pair(p: float, j: float) -> str:
    """P and J as text."""
    return "–" if isnan(p) else f"{p:.1f} / " + ("–" if isnan(j) else f"{j:.{1 if j > 1 else 2}f}")


def beside(results: Results, panel: Panel) -> pd.DataFrame:
    """A panel's published figures and ours."""
    rows = {}
    for row in panel.rows:
        scores = best(results, panel.set, row.variants or ("",), panel.part)
        averaged = units(scores)
        rows[row.label if row.variants else f"{row.label} (quoted)"] = {
            "published P / J": pair(row.p, row.j),
            "our P / J": pair(*averaged.mean()),
            "95% interval of J": span(*interval(averaged.j)),
            "mean over images": pair(100 * scores.p.mean(), 100 * scores.j.mean()),
        }
    return pd.DataFrame.from_dict(rows, orient="index")


def times(results: Results) -> pd.DataFrame:
    """SGC³'s Table 3, in seconds on one core."""
    ours = results.by_group("icoseg", "sgc3", "seconds").sum()
    words = ours[["descriptors", "vocabularies", "histograms"]].sum()
    hours = published.HOURS
    rows = {
        f"{name} (quoted)": (hours[name], nan) for name in (published.JOULIN, published.LEE)
    } | {
        "SGC³: superpixels": (nan, ours["superpixels"]),
        "SGC³: prior": (hours["prior"], ours["saliency"]),
        "SGC³: bags of words": (nan, words),
        "SGC³: clustering": (hours["clustering"], ours["clustering"]),
        "SGC³: total": (hours["total"], ours["total"]),
    }
    frame = pd.DataFrame.from_dict(rows, orient="index", columns=["published", "ours"]) * (3600, 1)
    return frame.map(lambda seconds: "–" if isnan(seconds) else f"{seconds:,.1f}")


def table(results: Results, name: str) -> pd.DataFrame:
    """One of the papers' tables, such as ``"sgc3-1"``; or ``"hybrid"``."""
    if name == "sgc3-3":
        return times(results)
    if name == "hybrid":
        return compare(results, STEPS)
    panels = {panel.part: beside(results, panel) for panel in PANELS[name]}
    return pd.concat(panels) if len(panels) > 1 else panels.popitem()[1]


def stand_in(results: Results, method: str) -> pd.DataFrame:
    """A method and the hybrid on the stand-in for the Internet set."""
    rows = tuple(Row(METHODS[key], variants=(key,)) for key in (method, "hybrid"))
    panels = {group: beside(results, Panel("stand-in", group, rows)) for group in STAND_IN}
    return pd.concat(panels).iloc[:, 1:3]


def compare(
    results: Results, variants: Mapping[str, str] = METHODS, parts: Sequence[Any] = (None,)
) -> pd.DataFrame:
    """P / J of some variants on both benchmarks: whole, ``"tuning"`` or ``"held out"``."""
    return pd.DataFrame(
        {
            f"{title}, {part}" if part else title: {
                label: pair(*units(select(results, name, variant, part)).mean())
                for variant, label in variants.items()
            }
            for name, title in SETS.items()
            for part in parts
        }
    )


def per_group(results: Results, name: str, variants: Mapping[str, str]) -> pd.DataFrame:
    """Each group's J in percent, with a column for each variant, in the order of the last."""
    columns = {
        label: 100 * select(results, name, variant).groupby("group").j.mean()
        for variant, label in variants.items()
    }
    return pd.DataFrame(columns).sort_values(list(columns)[-1], ascending=False)


def by_size(results: Results, variant: str = "hybrid") -> pd.DataFrame:
    """J on small objects and recall on large ones, averaged over images."""
    sets = {title: with_overlap(select(results, name, variant)) for name, title in SETS.items()}
    sets["both"] = pd.concat(sets.values())
    measures = {
        title: {
            "J, objects under 5% of the frame": 100 * each.j[each.area < 0.05].mean(),
            "recall, objects over a third": 100 * each.recall[each.area > 1 / 3].mean(),
        }
        for title, each in sets.items()
    }
    return pd.DataFrame(measures).round(1)


def intruders(results: Results) -> pd.DataFrame:
    """On the stand-in, the percentage of masks that cover under 1% of the frame."""
    rows = {}
    for variant in "sgc3", "gofmr", "hybrid":
        scores = with_overlap(select(results, "stand-in", variant))
        empty, absent = scores["size"] < 0.01, scores.area == 0
        rows[METHODS[variant]] = 100 * empty[absent].mean(), 100 * empty[~absent].mean()
    return pd.DataFrame.from_dict(rows, orient="index", columns=["intruders", "others"]).round(1)


def hinted(results: Results) -> pd.DataFrame:
    """J with and without six strokes on a group's first photograph, on its other photographs."""
    plain, helped = (select(results, "icoseg", name) for name in ("hybrid", "hybrid-hints"))
    both = plain.merge(helped, on=["group", "image"]).groupby("group")[["j_x", "j_y"]].mean()
    return (100 * both).round(1).set_axis(["no strokes", "six strokes"], axis=1).rename_axis(None)
