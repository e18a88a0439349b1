"""Gaps: the marked places in a draft where only the writer can supply the words."""

import re
from functools import cache

from lime_desktop.brief.task import wording
from lime_desktop.text.passages import Span
from lime_desktop.text.sections import DraftSection, sections_in
from lime_desktop.text.sensitive_details import Detail


def gaps_in(text: str) -> list[Span]:
    """Those that the frame asks for, an outline's plans, and the stand-ins for masked details."""
    return [match.span() for match in _gap().finditer(text)]


def unwritten_sections(text: str) -> list[DraftSection]:
    """Those with no text but a plan. A heading that only leads to subheadings is no such one."""
    sections = sections_in(text)
    levels = [*(one.level for one in sections[1:]), 0]
    return [
        one
        for one, next_level in zip(sections, levels, strict=False)
        if is_blank(body := text[slice(*one.body)]) and (body or next_level <= one.level)
    ]


def is_blank(text: str) -> bool:
    """Whether it holds nothing but gaps."""
    return text.lstrip()[:1] in "[【" and not _gap().sub("", text).strip()


@cache
def _gap() -> re.Pattern[str]:
    both = (wording("en"), wording("zh"))
    labels = "|".join(re.escape(words[label]) for words in both for label in ("gap", "plan"))
    masks = "|".join(re.escape(words[f"held_{detail}"]) for words in both for detail in Detail)
    marked = rf"[\[【](?:{labels}) ?[:：][^\]】\n]*[\]】]"
    return re.compile(f"{marked}|{masks}", re.IGNORECASE)
