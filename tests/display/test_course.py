"""The exercises, the handouts, and the README."""

import re
from pathlib import Path

import nbformat
import numpy as np
import pytest

from coseg_lib.display.checks import CASES, check
from tools import handouts, readme

ROOT = Path(__file__).parents[2]
CELLS = [c for path in sorted(ROOT.glob("notebooks/*.ipynb")) for c in nbformat.read(path, 4).cells]
BLANKS = {
    re.search(r"def (\w+)", cell.source)[1]: index
    for index, cell in enumerate(CELLS)
    if "exercise" in cell.metadata.get("tags", [])
}


@pytest.mark.parametrize("name", CASES)
def test_the_solution_passes_and_the_blank_fails(name):
    for offset, solved in enumerate([False, True]):
        names = {"np": np, "check": check}
        exec(CELLS[BLANKS[name] + offset].source, names)
        assert check(names[name]).passed == solved


def test_a_wrong_answer_gets_advice():
    def dice(mask, truth):
        return (mask & truth).sum() / (mask | truth).sum()

    assert "gave 0.25, but should give 0.4" in repr(check(dice)) and "union" in repr(check(dice))


def test_there_are_30_exercises_and_each_has_a_solution():
    exercises = sum(len(re.findall(r"\*\*Exercise \d", cell.source)) for cell in CELLS)
    assert exercises == sum("solution" in cell.metadata.get("tags", []) for cell in CELLS) >= 30
    assert set(BLANKS) == set(CASES)
    assert not any(cell.get("outputs") for cell in CELLS)


def test_handouts_keep_everything_but_the_solutions(tmp_path):
    handouts.write(tmp_path)
    given = {c.source for path in tmp_path.glob("*.ipynb") for c in nbformat.read(path, 4).cells}
    for cell in CELLS:
        assert (cell.source in given) != ("solution" in cell.metadata.get("tags", []))
    assert (tmp_path / "results/icoseg/sgc3.csv").exists()


def test_the_readme_has_the_stored_scores_and_an_example_that_runs(capsys):
    text = (ROOT / "README.md").read_text()
    assert readme.headline() in text, "run make readme"
    exec(re.search(r"```python\n(.*?)```", text, re.DOTALL)[1], {})
    assert "j=0.9" in capsys.readouterr().out
