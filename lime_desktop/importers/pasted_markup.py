"""Rich text from the clipboard as Markdown. Only pictures that it holds itself come with it."""

import base64
import re
from collections.abc import Callable

from lime_desktop.importers.formats import footnotes
from lime_desktop.importers.formats.html import markdown_in, soup_of
from lime_desktop.text.markdown.inline_marks import Inline, marks_in

_EMBEDDED = re.compile(
    r"data:image/\w+;base64,((?:[\w+/]{4})*(?:[\w+/]{2}==|[\w+/]{3}=)?)", re.ASCII
)
_PLACE = re.compile("\ufffc(\\d+)\ufffc")
_HEADING = re.compile(r"^#{1,6} \S", re.MULTILINE)
_SAMPLE = 4000


def as_markdown(
    html: str, plain: str, last_footnote: int, keep: Callable[[bytes], str]
) -> tuple[str, int]:
    """The text, and how many pictures were left out.

    `keep` stores a picture and returns its address. Footnotes are numbered on from the last.
    """
    if _is_markdown(plain):
        return plain, 0
    page, pictures, left_out = soup_of(html.replace("\ufffc", "")), list[str](), 0
    for image in page.find_all("img"):
        if found := _EMBEDDED.fullmatch(str(image.get("src"))):
            words = re.sub(r"[\[\]\\\s]+", " ", str(image.get("alt") or "")).strip()
            image.replace_with(f"\ufffc{len(pictures)}\ufffc")
            pictures.append(f"![{words}]({keep(base64.b64decode(found[1]))})")
        else:
            left_out += "emoji" not in image.get_attribute_list("class")
    footnotes.gather(page)
    text = _PLACE.sub(lambda found: pictures[int(found[1])], markdown_in(page)).strip("\n")
    if text.replace("\\", "").split() == plain.split():  # It had no formatting.
        return plain, left_out
    text = re.sub(r"(?<!\\)\[\^(\d+)\]", lambda found: f"[^{int(found[1]) + last_footnote}]", text)
    before, _, after = plain.partition(plain.strip() or " ")
    return before.strip("\r\n") + text + after.strip("\r\n"), left_out


def _is_markdown(plain: str) -> bool:
    """Another editor's colouring of Markdown source is no formatting of the writer's."""
    kinds = {one.kind for one in marks_in(plain[:_SAMPLE])}
    return bool(kinds & {Inline.BOLD, Inline.LINK, Inline.PICTURE} or _HEADING.search(plain))
