"""Which instructions hold for a draft, and the checks that they come to."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from lime_desktop.app.lime import Lime
from lime_desktop.app.voice.profiles import SourceText
from lime_desktop.brief.pasted_text import instructions_in
from lime_desktop.brief.values import RULES, Role
from lime_desktop.core.vocabulary import Kind
from lime_desktop.memory.store import spaces
from lime_desktop.memory.store.sources import Source
from lime_desktop.memory.store.spaces import PERSONAL, Space
from lime_desktop.taste.checks import Banned, Check, Length
from lime_desktop.taste.rule_parser import checks_by_precedence, checks_of
from lime_desktop.vault.database import Db


@dataclass(frozen=True)
class BindingRule:
    """An instruction that code can check, in whole or in part."""

    text: str
    source: Source | None
    """None for one of the writer's requests."""
    checks: tuple[Check, ...]
    is_whole: bool = False
    """Whether a text that passes the checks has followed it."""


def rules_in(lime: Lime, db: Db, space: Space) -> tuple[SourceText, ...]:
    own = lime.profiles.of(db, space.id).rules
    return own if space.is_personal else own + lime.profiles.of(db, PERSONAL).rules


def instructions(
    lime: Lime, db: Db, space: Space, kind: Kind | None, muted: frozenset[str]
) -> Iterator[tuple[SourceText, Role]]:
    """The stated voice and the rules that are switched on for this kind of writing."""
    voice = lime.profiles.of(db, space.id).voice
    stated = [(voice, Role.VOICE if space.is_personal else Role.BRAND_VOICE)] if voice else []
    stated += [
        (rule, Role.RULE if rule.source.space_id == PERSONAL else Role.CONSTRAINT)
        for rule in rules_in(lime, db, space)
    ]
    for instruction, role in stated:
        source = instruction.source
        if not source.disabled and source.id not in muted and source.kind in (None, kind):
            yield instruction, role


def count(lime: Lime, db: Db, space_id: str, kind: Kind | None) -> int:
    found = instructions(lime, db, spaces.get(db, space_id), kind, spaces.muted(db, space_id))
    return sum(role in RULES for _, role in found)


def bound(
    lime: Lime,
    db: Db,
    space_id: str,
    kind: Kind | None,
    requests: Sequence[str],
    plain: bool,
    standing: Sequence[str] = (),
) -> tuple[BindingRule, ...]:
    """`requests` come newest first. `standing` instructions yield to the newest alone."""
    space = spaces.get(db, space_id)
    requests = [instructions_in(request) for request in dict.fromkeys(filter(None, requests))]
    latest = [*requests[:1], *standing]
    requests = list(dict.fromkeys(latest + requests))
    found = [] if plain else instructions(lime, db, space, kind, spaces.muted(db, space_id))
    rules = [rule for rule, _ in sorted(found, key=lambda pair: pair[1].precedence)]
    stated = [(text, checks_of(text)) for text in requests]
    standing_checks = checks_by_precedence([*stated, *((r.text, r.reading.checks) for r in rules)])
    held = [
        BindingRule(text, None, tuple(c for c in checks if _binds_as_a_request(c, text in latest)))
        for text, checks in zip(requests, standing_checks, strict=False)
    ]
    held += [
        BindingRule(rule.text, rule.source, checks, rule.reading.is_whole)
        for rule, checks in zip(rules, standing_checks[len(requests) :], strict=True)
    ]
    return tuple(rule for rule in held if rule.checks)


def _binds_as_a_request(check: Check, is_latest: bool) -> bool:
    if isinstance(check, Banned):
        return check.instead is None  # "Change Tuesday to Friday" is one edit, not a rule.
    return is_latest or not isinstance(check, Length)  # "Add a paragraph" outdates a length.
