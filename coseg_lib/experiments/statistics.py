"""Means of scores, and how sure they are."""

import numpy as np
import pandas as pd

from coseg_lib.datasets.catalogue import icoseg, tuning_groups
from coseg_lib.experiments.results import Results

RESAMPLES = 10_000


def select(results: Results, name: str, variant: str, part: str | None = None) -> pd.DataFrame:
    """A variant's scores, on the whole set or a part. There are no rows if it was not run.

    A part is ``"in_31"``, ``"in_sub16"``, ``"tuning"``, ``"held out"``, or a group.
    """
    if (name, variant) not in results:
        return pd.DataFrame({"group": [], "image": [], "p": [], "j": [], "area": []})
    scores = results[name, variant]
    if part in ("in_31", "in_sub16"):
        return scores[scores.group.map(lambda group: icoseg()[group][part] == "1")]
    if part in ("tuning", "held out"):
        return scores[scores.group.isin(tuning_groups(name)) == (part == "tuning")]
    return scores if part is None else scores[scores.group == part]


def units(scores: pd.DataFrame) -> pd.DataFrame:
    """P and J in percent of what is averaged and resampled: groups, or one group's images."""
    by = "group" if scores.group.nunique() > 1 else "image"
    return 100 * scores.groupby(by)[["p", "j"]].mean()


def interval(values: pd.Series) -> tuple[float, float]:
    """The 95% percentile bootstrap interval of a mean."""
    known = values.dropna().to_numpy()
    if not len(known):
        return np.nan, np.nan
    means = np.random.default_rng(0).choice(known, (RESAMPLES, len(known))).mean(axis=1)
    low, high = np.percentile(means, [2.5, 97.5])
    return float(low), float(high)


def best(results: Results, name: str, variants: tuple[str, ...], part: str | None) -> pd.DataFrame:
    """The scores of the variant with the highest J."""
    candidates = [select(results, name, variant, part) for variant in variants]
    return max(candidates, key=lambda scores: np.nan_to_num(units(scores).j.mean()))


def with_overlap(scores: pd.DataFrame) -> pd.DataFrame:
    """Add each mask's recall and its share of the frame, which follow from P, J and the area."""
    wrong = 1 - scores.p
    both = (scores.j * wrong / (1 - scores.j)).fillna(scores.area).clip(upper=scores.area)
    return scores.assign(recall=both / scores.area, size=2 * both + wrong - scores.area)
