"""A rule's reading: the checks that it comes to, and how that is stored."""

import json
from collections.abc import Iterable
from dataclasses import asdict, dataclass
from enum import StrEnum
from typing import Any, get_args

from lime_desktop.taste import features, phrase_patterns
from lime_desktop.taste.checks import Banned, Check, Required, ShortSentences, Without
from lime_desktop.taste.counts import Counted, Place

_FOUND_BY_CUES = (
    *("hedges", "closing_moral", "contrasts", "triplets", "american", "british", "title_case"),
    *("sentence_case", "oxford_commas", "missing_oxford_commas", "small_figures"),
)
_TYPES = {kind.__name__: kind for kind in get_args(Check)}


class Reader(StrEnum):
    CODE = "code"
    LOCAL = "local"
    MODEL = "model"
    WRITER = "writer"


@dataclass(frozen=True)
class RuleReading:
    checks: tuple[Check, ...] = ()
    is_whole: bool = False
    """Whether a text that passes the checks has followed the rule. If not, it takes an editor."""
    by: Reader = Reader.CODE

    @property
    def is_settled(self) -> bool:
        """Whether a capable model or the writer has read the rule."""
        return self.by in (Reader.MODEL, Reader.WRITER)


def is_approximate(check: Check) -> bool:
    """Whether a text can have what it looks for in a form that it misses."""
    if isinstance(check, ShortSentences) or (
        isinstance(check, Required) and check.place != "anywhere"
    ):
        return True  # One holds in a single language, and the other lets a name follow a sign-off.
    is_loose = isinstance(check, Counted) and any("…" in phrase for phrase in check.phrases)
    return is_loose or (isinstance(check, Without | Counted) and check.feature in _FOUND_BY_CUES)


def simplest(counted: Counted) -> Check:
    """The narrower sorts of check can be repaired, and can be overruled by a request."""
    is_a_mark = counted.feature in features.known()
    if is_a_mark and counted == Counted(feature=counted.feature, most=counted.most or 0):
        return Without(counted.feature, counted.most or 0)
    return counted


def bans(
    phrases: Iterable[str], exceptions: tuple[str, ...], instead: str | None = None
) -> list[Check]:
    return [
        Banned(phrase, instead, exceptions)
        if phrase_patterns.is_plain(phrase) and not phrase_patterns.is_markup(phrase)
        else Counted((phrase,), exceptions=exceptions)
        for phrase in phrases
    ]


def phrases_in(check: Check) -> tuple[str, ...]:
    if isinstance(check, Counted):
        return (*check.phrases, *check.exceptions, *check.when)
    return (check.phrase, *check.exceptions) if isinstance(check, Banned) else ()


def as_json(checks: tuple[Check, ...]) -> str:
    stored = [{"type": type(check).__name__, **asdict(check)} for check in checks]
    return json.dumps(stored, ensure_ascii=False)


def from_json(stored: str) -> tuple[Check, ...]:
    return tuple(map(_check, json.loads(stored)))


def _check(fields: dict[str, Any]) -> Check:
    kind = _TYPES[fields.pop("type")]
    values = {name: tuple(v) if isinstance(v, list) else v for name, v in fields.items()}
    check: Check = kind(**values | ({"place": Place(fields["place"])} if "least" in fields else {}))
    return check
