"""A small application: upload photographs, segment them, correct them, download the masks."""

import os
import shutil
import warnings
from base64 import b64encode
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

import ipywidgets as widgets

from coseg_lib.api import METHODS, Cosegmenter
from coseg_lib.display.sketch import Sketch
from coseg_lib.errors import CosegError
from coseg_lib.result import Result
from coseg_lib.sheet import text


class App(widgets.VBox):
    """The application. It starts empty, or with the photographs of a folder.

    Uploads go to a temporary folder, which is removed when the kernel stops.
    """

    def __init__(self, folder: str | os.PathLike[str] | None = None) -> None:
        self.scratch, self.folder = TemporaryDirectory(), folder
        self.group: Cosegmenter | None = None
        self.result: Result | None = None
        self.upload = widgets.FileUpload(multiple=True, description="Upload")
        self.upload.observe(lambda _: self.attempt(self.receive), "value")
        self.method = widgets.Dropdown(options=METHODS, layout={"width": "8em"})
        self.bar = widgets.IntProgress(style={"description_width": "9em"})
        self.status, self.sheet, self.link = widgets.HTML(), widgets.HTML(), widgets.HTML()
        self.sketch = Sketch()
        self.later = widgets.VBox(layout={"display": "none"})
        self.later.children = [
            self.sheet,
            widgets.HTML("<b>Something wrong?</b> Draw on one photograph to correct them all."),
            self.sketch,
            self.button("Apply strokes", self.segment),
            widgets.HBox([self.button("Make a zip", self.pack), self.link]),
        ]
        first = [self.upload, self.method, self.button("Segment", self.segment), self.bar]
        top = widgets.Box(first, layout={"flex_flow": "row wrap"})
        super().__init__([top, self.status, self.later])

    def button(self, label: str, action: Callable[[], str]) -> widgets.Button:
        made = widgets.Button(description=label, button_style="primary")
        made.on_click(lambda _: self.attempt(action))
        return made

    def attempt(self, action: Callable[[], str]) -> None:
        """Do something, and show what it says, its warnings, or its error."""
        self.status.value = "Working…"
        with warnings.catch_warnings(record=True, action="always") as caught:
            try:
                outcome = action()
            except (CosegError, OSError) as error:
                outcome = str(error)
        lines = [outcome, *(str(each.message) for each in caught or ())]
        self.status.value = f'<div class="tex2jax_ignore">{"<br>".join(map(text, lines))}</div>'

    def progress(self, step: str, done: int, total: int) -> None:
        self.bar.description, self.bar.max, self.bar.value = step, total, done

    def receive(self) -> str:
        """Start a new group with the uploaded files."""
        self.scratch.cleanup()
        self.scratch = TemporaryDirectory()
        self.folder, self.group, self.later.layout.display = self.scratch.name, None, "none"
        for file in self.upload.value:
            path = Path(self.folder, Path(file["name"]).name)
            while path.exists():  # the same name, from another folder
                path = path.with_stem(f"{path.stem} (2)")
            path.write_bytes(file["content"])
        return f"Files received: {len(self.upload.value)}. Now press Segment."

    def segment(self) -> str:
        """Segment the group with the strokes so far."""
        if self.folder is None:
            raise CosegError("Upload some photographs first.")
        if self.group is None:
            self.group = Cosegmenter(self.folder, progress=self.progress)
            self.sketch.start(self.group.photos)
        hints = self.sketch.hints()
        self.result = self.group.segment(self.method.value, hints=hints)
        self.sheet.value, self.link.value = self.result._repr_html_(), ""
        self.later.layout.display = None
        return f"Done. Masks: {len(self.result.names)}. Photographs with strokes: {len(hints)}."

    def pack(self) -> str:
        """Offer the masks and the cutouts as one file."""
        assert self.result
        with TemporaryDirectory() as place:
            self.result.save(Path(place, "masks"), cutouts=True)
            archive = shutil.make_archive(f"{place}/masks", "zip", place, "masks")
            data = b64encode(Path(archive).read_bytes()).decode()
        address = f"data:application/zip;base64,{data}"
        self.link.value = f'<a download="masks.zip" href="{address}"><u>Download masks.zip</u></a>'
        return "The zip is ready."
