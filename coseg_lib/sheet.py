"""Contact sheets: masks drawn over their photographs, as HTML that needs no other file."""

from base64 import b64encode
from collections.abc import Iterable, Mapping
from html import escape
from io import BytesIO

import cv2
import numpy as np
import PIL.Image

from coseg_lib.arrays import BoolArray, Image, fit, resize

OUTLINE = (255, 214, 10)
SIGNATURE = '<meta name="generator" content="coseg">'
STYLE = (
    "<style>.coseg{display:grid;gap:8px;grid-template-columns:repeat(auto-fill,minmax(160px,1fr))}"
    ".coseg figure{margin:0;font:12px/1.3 sans-serif;overflow-wrap:anywhere}"
    ".coseg img{width:100%;aspect-ratio:4/3;object-fit:contain}"
    ".coseg b{background:#fdc;color:#600;padding:0 4px}</style>"
)


def overlay(image: Image, mask: BoolArray) -> Image:
    """The image with its background dimmed and its object outlined."""
    inside = resize(mask.astype(np.uint8) * 255, image.shape) > 127
    dimmed = cv2.cvtColor(image, cv2.COLOR_RGB2GRAY)[..., None] // 4 + image // 8 + 20
    drawn = np.where(inside[..., None], image, dimmed)
    drawn[(cv2.dilate(inside.astype(np.uint8), np.ones((3, 3), np.uint8)) > 0) & ~inside] = OUTLINE
    return drawn


def jpeg(image: Image) -> bytes:
    """An image as the bytes of a JPEG file."""
    stream = BytesIO()
    PIL.Image.fromarray(image).save(stream, "JPEG", quality=85)
    return stream.getvalue()


def text(name: str) -> str:
    """A user's text as HTML that shows just that text, even if it is not valid Unicode."""
    return escape(name.encode(errors="replace").decode()).replace("$", "<span>$</span>")


def figures(names: Iterable[str], images: Iterable[Image], masks: Iterable[BoolArray]) -> str:
    """A grid of captioned overlays, in which an empty mask is marked."""
    cells = []
    for name, image, mask in zip(names, images, masks, strict=True):
        data = b64encode(jpeg(overlay(fit(image, 280), mask))).decode()
        mark = "" if mask.any() else " <b>nothing found</b>"
        cells.append(
            f'<figure><img alt="A photograph with its object outlined" '
            f'src="data:image/jpeg;base64,{data}"><figcaption>{text(name)}{mark}</figcaption>'
            "</figure>"
        )
    ignore = "tex2jax_ignore mathjax_ignore"
    return f'{STYLE}<div class="coseg {ignore}">{"".join(cells)}</div>'


def page(sections: Mapping[str, str]) -> str:
    """A whole page, with a heading above each piece of HTML."""
    body = "".join(f"<h2>{text(title)}</h2>{html}" for title, html in sections.items())
    return (
        f'<!doctype html><html lang="en"><meta charset="utf-8">{SIGNATURE}'
        '<meta name="viewport" content="width=device-width"><meta name="color-scheme" '
        'content="light dark"><title>Masks</title><body style="font-family:sans-serif">'
        f"{body}</body></html>"
    )
