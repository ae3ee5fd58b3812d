"""Per-image scores, and how they are stored.

``<set>/<variant>.csv`` has the columns group, image, p and j. ``<variant>.json`` beside it says
what made them, and ``areas.csv`` gives the share of each image that its true object covers.
"""

import json
import os
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Self

import pandas as pd

from coseg_lib.errors import CosegError
from coseg_lib.io import replacing

KEY = ["group", "image"]


@dataclass
class Results:
    """Scores by set and variant. ``results["icoseg", "sgc3"]`` has one row for each image."""

    scores: dict[tuple[str, str], pd.DataFrame] = field(default_factory=dict)
    records: dict[tuple[str, str], dict[str, Any]] = field(default_factory=dict)

    def __getitem__(self, key: tuple[str, str]) -> pd.DataFrame:
        return self.scores[key]

    def __contains__(self, key: tuple[str, str]) -> bool:
        return key in self.scores

    def __repr__(self) -> str:
        return f"Results({len(self.scores)} variants)"

    def by_group(self, name: str, variant: str, kind: str) -> pd.DataFrame:
        """One row for each group, of its ``"notes"`` or of its steps' ``"seconds"``."""
        return pd.DataFrame.from_dict(self.records[name, variant][kind], orient="index")

    @classmethod
    def of(cls, outcomes: dict[tuple[str, str, str], dict[str, Any]]) -> Self:
        """Gather the runner's outcomes, which are keyed by set, variant and group."""
        results = cls()
        rows: dict[tuple[str, str], list[list[Any]]] = {}
        for (name, variant, group), outcome in outcomes.items():
            rows.setdefault((name, variant), []).extend([group, *row] for row in outcome["rows"])
            record = results.records.setdefault((name, variant), outcome["record"])
            for kind in "notes", "seconds":
                record.setdefault(kind, {})[group] = outcome[kind]
        for key, each in rows.items():
            results.scores[key] = pd.DataFrame(each, columns=[*KEY, "p", "j", "area"])
        return results

    @classmethod
    def load(cls, folder: str | os.PathLike[str]) -> Self:
        """Read what `save` wrote."""
        results = cls()
        for path in sorted(Path(folder).glob("*/*.json")):
            scores, areas = (
                pd.read_csv(file, dtype=dict.fromkeys(KEY, str))
                for file in (path.with_suffix(".csv"), path.with_name("areas.csv"))
            )
            key = path.parent.name, path.stem
            results.scores[key] = scores.merge(areas, how="left", on=KEY)
            results.records[key] = json.loads(path.read_text())
        if not results.scores:
            raise CosegError(f"{folder} holds no scores; run: coseg reproduce")
        return results

    def save(self, folder: str | os.PathLike[str]) -> None:
        """Write these variants' files, and leave those of other variants alone."""
        texts = {}
        for (name, variant), scores in self.scores.items():
            table = scores.round(6)
            texts[name, f"{variant}.csv"] = table[[*KEY, "p", "j"]].to_csv(index=False)
            texts[name, f"{variant}.json"] = json.dumps(self.records[name, variant]) + "\n"
            if not self.records[name, variant]["hinted"]:
                texts[name, "areas.csv"] = table[[*KEY, "area"]].to_csv(index=False)
        for (name, file), text in texts.items():
            with replacing(Path(folder, name, file)) as scratch:
                scratch.write_text(text, newline="")
