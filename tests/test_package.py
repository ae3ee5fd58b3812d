"""The package as a whole: its wheel, and the direction of its imports."""

import ast
import subprocess
import sys
import zipfile
from pathlib import Path

ROOT = Path(__file__).parents[1]
# A module may import only from its own layer and those before it. Shared steps come first.
LAYERS = [
    {"sgc3", "gofmr", "hybrid"},
    {"api", "batch", "datasets"},
    {"experiments"},
    {"display"},
    {"speed", "cli"},
]


def layer(name):
    return next((i for i, names in enumerate(LAYERS, 1) if name.removesuffix(".py") in names), 0)


def test_imports_run_one_way():
    for path in set(ROOT.glob("coseg_lib/**/*.py")) - {ROOT / "coseg_lib/__init__.py"}:
        own = path.relative_to(ROOT).parts[1]
        for node in ast.walk(ast.parse(path.read_text())):
            if isinstance(node, ast.ImportFrom) and node.module.startswith("coseg_lib"):
                for other in node.module.split(".")[1:2] or [each.name for each in node.names]:
                    assert layer(other) <= layer(own), f"{path} imports {other}"
                    assert other == own or not layer(other) == layer(own) == 1


def test_the_wheel_works_outside_the_checkout(tmp_path):
    pip = [sys.executable, "-m", "pip", "wheel", "--quiet", "--no-deps", "-w", tmp_path, ROOT]
    subprocess.run(pip, check=True, capture_output=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(tmp_path)
    program = (
        "from coseg_lib import cosegment, datasets as d, __file__ as file\n"
        "print(file, len(d.groups('icoseg')), len(cosegment(d.sample('cat')[:2], 'sgc3').masks))"
    )
    printed = subprocess.check_output([sys.executable, "-c", program], cwd=tmp_path, text=True)
    assert printed.startswith(str(tmp_path)) and printed.split()[1:] == ["38", "2"]
