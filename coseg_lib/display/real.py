"""Figures of benchmark photographs, which appear only where the benchmarks are on disk."""

import numpy as np

from coseg_lib import datasets
from coseg_lib.api import cosegment
from coseg_lib.display.page import say, show
from coseg_lib.display.pictures import masked, row
from coseg_lib.experiments.results import Results
from coseg_lib.metrics import score
from coseg_lib.sheet import overlay


def on_real_groups(method: str, *groups: str) -> None:
    """Run a method on some groups of iCoseg, or say how to get them."""
    if not datasets.available("icoseg", *groups):
        say(f"To see real photographs here, first run `coseg fetch icoseg {' '.join(groups)}`.")
        return
    for name in groups:
        group = datasets.load("icoseg", name)
        masks = cosegment(group, method).masks
        scores = score(masks, group.masks)
        caption = f"Over its {len(group)} photographs, P = {scores.p:.1%} and J = {scores.j:.1%}."
        show(masked(name, group.images[:6], masks), caption=caption)


def best_and_worst(results: Results, name: str, method: str) -> None:
    """The masks with the highest and the lowest J, from some small groups that are on disk."""
    scores = results[name, method]
    by_group = scores.groupby("group").j.agg(["mean", "size"]).sort_values("mean")
    small = [g for g in by_group.index[by_group["size"] <= 12] if datasets.available(name, g)]
    if not small:
        say(f"To see the best and the worst masks here, first run `coseg fetch {name}`.")
        return
    for title, chosen in ("best", small[-1]), ("worst", small[0]):
        group = datasets.load(name, chosen)
        masks = cosegment(group, method).masks
        j = np.array(score(masks, group.masks).per_image)[:, 1]
        order = np.argsort(-j if title == "best" else j)[:4]
        ours = {
            f"{group.names[i]}: J = {j[i]:.0%}": overlay(group.images[i], masks[i]) for i in order
        }
        truth = row("the true masks", [overlay(group.images[i], group.masks[i]) for i in order])
        caption = f"The {title} masks of the {title} group of at most twelve photographs."
        show(row(chosen, ours), truth, caption=caption)
