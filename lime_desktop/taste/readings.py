"""A rule's reading: the checks that it comes to, and how that is stored."""

import json
from dataclasses import asdict, dataclass
from enum import StrEnum
from typing import Any, get_args

from lime_desktop.taste.checks import Check
from lime_desktop.taste.counts import Place

_TYPES = {kind.__name__: kind for kind in get_args(Check)}


class Reader(StrEnum):
    CODE = "code"
    MODEL = "model"
    WRITER = "writer"


@dataclass(frozen=True)
class RuleReading:
    checks: tuple[Check, ...] = ()
    is_whole: bool = False
    """Whether a text that passes the checks has followed the rule. If not, it takes an editor."""
    by: Reader = Reader.CODE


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
