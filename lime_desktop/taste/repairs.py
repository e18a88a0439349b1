"""Taking a phrase out of a sentence, or swapping it, so that the sentence still stands."""

import re

from lime_desktop.taste.features import Hit
from lime_desktop.taste.layout import Layout
from lime_desktop.text.passages import Span

_CARRIES_SENSE = re.compile(
    r"(?i)(?:\b(?:not|never)|n['’]t) <|[不没]是?<|\w ?<[^<>]+>(?:[.,;!?。，；！？吗么]|$)"
    r"|\b(?:an?|the) <just>|\b(?:the|this|that) <very>|<just> (?:as|then|now|about|because)\b"
)


def carries_sense(layout: Layout, span: Span) -> bool:
    """As a filler does in "not just cats", "a just war" and "it is just"."""
    before = layout.text[max(span[0] - 12, 0) : span[0]]
    around = f"{before}<{layout[span]}>{layout.text[span[1] : span[1] + 12]}"
    return bool(_CARRIES_SENSE.search(around))


def cut(layout: Layout, span: Span) -> Hit:
    """Take a phrase out, with the comma and the space that it leaves over."""
    text, (start, end) = layout.text, span
    before, after = text[:start], text[end:]
    is_first = layout.starts_sentence(start) or before.endswith(("，", "；"))
    if is_first:
        gap = re.match(
            r"[,，:：]? *" if re.match(r"[,，:： \w]", after) else r"[.!?。！？]* *", after
        )
        end += gap.end() if gap else 0
        capital = text[end : end + 1].upper() if layout[span][0].isupper() else text[end : end + 1]
        return Hit(span, capital, (start, min(end + 1, len(text))))
    if before.endswith(", ") and re.match("[,.!?]", after):
        return Hit(span, "", (start - 2, end + after.startswith(",")))
    if following := re.match(r",? (\w+)", after):
        return with_article(layout, span, (start, end + following.end()), following[1])
    return Hit(span, "", (len(before.rstrip(" ")), end))


def with_article(layout: Layout, span: Span, reach: Span, fix: str) -> Hit:
    article = re.search(r"\b([Aa])n? $", layout.text[max(reach[0] - 4, 0) : reach[0]])
    if article is None:
        return Hit(span, fix, reach)
    has_vowel = re.match(r"(?i)(?!uni|us[eu]|uti|eu|one)[aeiou]|hour|honest", fix)
    return Hit(
        span,
        f"{article[1]}{'n' if has_vowel else ''} {fix}",
        (reach[0] - len(article[0]), reach[1]),
    )
