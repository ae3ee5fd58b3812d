"""An explorer and the application, in a real JupyterLab."""

import json
import os
import subprocess
import sys
import time
import zipfile
from io import BytesIO
from pathlib import Path

import nbformat
import numpy as np
import PIL.Image
import pytest
from playwright.sync_api import expect

from coseg_lib import datasets, score

ROOT = Path(__file__).parents[2]
PATIENCE = 120_000


@pytest.fixture(scope="module")
def lab(browser, tmp_path_factory):
    """Open a chapter's live cell in JupyterLab, and run it."""
    home = tmp_path_factory.mktemp("lab")
    options = [
        f"--config={ROOT}/.jupyter/jupyter_server_config.json",
        *["--ip=127.0.0.1", "--port=0", "--no-browser", "--allow-root", "--expose-app-in-browser"],
        "--LabApp.news_url=None",
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
        "--LabApp.extension_manager=readonly",
    ]
    folders = "JUPYTER_RUNTIME_DIR", "JUPYTERLAB_WORKSPACES_DIR", "JUPYTERLAB_SETTINGS_DIR"
    environment = os.environ | {name: str(home / name) for name in folders}
    command = [sys.executable, "-m", "jupyterlab", *options]
    server = subprocess.Popen(command, cwd=home, env=environment, stderr=subprocess.DEVNULL)
    while not list(home.glob("*/jpserver-*-open.html")):
        assert server.poll() is None
        time.sleep(0.1)
    info = json.loads(next(home.glob("*/jpserver-*.json")).read_text())

    def run(page, chapter):
        notebook = nbformat.read(ROOT / "notebooks" / chapter, 4)
        notebook.cells = [
            c for c in notebook.cells if "skip-execution" in c.metadata.get("tags", [])
        ]
        nbformat.write(notebook, home / chapter)
        page.set_default_timeout(PATIENCE)
        page.goto(
            f"{info['url']}lab/workspaces/w{chapter[:2]}/tree/{chapter}?token={info['token']}"
        )
        page.wait_for_function(
            "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel?.status"
            " == 'idle'"
        )
        page.evaluate("void jupyterapp.commands.execute('notebook:run-all-cells')")

    yield run
    server.terminate()
    server.wait()


def test_an_explorer_responds(lab, page):
    lab(page, "05_sgc3.ipynb")
    scores = page.locator(".cs-score")
    expect(scores).to_contain_text("J = 9", timeout=PATIENCE)
    page.locator(".noUi-handle").first.press("Home")  # λ = 0
    expect(scores).not_to_contain_text("J = 9", timeout=PATIENCE)


def test_upload_segment_correct_and_download(lab, page, tmp_path):
    group, stems = datasets.sample("pair")[:3], ["a", "b <i>$x$", "c"]
    files = [tmp_path / f"{stem}.bmp" for stem in stems]
    for image, file in zip(group.images, files, strict=True):  # 17 MB in all: over Jupyter's limit
        PIL.Image.fromarray(image).resize((1600, 1200)).save(file)
    lab(page, "12_your_photos.ipynb")
    output = page.locator(".jp-OutputArea")
    with page.expect_file_chooser() as chooser:
        output.get_by_role("button", name="Upload").click()
    chooser.value.set_files(files)
    expect(output).to_contain_text("Files received: 3", timeout=PATIENCE)
    output.get_by_role("button", name="Segment").click()
    expect(output).to_contain_text("Masks: 3", timeout=PATIENCE)
    expect(output.locator("figcaption").nth(1)).to_have_text("b <i>$x$.bmp")

    output.get_by_role("button", name="background").click()
    canvas = output.locator("canvas")
    canvas.scroll_into_view_if_needed()
    box = canvas.bounding_box()
    page.mouse.move(box["x"] + 0.66 * box["width"], box["y"] + 0.42 * box["height"])
    page.mouse.down()
    for x, y in (0.8, 0.45), (0.68, 0.6), (0.8, 0.6):  # across the flower
        page.mouse.move(box["x"] + x * box["width"], box["y"] + y * box["height"], steps=3)
    page.mouse.up()
    output.get_by_role("button", name="Apply strokes").click()
    expect(output).to_contain_text("with strokes: 1", timeout=PATIENCE)

    output.get_by_role("button", name="Make a zip").click()
    with page.expect_download() as download:
        output.get_by_text("Download masks.zip").click()
    with zipfile.ZipFile(download.value.path()) as archive:
        masks = [np.asarray(PIL.Image.open(BytesIO(archive.read(f"masks/{s}.png")))) for s in stems]
        assert "masks/cutouts/c.png" in archive.namelist()
    assert score([mask[2::4, 2::4] for mask in masks], group.masks).j > 0.9
