"""Where on the page a choice from the conversation goes."""

import re

from lime_desktop.drafts.tagged_replies import ChoiceKind, OfferedChoice
from lime_desktop.text.passages import Span, trimmed
from lime_desktop.text.replacements import Replacement

_TITLE = re.compile(r"\s*(?:# +|(?:Subject|Title|主题|标题) ?[:：] *)(.*)")
_PARAGRAPH = re.compile(r"^(?![#\s]).+(?:\n(?![#\s]).+)*", re.MULTILINE)


def placed(choice: OfferedChoice, page: str, selection: Span) -> Replacement:
    """A passage takes the place of the selection, or else follows the caret's paragraph."""
    title, text = _TITLE.match(page), choice.text
    if choice.kind is ChoiceKind.TITLE:
        offered = _TITLE.match(text)
        text = " ".join((offered[1] if offered else text).split())
        if title:
            return Replacement(title.start(1), title[1], text)
        return Replacement(0, "", f"# {text}\n\n")
    if choice.kind is ChoiceKind.OUTLINE and title and (own := _TITLE.match(text)):
        text = text[own.end() :].strip()
    start, end = trimmed(page, *selection)
    paragraphs = [found.span() for found in _PARAGRAPH.finditer(page, title.end() if title else 0)]
    if choice.kind is ChoiceKind.PASSAGE and start < end:
        return Replacement(start, page[start:end], text)
    if paragraphs and choice.kind in (ChoiceKind.OPENING, ChoiceKind.ENDING):
        start, end = paragraphs[0 if choice.kind is ChoiceKind.OPENING else -1]
        return Replacement(start, page[start:end], text)
    last = len(page.rstrip())
    if choice.kind is ChoiceKind.PASSAGE:
        last = next((stop for _, stop in paragraphs if stop >= selection[0]), last)
    return Replacement(last, "", f"\n\n{text}" if last else text)
