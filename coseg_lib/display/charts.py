"""Small charts, each returned as an HTML image with alternative text."""

from base64 import b64encode
from collections.abc import Mapping, Sequence
from html import escape
from io import BytesIO
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.figure import Figure

from coseg_lib.arrays import BoolArray, FloatArray, IntArray, unit

COLOURS = ("#0072B2", "#E69F00", "#009E73", "#CC79A7", "#555555")  # Okabe and Ito's
MARKERS = "os^Dv"


def _axes(xlabel: str = "", ylabel: str = "", height: float = 3.0, width: float = 4.6) -> Axes:
    axes = Figure((width, height), layout="constrained").subplots()
    axes.set(xlabel=xlabel, ylabel=ylabel)
    axes.spines[["top", "right"]].set_visible(False)
    return axes


def _tag(axes: Axes, alt: str) -> str:
    stream = BytesIO()
    assert isinstance(axes.figure, Figure)
    axes.figure.savefig(stream, format="png", dpi=120)
    data = b64encode(stream.getvalue()).decode()
    return f'<img alt="{escape(alt)}" src="data:image/png;base64,{data}">'


def lines(
    x: Any, series: Mapping[str, Any], xlabel: str, ylabel: str, *, at: Any = None, **settings: Any
) -> str:
    """Curves over `x`, with an upright line `at` one value. The settings are Matplotlib's."""
    axes = _axes(xlabel, ylabel)
    for (name, y), colour, marker in zip(series.items(), COLOURS, MARKERS, strict=False):
        axes.plot(x, y, color=colour, marker=marker, markevery=1 + len(x) // 25, ms=4, label=name)
    if at is not None:
        axes.axvline(at, color="grey", linestyle=":")
    if np.asarray(x).dtype.kind == "i":
        axes.locator_params("x", integer=True)
    axes.set(**settings)
    if len(series) > 1:
        axes.legend(frameon=False)
    return _tag(axes, f"{ylabel} against {xlabel}, for {', '.join(series)}")


def bars(values: Mapping[str, float], xlabel: str, form: str = "%.2f", **settings: Any) -> str:
    """Horizontal bars, each with its value."""
    axes = _axes(xlabel, height=0.9 + 0.32 * len(values))
    axes.bar_label(
        axes.barh(list(values), list(values.values()), color=COLOURS[0]), fmt=form, padding=3
    )
    axes.margins(x=0.15)
    axes.set(**settings)
    axes.invert_yaxis()
    return _tag(axes, f"{xlabel}: " + "; ".join(f"{k} {form % v}" for k, v in values.items()))


def dots(frame: pd.DataFrame, xlabel: str, **settings: Any) -> str:
    """One line for each row of a table, with a marker for each column."""
    axes = _axes(xlabel, height=1.2 + 0.19 * len(frame), width=6)
    for (name, column), colour, marker in zip(frame.items(), COLOURS, MARKERS, strict=False):
        axes.plot(column.to_numpy(), frame.index, marker, color=colour, ms=5, label=name)
    axes.grid(color="0.92")
    axes.set(ylim=(len(frame) - 0.4, -0.6), **settings)
    axes.legend(loc="lower right", bbox_to_anchor=(1, 1), ncols=4, frameon=False)
    return _tag(axes, f"{xlabel} of {', '.join(frame.columns)}, row by row")


def matrix(values: FloatArray, xlabel: str, ylabel: str, *, first: int = 0) -> str:
    """A matrix in shades of blue, numbered from `first`. A small one shows its entries."""
    axes, (rows, columns) = _axes(xlabel, ylabel), values.shape
    extent = first - 0.5, first + columns - 0.5, first + rows - 0.5, first - 0.5
    axes.imshow(values, cmap="Blues", vmin=0, extent=extent)
    if rows <= 8:
        axes.set(xticks=first + np.arange(columns), yticks=first + np.arange(rows))
        for (i, j), value in np.ndenumerate(values):
            colour = "white" if value > values.max() / 2 else "black"
            axes.text(first + j, first + i, f"{value:.2g}", color=colour, ha="center", va="center")
    return _tag(axes, f"A matrix with a row for each {ylabel} and a column for each {xlabel}")


def scatter(
    points: FloatArray,
    labels: IntArray,
    names: Sequence[str],
    *,
    rays: FloatArray | None = None,
    ringed: BoolArray | None = None,
    axis_names: tuple[str, str] = ("count of word 1", "count of word 2"),
) -> str:
    """Points by their label, with dashed rays from the origin, and rings around some."""
    axes = _axes(*axis_names, height=3.6)
    for k, name in enumerate(names):
        axes.plot(*points[labels == k].T, MARKERS[k], color=COLOURS[k], ms=5, label=name)
    for k, ray in enumerate(() if rays is None else unit(rays) * points.max()):
        axes.plot([0, ray[0]], [0, ray[1]], "--", color=COLOURS[k])
    if ringed is not None:
        axes.plot(*points[ringed].T, "ko", ms=10, fillstyle="none", label="has a label")
    axes.set_aspect("equal")
    axes.legend(frameon=False, loc="upper left", bbox_to_anchor=(1, 1), handletextpad=0)
    return _tag(axes, f"Points in the plane, marked as {', '.join(names)}")


def network(places: FloatArray, weights: FloatArray, values: FloatArray, queries: BoolArray) -> str:
    """A graph whose edges are as thick as their weights. Queries are squares."""
    axes, symmetric = _axes(height=2.4), (weights + weights.T) / 2
    pairs = np.argwhere(np.triu(symmetric) > 1e-9)
    widths = 0.3 + 4 * symmetric[tuple(pairs.T)]
    axes.add_collection(
        LineCollection(list(places[pairs]), linewidths=widths, color="0.6", zorder=0)
    )
    for i, (place, value) in enumerate(zip(places, values, strict=True)):
        shape, ink = "s" if queries[i] else "o", "black" if value > 0.6 else "white"
        axes.scatter(
            place[0], place[1], 800, [value], marker=shape, vmin=0, vmax=1, edgecolors="black"
        )
        axes.text(place[0], place[1], f"{value:.2f}", color=ink, ha="center", va="center", size=9)
        axes.annotate(str(i), place, (-20, 15), textcoords="offset points")
    axes.margins(0.12, 0.25)
    axes.axis("off")
    return _tag(axes, "A graph whose nodes score " + ", ".join(f"{value:.2f}" for value in values))
