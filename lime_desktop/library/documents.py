"""A text or Markdown file as one item, with its title and date."""

import re
from pathlib import Path

from lime_desktop.core.clock import parse_moment
from lime_desktop.core.errors import LimeError
from lime_desktop.library.intake import Item, normalise, storable

_FRONT_MATTER = re.compile(r"---[ \t]*\n(.{0,8000}?)\n(?:---|\.\.\.)[ \t]*(?:\n|$)", re.DOTALL)
_WEB_PAGE = re.compile(r"\s*<(?:!doctype html|html|\?xml)", re.IGNORECASE)


def read_document(text: str, path: Path) -> Item:
    if _WEB_PAGE.match(text):
        raise LimeError("format_unsupported", path=path, format="HTML / XML")
    fields, body = _split_front_matter(normalise(Item(text)).text)
    has_heading = re.match(r"\s*#{1,6}\s", body)
    title = fields.get("title") or ("" if has_heading else path.stem)
    try:
        at = parse_moment(fields["date"]) if fields.get("date") else None
    except LimeError:
        at = None  # Templates leave placeholders here; the writing matters more than its date.
    return normalise(Item(body, title, at, storable(str(path))))


def _split_front_matter(text: str) -> tuple[dict[str, str], str]:
    match = _FRONT_MATTER.match(text)
    if not match:
        return {}, text
    import yaml

    try:
        # The base loader builds only strings, lists and dicts: "title: No" stays a word.
        fields = yaml.load(match[1], yaml.BaseLoader)
    except (yaml.YAMLError, RecursionError):
        fields = None
    if not isinstance(fields, dict):  # Writing between two horizontal rules.
        return {}, text
    simple = {key.lower(): value for key, value in fields.items() if isinstance(value, str)}
    return simple, text[match.end() :]
