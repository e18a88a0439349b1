"""Lime's own JSON Lines: an object a line, with `text` and some optional fields."""

import json
from collections.abc import Iterator
from pathlib import Path

from pydantic import BaseModel, ConfigDict, ValidationError

from lime_desktop.core.clock import parse_moment
from lime_desktop.core.errors import LimeError
from lime_desktop.library.intake import Item, normalise, storable


class _Line(BaseModel):
    model_config = ConfigDict(coerce_numbers_to_str=True)

    text: str
    id: str | None = None
    at: str | None = None
    speaker: str | None = None
    thread: str | None = None
    title: str | None = None


def read_lines(text: str, path: Path) -> Iterator[Item | LimeError]:
    """A bad line costs only itself."""
    # Not `splitlines`, which also breaks at characters that JSON allows inside a string.
    for number, line in enumerate(text.replace("\r\n", "\n").replace("\r", "\n").split("\n"), 1):
        if not line.strip():
            continue
        try:
            yield _item(line.lstrip("\ufeff"), path)
        except LimeError as error:
            yield LimeError("bad_line", number=number, reason=error)


def _item(line: str, path: Path) -> Item:
    try:
        found = json.loads(line)
    except (ValueError, RecursionError) as error:
        raise LimeError("not_json") from error
    if not isinstance(found, dict):
        raise LimeError("not_json")
    try:
        fields = _Line(**{k: storable(v) if isinstance(v, str) else v for k, v in found.items()})
    except ValidationError as error:
        raise LimeError("bad_field", field=error.errors()[0]["loc"][0]) from error
    at = parse_moment(fields.at) if fields.at else None
    title = fields.title or ""
    return normalise(
        Item(fields.text, title, at, storable(str(path)), fields.id, fields.speaker, fields.thread)
    )
