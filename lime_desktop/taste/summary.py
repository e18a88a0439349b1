"""The writer's taste in a line: what their rules are for, and what they are against."""

from collections.abc import Iterable, Sequence

from lime_desktop import bundled
from lime_desktop.taste.checks import Banned, Check, Length, Required, ShortSentences, With, Without
from lime_desktop.taste.counts import Counted
from lime_desktop.text.measure import Language
from lime_desktop.text.passages import as_title

_MOST_NAMED = 7


def summarise(rules: Iterable[tuple[str, Sequence[Check]]], language: Language) -> str:
    words = bundled.table("rules")["summary"]
    sides: dict[str, list[str]] = {"avoids": [], "likes": [], "also": []}
    for rule, checks in rules:
        is_simple = not any(isinstance(check, Counted) for check in checks)
        for side, name in [_named(check, language) for check in checks if is_simple] or [
            ("also", as_title(rule))
        ]:
            sides[side].append(name)
    said = []
    for side, names in sides.items():
        if distinct := list(dict.fromkeys(names)):
            listed = words["joint"][language].join(distinct[:_MOST_NAMED])
            said.append(
                words[side][language].format(things=listed + "…" * (len(distinct) > _MOST_NAMED))
            )
    return ("" if language == "zh" else " ").join(said)


def _named(check: Check, language: Language) -> tuple[str, str]:
    nouns = bundled.table("rules")["nouns"]
    if isinstance(check, Banned | Required):
        return "avoids" if isinstance(check, Banned) else "likes", f"“{check.phrase}”"
    if isinstance(check, With | Without):
        return "likes" if isinstance(check, With) else "avoids", nouns[check.feature][language]
    if isinstance(check, Length):
        return "likes", nouns["set_length" if check.low else "short_pieces"][language]
    return "likes", nouns[
        "short_sentences" if isinstance(check, ShortSentences) else "short_paragraphs"
    ][language]
