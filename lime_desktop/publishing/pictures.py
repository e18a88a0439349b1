"""A document's pictures. One that did not come from the vault is words, and is never opened."""

from collections.abc import Container, Iterator
from dataclasses import replace
from io import BytesIO
from itertools import groupby
from typing import TYPE_CHECKING

from lime_desktop.text.markdown.document import ADDRESS, Run, Runs, merged
from lime_desktop.text.markdown.picture_names import PICTURE_NAME

if TYPE_CHECKING:
    from PIL.Image import Image


def as_words(runs: Runs, shown: Container[str]) -> Runs:
    """Each picture but those `shown` becomes its description, with any address from outside."""
    if not any(run.picture for run in runs):
        return runs
    return merged(_words(r) if r.picture and r.picture not in shown else r for r in runs)


def apart(runs: Runs) -> Iterator[Run | Runs]:
    """Each picture, which has a line to itself, and the stretches of words between them."""
    if not any(run.picture for run in runs):
        yield runs
        return
    for is_picture, group in groupby(runs, lambda run: bool(run.picture)):
        stretch = list(group)
        if is_picture:
            yield from stretch
        elif any(run.text.strip() for run in stretch):
            stretch[0] = replace(stretch[0], text=stretch[0].text.lstrip(" \n"))
            stretch[-1] = replace(stretch[-1], text=stretch[-1].text.rstrip(" \n"))
            yield merged(stretch)


def opened(content: bytes) -> "Image":
    from PIL import Image

    return Image.open(BytesIO(content), formats=("PNG", "JPEG", "GIF"))


def fitted(content: bytes, width: float, height: float, scale: float) -> tuple[float, float]:
    """Its size at `scale` units to a pixel, or as much less as fits."""
    across, down = opened(content).size
    scale = min(scale, width / across, height / down)
    return across * scale, down * scale


def narrowed(content: bytes, width: int) -> bytes:
    """No wider than `width` pixels. A GIF is left alone, because it may move."""
    picture, saved = opened(content), BytesIO()
    if picture.width <= width or picture.format == "GIF":
        return content
    picture.thumbnail((width, picture.height))
    picture.save(saved, picture.format, quality=88)
    return saved.getvalue()


def _words(picture: Run) -> Run:
    address, words = picture.picture, replace(picture, picture="")
    if PICTURE_NAME.fullmatch(address) or address.startswith("data:"):
        return words
    if ADDRESS.fullmatch(address) and not picture.link:
        return replace(words, text=picture.text or address, link=address)
    return replace(words, text=f"{picture.text} ({address})" if picture.text else address)
