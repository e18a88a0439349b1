"""Reading an image file, and making smaller copies that carry none of its metadata."""

import io
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from PIL import Image as Pillow
from PIL import ImageOps

from lime_desktop.core.errors import LimeError
from lime_desktop.importers.folders_and_zips import FileEntry
from lime_desktop.importers.intake import Item, normalise, storable
from lime_desktop.importers.results import Find, Finds, TextRole
from lime_desktop.memory.store.images import Image

_FORMATS = ("JPEG", "PNG", "WEBP", "GIF")
_MOST_MEGABYTES = 30
_MOST_MEGAPIXELS = 80
_THUMBNAIL_SIDE = 640
# Vision models scale anything larger down themselves.
_SENT_SIDE = 1280
_PAGE_SIDE = 2400


def read(entry: FileEntry) -> Finds:
    yield Find((_picture(entry.content(), entry.path),), TextRole.IMAGE)


def _picture(content: bytes, path: Path) -> Item:
    with _picture_errors(content, path):
        thumbnail = _as_jpeg(_upright(content, _THUMBNAIL_SIDE))
    name = path.stem.strip() or path.name
    return normalise(Item(name, name, origin=storable(str(path)), image=Image(content, thumbnail)))


def for_sending(original: bytes) -> bytes:
    return _as_jpeg(_upright(original, _SENT_SIDE))


def for_a_page(content: bytes, path: Path) -> bytes:
    """A photograph stays a JPEG, a GIF keeps its movement, and anything else becomes a PNG."""
    with _picture_errors(content, path):
        picture = _upright(content, _PAGE_SIDE)
        if content.startswith(b"GIF8"):
            return content
        if content.startswith(b"\xff\xd8"):
            return _as_jpeg(picture, quality=90)
        picture.info = {}
        picture.save(saved := io.BytesIO(), "PNG")
        return saved.getvalue()


@contextmanager
def _picture_errors(content: bytes, path: Path) -> Iterator[None]:
    too_large = LimeError(
        "image_too_large", path=path, megabytes=_MOST_MEGABYTES, megapixels=_MOST_MEGAPIXELS
    )
    if len(content) > _MOST_MEGABYTES << 20:
        raise too_large
    try:
        yield
    except Pillow.DecompressionBombError as error:
        raise too_large from error
    except (OSError, ValueError, SyntaxError, EOFError) as error:
        raise LimeError("image_damaged", path=path) from error


def _upright(content: bytes, side: int) -> Pillow.Image:
    with warnings.catch_warnings(action="ignore"):
        picture = Pillow.open(io.BytesIO(content), formats=_FORMATS)
        if picture.width * picture.height > _MOST_MEGAPIXELS * 10**6:
            raise Pillow.DecompressionBombError
        picture.thumbnail((side, side))
        return ImageOps.exif_transpose(picture).convert("RGBA")


def _as_jpeg(picture: Pillow.Image, quality: int = 85) -> bytes:
    """The pixels alone: where and when a photograph was taken stay behind."""
    bare = Pillow.new("RGB", picture.size, "white")
    bare.paste(picture, mask=picture)
    bare.save(saved := io.BytesIO(), "JPEG", quality=quality)
    return saved.getvalue()
