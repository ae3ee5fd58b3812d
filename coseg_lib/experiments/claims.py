"""The papers' claims, each tested on our reimplementation."""

from dataclasses import dataclass
from math import isnan, nan

import pandas as pd

from coseg_lib.experiments.published import EUCLIDEAN, PANELS
from coseg_lib.experiments.results import Results
from coseg_lib.experiments.statistics import best, interval, select, units
from coseg_lib.experiments.tables import span

NEGLIGIBLE = 1.0  # ours: a difference in J that "hardly matters"


@dataclass(frozen=True)
class Claim:
    """That a variant beats another, or the best of some, or else the table's best rival."""

    text: str
    table: str
    ours: str
    others: tuple[str, ...] = ()
    equal: bool = False  # the claim is that there is hardly a difference


CLAIMS = {
    "sgc3": [
        Claim("SGC³ beats its rivals on iCoseg (unpaired)", "sgc3-1", "sgc3"),
        Claim("cosine beats Euclidean distance", "sgc3-4", "sgc3", EUCLIDEAN),
        Claim("… also on histograms of length 1", "sgc3-4", "sgc3-unit", ("sgc3-unit-euclidean",)),
        Claim("clustering improves on the prior", "sgc3-4", "sgc3", ("sgc3-prior",)),
        Claim("the weights hardly matter", "sgc3-4", "sgc3", ("sgc3-equal",), equal=True),
        Claim("the group beats each image alone", "sgc3-4", "sgc3", ("sgc3-separate",)),
    ],
    "gofmr": [
        Claim("GO-FMR beats its rivals on iCoseg (unpaired)", "gofmr-1", "gofmr"),
        Claim("GO-FMR beats its rival on PASCAL (unpaired)", "gofmr-4", "gofmr"),
        Claim("fusion beats low level alone", "gofmr-5", "gofmr", ("gofmr-low",)),
        Claim("fusion beats high level alone", "gofmr-5", "gofmr", ("gofmr-high",)),
        Claim("the graph update helps on PASCAL", "gofmr-5", "gofmr", ("gofmr-fixed",)),
        Claim("the graph update helps on iCoseg", "gofmr-1", "gofmr", ("gofmr-fixed",)),
        Claim(
            "FME beats plain ranking, on the same graph", "gofmr-5", "gofmr-fixed", ("gofmr-plain",)
        ),
    ],
}


def verdict(low: float, high: float, equal: bool = False) -> str:
    """What an interval of the difference says about a claim.

    >>> verdict(0.5, 3), verdict(-1, 2), verdict(-3, -1), verdict(-0.2, 0.4, equal=True)
    ('holds', 'not shown', 'fails', 'holds')
    """
    if isnan(low):
        return "not run"
    if equal:
        holds, fails = max(-low, high) < NEGLIGIBLE, max(low, -high) > NEGLIGIBLE
    else:
        holds, fails = low > 0, high < 0
    return "holds" if holds else "fails" if fails else "not shown"


def verdicts(results: Results, paper: str) -> pd.DataFrame:
    """The claims of ``"sgc3"`` or ``"gofmr"``: their gain in J and ours, and a verdict."""
    rows = {}
    for claim in CLAIMS[paper]:
        (panel,) = PANELS[claim.table]
        printed = {row.variants: row.j for row in panel.rows}
        printed[()] = pd.Series([row.j for row in panel.rows if not row.variants]).max()
        ours, other = units(select(results, panel.set, claim.ours, panel.part)).j, printed[()]
        if claim.others:
            other = units(best(results, panel.set, claim.others, panel.part)).j
        gains = ours - other
        theirs = printed.get((claim.ours,), nan) - printed.get(claim.others, nan)
        rows[claim.text] = {
            "published gain": signed(theirs),
            "our gain": signed(gains.mean()),
            "95% interval": span(*interval(gains)),
            "verdict": verdict(*interval(gains), claim.equal),
        }
    return pd.DataFrame.from_dict(rows, orient="index")


def signed(gain: float) -> str:
    return "–" if isnan(gain) else f"{gain:+.1f}".replace("-", "−")
