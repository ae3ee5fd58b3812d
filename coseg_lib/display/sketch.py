"""A canvas on which to draw hints."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

import ipywidgets as widgets
from ipycanvas import Canvas, hold_canvas

from coseg_lib.arrays import Image, fit
from coseg_lib.hints import GREEN, RED, WIDTH, Stroke, draw
from coseg_lib.io import Photo

SIDE = 500


class Sketch(widgets.VBox):
    """One photograph at a time, with a green and a red pen. Each photograph keeps its strokes."""

    def __init__(self) -> None:
        self.photos: Sequence[Photo] = []
        self.strokes: dict[int, list[Stroke]] = defaultdict(list)
        self.drawing = False
        self.choice = widgets.Dropdown(description="photograph")
        self.choice.observe(self.redraw, "value")
        self.pen = widgets.ToggleButtons(options=[("object", GREEN), ("background", RED)])
        undo = widgets.Button(description="Undo a stroke")
        undo.on_click(self.undo)
        self.canvas = Canvas(width=SIDE, height=SIDE, layout={"max_width": "100%"})
        self.canvas.on_mouse_down(self.press)
        self.canvas.on_mouse_move(self.drag)
        self.canvas.on_mouse_up(self.release)
        self.canvas.on_mouse_out(self.release)
        self.canvas.on_client_ready(self.redraw)
        tools = widgets.Box([self.choice, self.pen, undo], layout={"flex_flow": "row wrap"})
        super().__init__([tools, self.canvas])

    def start(self, photos: Sequence[Photo]) -> None:
        """Begin again, on other photographs."""
        self.choice.options = []
        self.photos = photos
        self.strokes.clear()
        self.choice.options = [(photo.name, index) for index, photo in enumerate(photos)]
        self.choice.value = 0

    def redraw(self, _: Any = None) -> None:
        if self.choice.value is None:
            return
        image = fit(self.photos[self.choice.value].image, SIDE)
        strokes = draw(self.strokes[self.choice.value], image.shape)
        self.canvas.height, self.canvas.width = image.shape[:2]
        self.canvas.layout.width = f"{image.shape[1]}px"
        self.canvas.put_image_data(image * ~strokes.any(axis=2, keepdims=True) + strokes)

    def press(self, x: float, y: float) -> None:
        self.strokes[self.choice.value].append((self.pen.value, [round(x), round(y)]))
        self.drawing = True
        self.drag(x, y)

    def drag(self, x: float, y: float) -> None:
        if self.drawing:
            colour, line = self.strokes[self.choice.value][-1]
            line += [round(x), round(y)]
            with hold_canvas():
                self.canvas.stroke_style, self.canvas.line_width = f"rgb{colour}", WIDTH
                self.canvas.line_cap = "round"
                self.canvas.stroke_line(*line[-4:])

    def release(self, *_: float) -> None:
        self.drawing = False

    def undo(self, _: Any = None) -> None:
        del self.strokes[self.choice.value][-1:]
        self.redraw()

    def hints(self) -> dict[str, Image]:
        """The strokes, at each photograph's own size."""
        drawn = [(self.photos[index], each) for index, each in self.strokes.items() if each]
        return {p.name: draw(each, p.shape, max(p.shape) / SIDE) for p, each in drawn}
