"""What is run: each variant is a method with some options, and each table needs some variants."""

from dataclasses import dataclass, field
from typing import Any


@dataclass(frozen=True)
class Variant:
    """A method, or the baseline ``"amir"``. With `hinted`, only the groups that have strokes."""

    method: str
    options: dict[str, Any] = field(default_factory=dict)
    hinted: bool = False


DESCRIPTORS = ("sift", "texton", "lab")
VARIANTS = {
    "sgc3": Variant("sgc3"),  # first, so that its times include the steps that others reuse
    **{
        f"sgc3-{d}": Variant("sgc3", {"descriptors": d, "lam": 0, "start": "random"})
        for d in DESCRIPTORS
    },
    **{
        f"sgc3-euclidean-{d}": Variant("sgc3", {"descriptors": d, "distance": "euclidean"})
        for d in DESCRIPTORS
    },
    "sgc3-prior": Variant("sgc3", {"clustering": "none"}),
    "sgc3-equal": Variant("sgc3", {"weights": (1 / 3,) * 3}),
    "sgc3-random": Variant("sgc3", {"start": "random"}),
    "sgc3-separate": Variant("sgc3", {"clustering": "separate"}),
    "sgc3-unit": Variant("sgc3", {"histograms": "unit"}),
    "sgc3-unit-euclidean": Variant("sgc3", {"histograms": "unit", "distance": "euclidean"}),
    "gofmr": Variant("gofmr"),
    "gofmr-low": Variant("gofmr", {"features": "low"}),
    "gofmr-high": Variant("gofmr", {"features": "high"}),
    "gofmr-fixed": Variant("gofmr", {"update": "none"}),
    "gofmr-printed": Variant("gofmr", {"update": "printed"}),
    "gofmr-plain": Variant("gofmr", {"ranking": "plain"}),
    "hybrid": Variant("hybrid"),
    "hybrid-attention": Variant("hybrid", {"common": False, "rounds": 0, "looks": 0}),
    "hybrid-common": Variant("hybrid", {"rounds": 0, "looks": 0}),
    "hybrid-regression": Variant("hybrid", {"looks": 0}),
    "hybrid-cut": Variant("hybrid", {"looks": 1}),
    "hybrid-hints": Variant("hybrid", hinted=True),
    "amir": Variant("amir"),
}
SGC3_ALL = [name for name in VARIANTS if name.startswith("sgc3")]
GOFMR_ALL = [name for name in VARIANTS if name.startswith("gofmr")]
HYBRID_STEPS = ["hybrid-attention", "hybrid-common", "hybrid-regression", "hybrid-cut", "hybrid"]

# For each table, the variants that it needs on each set. The stand-in runs beside "internet".
TABLES = {
    "sgc3-1": {"icoseg": ["sgc3", "sgc3-random", "hybrid"]},
    "sgc3-2": {"internet": ["sgc3", "hybrid"], "stand-in": ["sgc3", "hybrid"]},
    "sgc3-3": {"icoseg": ["sgc3"]},
    "sgc3-4": {"icoseg": SGC3_ALL},
    "gofmr-1": {"icoseg": ["gofmr", "gofmr-fixed", "hybrid"]},
    "gofmr-2": {"icoseg": ["gofmr", "hybrid"]},
    "gofmr-3": {"internet": ["gofmr", "hybrid"], "stand-in": ["gofmr", "hybrid"]},
    "gofmr-4": {"pascal": ["gofmr", "hybrid"]},
    "gofmr-5": {"pascal": GOFMR_ALL},
    "hybrid": {
        "icoseg": [*HYBRID_STEPS, "hybrid-hints", "sgc3", "gofmr", "amir"],
        "pascal": [*HYBRID_STEPS, "sgc3", "gofmr", "amir"],
        "stand-in": ["hybrid"],
    },
}
