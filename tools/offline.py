"""Make the built book stand alone: no script from a CDN, and no benchmark photograph.

Run as a script, this fetches the scripts with npm. As a Sphinx extension, it uses them.
"""

import os
import shutil
import subprocess
import tarfile
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

ROOT = Path(__file__).parents[1]
VENDOR = ROOT / "book/_static/vendor"
PACKAGES = {
    "@mathjax/mathjax-tex-font@4.1.3": ("tex-mml-svg-mathjax-tex.js",),
    "mathjax@4.1.3": (
        "input/tex/extensions/*",
        "sre/*.js",
        "sre/*/base.*",
        "sre/*/en.*",
        "sre/*/nemeth.*",
    ),
    "@jupyter-widgets/html-manager@1.0.15": ("dist/embed.js", "dist/*.woff2"),
}


def fetch() -> None:
    """Put the scripts for formulas and widgets in the book's static folder."""
    if VENDOR.exists():
        return
    if not shutil.which("npm"):
        print("npm is not installed, so the book will load its formulas and widgets from CDNs.")
        return
    with TemporaryDirectory() as scratch:
        for package, patterns in PACKAGES.items():
            packed = subprocess.check_output(["npm", "pack", "--silent", package], cwd=scratch)
            with tarfile.open(Path(scratch, packed.decode().strip())) as archive:
                wanted = [each for each in archive if any(map(Path(each.name).match, patterns))]
                archive.extractall(scratch, wanted)
        Path(scratch, "package").move(VENDOR)  # npm keeps every package's files under this name


def configure(app: Any, config: Any) -> None:
    # The benchmarks may not be redistributed, so the chapters must not find them.
    os.environ["COSEG_DATA"] = str(ROOT / "_build/no-benchmarks")
    if VENDOR.exists():
        config.mathjax_path = "vendor/tex-mml-svg-mathjax-tex.js"
        config.nb_ipywidgets_js = {"widgets.js": {}, "vendor/dist/embed.js": {"defer": "defer"}}


def drop_thebe(app: Any, page: str, template: str, context: dict[str, Any], tree: Any) -> None:
    """The book does not use Thebe, whose settings are declared twice: an error in the console."""
    scripts = context.get("script_files", [])
    scripts[:] = [s for s in scripts if "thebe" not in f"{s.filename}{s.attributes}"]


def setup(app: Any) -> dict[str, bool]:
    app.connect("config-inited", configure, priority=100)
    app.connect("html-page-context", drop_thebe, priority=900)
    return {"parallel_read_safe": True}


if __name__ == "__main__":
    fetch()
