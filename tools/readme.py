"""Regenerate the README's picture from a sample group, and its table from the stored scores."""

import re
from pathlib import Path

import numpy as np

from coseg_lib import cosegment, datasets
from coseg_lib.arrays import fit
from coseg_lib.experiments.published import PANELS
from coseg_lib.experiments.results import Results
from coseg_lib.experiments.statistics import select, units
from coseg_lib.experiments.tables import METHODS, pair
from coseg_lib.sheet import jpeg, overlay

ROOT = Path(__file__).parents[1]
COLUMNS = {"sgc3-1": "iCoseg, 31 groups", "gofmr-1": "iCoseg, all 38", "gofmr-4": "PASCAL"}


def headline() -> str:
    """P / J of each method, and the papers' own figures, as a Markdown table."""
    results = Results.load(ROOT / "notebooks/results")
    rows = [["P / J, in percent", *COLUMNS.values()], ["---"] * (len(COLUMNS) + 1)]
    for variant, label in METHODS.items():
        rows.append([label])
        for (panel,) in (PANELS[name] for name in COLUMNS):
            ours = pair(*units(select(results, panel.set, variant, panel.part)).mean())
            printed = [row for row in panel.rows if row.variants == (variant,) and row.p > 0]
            rows[-1].append(ours + "".join(f" (paper: {row.p:g} / {row.j:g})" for row in printed))
    return "".join(f"| {' | '.join(row)} |\n" for row in rows)


def cover() -> bytes:
    """Photographs above their masks."""
    group = datasets.sample("flower")
    masked = list(map(overlay, group.images, cosegment(group).masks, strict=True))
    return jpeg(fit(np.vstack([np.hstack(group.images[:5]), np.hstack(masked[:5])]), 1200))


if __name__ == "__main__":
    readme = ROOT / "README.md"
    readme.write_text(re.sub(r"\| P / J.*\n(\|.*\n)*", headline(), readme.read_text()))
    (ROOT / "book/_static/cover.jpg").write_bytes(cover())
