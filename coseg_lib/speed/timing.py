"""One measurement, and how it is taken."""

import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from statistics import median


@dataclass(frozen=True)
class Timing:
    """Our cost beside an alternative's. With `against` empty, it stands alone."""

    what: str
    ours: float
    against: str = ""
    theirs: float = 1.0
    limit: float | None = None  # the target for `ratio`
    unit: str = "s"

    @property
    def ratio(self) -> float:
        return self.ours / self.theirs

    def describe(self, ratio: float) -> str:
        """A ratio, or a cost that stands alone, in words."""
        if not self.against:
            return f"{ratio:.3g} {self.unit}"
        if max(ratio, self.limit or 1) >= 1:
            return f"{ratio:.2f}× the time"
        return f"{int(round(100 / ratio, 6)) / 100:g}× faster"  # down, so a near miss shows as one

    def cells(self) -> dict[str, str]:
        """The columns of a table."""
        met = "met" if self.ratio <= (self.limit or 0) else "missed"
        both = f"{self.ours:.3g} and {self.theirs:.3g}"
        return {
            "against": self.against or "–",
            "seconds": both if self.against else "–",
            "result": self.describe(self.ratio),
            "target": f"{self.describe(self.limit)}: {met}" if self.limit else "–",
        }

    def __str__(self) -> str:
        return "; ".join([self.what, *(f"{k}: {v}" for k, v in self.cells().items() if v != "–")])


def race(runners: Mapping[str, Callable[[], object]], rounds: int = 3) -> dict[str, float]:
    """Median seconds of each. They take turns, so that a busy spell slows them alike."""
    seconds: dict[str, list[float]] = {name: [] for name in runners}
    for _ in range(rounds):
        for name, runner in runners.items():
            start = time.perf_counter()
            runner()
            seconds[name].append(time.perf_counter() - start)
    return {name: median(each) for name, each in seconds.items()}
