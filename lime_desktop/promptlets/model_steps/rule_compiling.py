"""Asks a model for the checks that rules come to. Each must pass the model's own examples."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from pydantic import BaseModel, Field

from lime_desktop.brief.personality_boundary import as_data
from lime_desktop.inference.cloud.ledger import Purpose, SentText
from lime_desktop.inference.request import Request
from lime_desktop.inference.routing import Model
from lime_desktop.promptlets import catalogue
from lime_desktop.promptlets.questions import ModelStep, Question, parse_json, prompt, valid
from lime_desktop.taste import phrase_patterns
from lime_desktop.taste.checks import Banned, Check
from lime_desktop.taste.counts import Counted, Place, countable
from lime_desktop.taste.layout import Layout
from lime_desktop.taste.plain_rules import read_plainly
from lime_desktop.taste.readings import Reader, RuleReading, bans, is_approximate, simplest
from lime_desktop.text.measure import language_of

_TOKENS_A_RULE, _LIKELY_A_RULE = 500, 130


class _Check(BaseModel):
    phrases: tuple[str, ...] = Field((), max_length=200)
    feature: str | None = None
    place: Place = Place.PIECE
    least: int = Field(0, ge=0)
    most: int | None = Field(0, ge=0)
    exceptions: tuple[str, ...] = Field((), max_length=200)
    when: tuple[str, ...] = Field((), max_length=200)
    match_case: bool = False
    instead: str | None = None
    breaching: str


class _Rule(BaseModel):
    number: int
    checks: list[Any] = []
    harmless: str | None = None
    is_whole: bool = False


class _Answer(BaseModel):
    rules: list[Any]


@dataclass(frozen=True)
class ShownRule:
    id: str
    text: str


def _question(rules: Sequence[ShownRule], _: Model) -> Question:
    words = prompt("rule_compiling", "en")
    lists = {"blanks": phrase_patterns.BLANKS, "features": countable(), "places": Place}
    task = words["task"].format(**{name: ", ".join(names) for name, names in lists.items()})
    shown = (
        SentText("user", words["rule"].format(number=number, text=as_data(rule.text)), (rule.id,))
        for number, rule in enumerate(rules, start=1)
    )
    request = Request((), _TOKENS_A_RULE * (len(rules) + 1))
    return Question(
        language_of(rules[0].text),
        [SentText("user", task), *shown],
        request,
        _LIKELY_A_RULE * len(rules),
    )


def _read(answer: str, rules: Sequence[ShownRule]) -> dict[ShownRule, RuleReading] | None:
    if (parsed := parse_json(_Answer, answer)) is None:
        return None
    answers = {one.number: one for one in valid(_Rule, parsed.rules)}
    return {
        rule: _reading(rule.text, answers.get(n, _Rule(number=n)))
        for n, rule in enumerate(rules, start=1)
    }


def _reading(rule: str, answer: _Rule) -> RuleReading:
    """Code's checks stay where they do as well on the examples, since only they can be repaired."""
    harmless, given = Layout(answer.harmless or ""), valid(_Check, answer.checks)
    trusted = [(one, some) for one in given if (some := _tested(one, harmless))]
    checks = tuple(dict.fromkeys(check for _, some in trusted for check in some))
    is_exact = len(trusted) == len(answer.checks) and not any(map(is_approximate, checks))
    plain = read_plainly(rule)
    is_sound = not (answer.harmless and _fires(plain.checks, harmless))
    catches_all = all(_fires(plain.checks, Layout(one.breaching)) for one, _ in trusted)
    if is_sound and catches_all and plain.is_whole:
        return RuleReading(plain.checks, True, Reader.MODEL)
    if is_sound and not checks:
        # If the model sees nothing to check, the words that code picked out were not meant.
        kept = (one for one in plain.checks if answer.checks or not isinstance(one, Banned))
        return RuleReading(tuple(kept), False, Reader.MODEL)
    swaps = {one.phrase: one.instead for one in plain.checks if isinstance(one, Banned)}
    checks = tuple(
        replace(one, instead=one.instead or swaps.get(one.phrase))
        if isinstance(one, Banned)
        else one
        for one in checks
    )
    return RuleReading(checks, bool(checks) and answer.is_whole and is_exact, Reader.MODEL)


def _tested(given: _Check, harmless: Layout) -> list[Check]:
    phrases = (*given.phrases, *given.exceptions, *given.when)
    counts_something = given.phrases or given.feature in countable()
    if not (counts_something and harmless.text and all(map(phrase_patterns.is_usable, phrases))):
        return []
    most = None if given.least and "most" not in given.model_fields_set else given.most
    feature = "" if given.phrases else str(given.feature)
    counted = Counted(
        given.phrases,
        feature,
        given.place,
        given.least,
        most,
        given.exceptions,
        given.when,
        given.match_case,
    )
    checks = [simplest(counted)]
    if given.instead and counted.is_a_word_list:
        # Only the first is swapped: the rest may be inflections, which the word would not fit.
        checks = bans(given.phrases[:1], given.exceptions, given.instead)
        checks += bans(given.phrases[1:], (*given.exceptions, given.instead))
    elif counted.is_a_word_list:
        checks = bans(given.phrases, given.exceptions)
    passes = _fires(checks, Layout(given.breaching)) and not _fires(checks, harmless)
    return checks if passes else []


def _fires(checks: Sequence[Check], text: Layout) -> bool:
    return any(check.breaches(text) for check in checks)


RULE_COMPILING = ModelStep(catalogue.PROHIBITIONS, _question, _read, purpose=Purpose.RULES)
