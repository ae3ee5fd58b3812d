"""Captioned figures and sliders that work alike in JupyterLab and on the static page."""

from collections.abc import Mapping
from html import escape

import ipywidgets
from IPython.display import HTML, Markdown, display

STYLE = (
    "<style>.cs-figure{margin:.5em 0;white-space:normal}"
    ".cs-parts{display:flex;flex-wrap:wrap;gap:8px;align-items:center}"
    ".cs-parts>img{flex:1 1 270px;min-width:0;max-width:min(100%,480px)}"
    ".cs-row{flex:1 1 100%;font:600 13px/1.6 sans-serif}"
    ".cs-row>div{display:grid;gap:3px;grid-template-columns:repeat(var(--n),minmax(0,260px))}"
    ".cs-row img{width:100%;display:block}.cs-row small{font:12px/1.4 sans-serif}"
    ".cs-caption{font:italic 14px/1.4 sans-serif;margin:.4em 0;text-align:left}"
    "@media(max-width:600px){.cs-row>div{grid-template-columns:repeat(3,1fr)}}</style>"
)


def _parts(html: str) -> str:
    return f'<div class="cs-parts">{html}</div>'


def show(*parts: str, caption: str) -> None:
    """Show pictures and charts side by side, above a caption that says what to look at."""
    text = f'<figcaption class="cs-caption">{escape(caption)}</figcaption>'
    display(HTML(f'{STYLE}<figure class="cs-figure">{_parts("".join(parts))}{text}</figure>'))


def say(markdown: str) -> None:
    """Show a sentence whose numbers were computed."""
    display(Markdown(markdown))


def slider(frames: Mapping[str, str], *, caption: str, start: int = 0) -> None:
    """Step through pictures, each under its title.

    They are drawn beforehand and switched in the browser, so this needs no kernel.
    """
    pages = [ipywidgets.HTML(f"<b>{escape(t)}</b>{_parts(html)}") for t, html in frames.items()]
    stack = ipywidgets.Stack(pages, selected_index=start)
    handle = ipywidgets.IntSlider(start, 0, len(pages) - 1, description="Drag:", readout=False)
    handle.layout.width = "min(95%, 480px)"
    ipywidgets.jslink((handle, "value"), (stack, "selected_index"))
    text = ipywidgets.HTML(f'{STYLE}<p class="cs-caption">{escape(caption)}</p>')
    display(ipywidgets.VBox([handle, stack, text]))
