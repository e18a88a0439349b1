"""Putting quotation marks around the words that a rule names, where its author left them out."""

import re
from collections.abc import Iterator

from lime_desktop import bundled
from lime_desktop.brief.demands import demands_in
from lime_desktop.taste import words
from lime_desktop.text.cues import word_list, word_pattern

_QUOTED = re.compile(r"""["“「『]([^"”」』]{1,80})["”」』]|(?<!\w)['‘]([^'‘’]{1,80})['’](?!\w)""")
_BETWEEN = re.compile(r"(,? (?:and|or|nor) |, | ?/ ?|、|或者|或是|或|和|以及)")
_FORMS = "words/rule_forms"
_LONGEST = 6


def with_quotes(rule: str) -> str:
    """Each form's groups are lists of words, or with the name `line` a whole line."""
    text = _QUOTED.sub(lambda match: f"“{match[1] or match[2]}”", rule)
    for name in bundled.table(_FORMS)["mentions"]:
        # Words that have their marks already are hidden from the later forms.
        hidden = re.sub("“[^”]*”", lambda match: "\ue000" * len(match[0]), text)
        for match in reversed(list(word_pattern(_FORMS, "mentions", name).finditer(hidden))):
            for start, end, quoted in reversed(list(_quoted_groups(match))):
                text = text[:start] + quoted + text[end:]
    return text


def _quoted_groups(match: re.Match[str]) -> Iterator[tuple[int, int, str]]:
    if line := match.groupdict().get("line"):
        yield *match.span("line"), f"“{line.strip()}”"
        return
    groups = [(n, _BETWEEN.split(found)) for n, found in enumerate(match.groups(), 1) if found]
    if all(_is_a_phrase(item) for _, parts in groups for item in parts[::2]):
        for number, parts in groups:
            parts[::2] = [f"“{item.strip()}”" for item in parts[::2]]
            yield *match.span(number), "".join(parts)


def _is_a_phrase(item: str) -> bool:
    """ "Use prose, not lists" is not about the word "lists"."""
    names_a_sort = (
        demands_in(f"no {item}")
        or words.cues("craft").search(item)
        or word_list(_FORMS, "sorts").search(item)
    )
    is_short = len(item.split()) <= _LONGEST and (item.isascii() or len(item) <= 10)
    return bool(item.strip()) and is_short and not names_a_sort
