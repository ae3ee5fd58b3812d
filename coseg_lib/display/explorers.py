"""Live explorers: move a method's parameters, and watch its stages, masks and scores."""

import time
from dataclasses import fields
from typing import Any

import ipywidgets as widgets

from coseg_lib import datasets
from coseg_lib.api import Cosegmenter, pipeline
from coseg_lib.display.page import STYLE
from coseg_lib.display.pictures import heat, masked, painted, row, tricolour
from coseg_lib.errors import CosegError
from coseg_lib.group import Group
from coseg_lib.metrics import score
from coseg_lib.result import Result
from coseg_lib.sheet import text

SHOWN = 6
# The values on offer, beside each option's default. Options that name their choices add those.
VALUES: dict[str, dict[str, list[Any]]] = {
    "sgc3": {
        "lam": [0, 1, 3, 10, 30, 100, 1e4],
        "high": [0, 0.5, 1.5, 2],
        "n_superpixels": [50, 100, 400],
        "distance": [],
        "start": [],
        "clustering": [],
    },
    "gofmr": {
        "mu_low": [0, 0.001, 0.1, 1],
        "mu_high": [0, 0.005, 0.5, 5],
        "eta_low": [0.5, 1.5, 15, 50],
        "eta_high": [1, 3, 30, 100],
        "beta_low": [0.5, 1, 1.5, 3],
        "beta_high": [0.5, 1, 2, 3],
        "update": [],
    },
    "hybrid": {
        "rounds": [0, 1, 2, 3, 8],
        "presence": [0, 0.3, 0.9],
        "common": [False],
        "looks": [0, 1],
    },
}
STAGES = {
    "sgc3": {"saliency": "saliency prior", "side": "side information"},
    "gofmr": {"low": "low-level map", "high": "high-level map", "fused": "their product"},
}


def stages(result: Result) -> str:
    """Rows of pictures of a method's steps, and of its masks."""
    made = result.stages
    if result.method == "hybrid":
        rows = [
            row("partial labels", map(tricolour, made["seeds"][:SHOWN])),
            row("scores", map(heat, made["scores"][:SHOWN])),
        ]
    else:
        rows = [
            row(title, painted(made["superpixels"][:SHOWN], made[key][:SHOWN]))
            for key, title in STAGES[result.method].items()
        ]
    return "".join(rows) + masked("masks", made["images"][:SHOWN], result.masks)


class Explorer(widgets.VBox):
    """A method's parameters as controls, on a sample group or on a group of iCoseg on disk.

    Keywords set where the controls start. Only the steps after a changed parameter run again.
    """

    def __init__(self, method: str, **start: Any) -> None:
        real = [name for name in datasets.groups("icoseg") if datasets.available("icoseg", name)]
        self.method, self.controls = method, {}
        self.choice = widgets.Dropdown(options=[*datasets.SAMPLES, *real], description="group")
        declared = {entry.name: entry for entry in fields(pipeline(method).Options)}
        for name, values in VALUES[method].items():
            entry = declared[name]
            kind = widgets.SelectionSlider if values else widgets.Dropdown
            options = entry.metadata["choices"] or sorted([*values, entry.default])
            self.controls[name] = kind(options=options, value=start.get(name, entry.default))
            self.controls[name].description = name
            self.controls[name].style.description_width = "7em"
            self.controls[name].continuous_update = False
        self.view, self.loaded = widgets.HTML(), ""
        controls = [self.choice, *self.controls.values()]
        for control in controls:
            control.observe(self.refresh, "value")
        super().__init__([widgets.Box(controls, layout={"flex_flow": "row wrap"}), self.view])
        self.refresh()

    def load(self, name: str) -> None:
        """Read a group, and forget the last one's steps."""
        self.view.value = "Working…"
        sample = name in datasets.SAMPLES
        self.group: Group = datasets.sample(name) if sample else datasets.load("icoseg", name)
        self.segmenter, self.loaded = Cosegmenter(self.group), name

    def refresh(self, _: Any = None) -> None:
        """Run the method as the controls stand."""
        start, options = time.perf_counter(), {k: c.value for k, c in self.controls.items()}
        try:
            if self.loaded != self.choice.value:
                self.load(self.choice.value)
            result = self.segmenter.segment(self.method, **options)
        except CosegError as error:  # a widget's exceptions go to a log that nobody reads
            self.view.value = text(str(error))
            return
        pictures, scores = stages(result), score(result.masks, self.group.masks)
        line = f"P = {scores.p:.1%}, J = {scores.j:.1%}, in {time.perf_counter() - start:.2f} s"
        self.view.value = f'{STYLE}<b class="cs-score">{line}</b>{pictures}'
