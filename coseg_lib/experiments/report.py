"""The tables and the verdicts as text, for the terminal."""

from collections.abc import Sequence

from coseg_lib.experiments import claims, tables
from coseg_lib.experiments.published import TITLES
from coseg_lib.experiments.results import Results
from coseg_lib.experiments.variants import TABLES


def as_text(results: Results, names: Sequence[str] = ()) -> str:
    """The given tables, by default all, and the claims that these results can test."""
    parts = {}
    for name in names or TABLES:
        if name != "sgc3-3":
            parts[TITLES[name]] = tables.table(results, name)
        elif ("icoseg", "sgc3") in results:
            machine = results.records["icoseg", "sgc3"]["machine"]
            parts[f"{TITLES[name]} (ours on one core of: {machine})"] = tables.times(results)
        if "internet" in TABLES[name]:
            method = name.split("-")[0]
            title = f"{tables.METHODS[method]} on a stand-in, which is not the Internet set"
            parts[title] = tables.stand_in(results, method)
        if name == "hybrid":
            parts["Every method, as P / J"] = tables.compare(results, parts=("tuning", "held out"))
    for paper in claims.CLAIMS:
        tested = claims.verdicts(results, paper).query("verdict != 'not run'")
        if len(tested):
            parts[f"The claims of {tables.METHODS[paper]}, as gains in J"] = tested
    run = sorted({group for scores in results.scores.values() for group in scores.group})
    note = f"Our figures are means over the groups that were run: {len(run)} in all."
    return "\n\n".join([*(f"{title}\n{part.to_string()}" for title, part in parts.items()), note])
