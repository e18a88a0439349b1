"""The repairs that code is not sure of. They are offered as suggestions, and never made unasked."""

import re
from collections.abc import Iterable, Iterator

from lime_desktop.taste import words
from lime_desktop.taste.checks import Banned, Check, Without
from lime_desktop.taste.layout import Layout
from lime_desktop.text.measure import language_of
from lime_desktop.text.passages import Span
from lime_desktop.text.replacements import Replacement

# What takes the place of a mark, in English and in Chinese.
_MARKS = {
    "exclamations": (".", "。"),
    "dashes": (", ", "，"),
    "semicolons": (". ", "。"),
    "tildes": ("", "。"),
    "emoji": ("", ""),
    "particles": ("", ""),
}


def offered(
    text: str, rules: Iterable[tuple[str, Check]], within: Span
) -> Iterator[tuple[Replacement, str]]:
    """Each with its rule. A breach that takes rewriting, such as a long sentence, gets none."""
    layout = Layout(text)
    for rule, check in rules:
        for span in check.breaches(layout):
            if not (span and within[0] <= span[0] and span[1] <= within[1]):
                continue
            after = _plainest(check, layout[span], language_of(text) == "zh")
            if after is not None and not layout.quotations.touches(span):
                yield _fitted(text, span, after), rule


def _plainest(check: Check, breach: str, is_chinese: bool) -> str | None:
    if isinstance(check, Banned):
        return words.cased_like(breach, check.instead) if check.instead else ""
    if not isinstance(check, Without):
        return None
    if check.feature in _MARKS:
        asks = check.feature == "exclamations" and set(breach) & set("?？")
        return ("?", "？")[is_chinese] if asks else _MARKS[check.feature][is_chinese]
    if check.feature == "bold":
        return breach.strip("*_")
    short = words.contractions()
    others = {
        "american": words.american_to_british(),
        "british": words.british_to_american(),
        "full_forms": {long.lower(): one for long, one in short.items()},
        "contractions": {one.lower(): long for long, one in short.items()},
    }.get(check.feature, {})
    other = others.get(breach.lower().replace("’", "'"))
    return words.cased_like(breach, other) if other else None


def _fitted(text: str, span: Span, after: str) -> Replacement:
    """A cut or a new mark takes the spaces around it, and a new sentence gets its capital."""
    start, end = span
    if after[:1].isalnum():
        return Replacement(start, text[start:end], after)
    opens = text[start].isupper()
    if opens or after.endswith(" "):
        end += len(re.split(r"[^, ]", text[end : end + 3])[0])
    if not opens:
        start = len(text[:start].rstrip(" "))
    if (opens or after == ". ") and (word := re.match(r"[a-z]+", text[end : end + 40])):
        end, after = end + len(word[0]), after + word[0].capitalize()
    return Replacement(start, text[start:end], after)
