"""What Lime looks for under each rule: having a model work it out, and the writer's corrections."""

from collections.abc import Sequence
from threading import Event
from typing import TYPE_CHECKING, Literal

from lime_desktop import bundled
from lime_desktop.app.lime import Lime
from lime_desktop.app.models import helper_calls, routes
from lime_desktop.app.models.what_may_leave import Clearance
from lime_desktop.app.voice import voice
from lime_desktop.brief.values import Role
from lime_desktop.core.errors import LimeError
from lime_desktop.drafts import reading_store
from lime_desktop.inference.cloud.provider_store import CloudModel
from lime_desktop.memory.store import sources
from lime_desktop.memory.store.sources import Source
from lime_desktop.promptlets.calls import RouteSubject
from lime_desktop.promptlets.declarations import Trigger
from lime_desktop.promptlets.runner import PreparedCall
from lime_desktop.taste import phrase_patterns
from lime_desktop.taste.checks import Check
from lime_desktop.taste.counts import Counted
from lime_desktop.taste.readings import Reader, RuleReading, bans, phrases_in
from lime_desktop.text.measure import Language

if TYPE_CHECKING:
    from lime_desktop.promptlets.model_steps.rule_compiling import ShownRule

CompilingCall = PreparedCall[Sequence["ShownRule"], dict["ShownRule", RuleReading]]
Checker = Literal["code", "editor"]

_AT_ONCE = 25


def checked_by(reading: RuleReading, has_editor: bool) -> Checker | None:
    return "code" if reading.checks else "editor" if has_editor else None


def has_editor(lime: Lime, space_id: str) -> bool:
    """Whether a read would go to a capable model. The local one cannot judge a rule."""
    mode = lime.preferences.current.drafting_mode
    route = routes.route(lime, routes.drafting_demand(mode), mode, RouteSubject(space_id))
    return isinstance(route.model, CloudModel) and not route.is_barred


def prepare(
    lime: Lime, space_id: str, provider: str | None = None, trigger: Trigger = Trigger.ASKED
) -> CompilingCall:
    """For the rules that neither a model nor the writer has read, and that may be sent."""
    from lime_desktop.promptlets.model_steps.rule_compiling import RULE_COMPILING, ShownRule

    runner, subject = helper_calls.runner(lime, trigger), RouteSubject(space_id, provider=provider)
    route = runner.route(RULE_COMPILING, subject)
    with lime.vault.read() as db:
        cleared = Clearance(lime, db, space_id, route.leaves)
        unread = [
            ShownRule(rule.source.id, rule.text)
            for rule in lime.profiles.of(db, space_id).rules
            if not (
                rule.reading.is_settled or cleared.text_bar(rule.text, [rule.source], Role.RULE)
            )
        ]
    if not unread:
        raise LimeError("no_rules_to_read")
    return runner.prepare(RULE_COMPILING, unread[:_AT_ONCE], subject, route)


def compile_rules(
    lime: Lime, call: CompilingCall, cancel: Event, trigger: Trigger = Trigger.ASKED
) -> int:
    """Returns how many of the rules now have a check."""
    readings = helper_calls.runner(lime, trigger).run(call, cancel)
    _store(lime, {(rule.id, rule.text): reading for rule, reading in readings.items()})
    return sum(bool(reading.checks) for reading in readings.values())


def read_locally(lime: Lime, space_id: str, cancel: Event) -> bool:
    """Has the local model suggest words for rules that code cannot read, if it is good at that."""
    from lime_desktop.app.models import small_tasks

    with lime.vault.read() as db:
        rules = lime.profiles.of(db, space_id).rules
    found = {}
    for rule in (one for one in rules if not (one.stored_reading or one.reading.checks)):
        if (words := small_tasks.rule_words(lime, space_id, rule.text, cancel)) is not None:
            checks = bans(filter(phrase_patterns.is_usable, words), ())
            found[rule.source.id, rule.text] = RuleReading(tuple(checks), False, Reader.LOCAL)
    _store(lime, found)
    return bool(found)


def correct(lime: Lime, rule_id: str, checks: Sequence[Check], is_whole: bool) -> None:
    require_usable(checks)
    with lime.vault.write() as db:
        sources.get(db, rule_id)
        reading = RuleReading(
            tuple(dict.fromkeys(checks)), is_whole and bool(checks), Reader.WRITER
        )
        reading_store.put(db, rule_id, reading)


def require_usable(checks: Sequence[Check]) -> None:
    for phrase in (phrase for check in checks for phrase in phrases_in(check)):
        if not phrase_patterns.is_usable(phrase):
            raise LimeError("phrase_unusable", phrase=phrase[:60])


def read_afresh(lime: Lime, rule_id: str) -> None:
    with lime.vault.write() as db:
        reading_store.remove(db, rule_id)


def add_advertising_rule(lime: Lime, space_id: str, language: Language) -> Source:
    table = bundled.table("words/advertising")
    rule = voice.add_rule(lime, space_id, table["rule"][language])
    spared = tuple(phrase for some in table["exceptions"].values() for phrase in some)
    correct(lime, rule.id, [Counted(tuple(table["phrases"]), exceptions=spared)], is_whole=False)
    return rule


def _store(lime: Lime, readings: dict[tuple[str, str], RuleReading]) -> None:
    """By the rule's id and wording. It may have been reworded or corrected meanwhile."""
    for (rule_id, text), reading in readings.items():
        with lime.vault.write() as db:
            is_unchanged = sources.find(db, rule_id) and sources.text_of(db, rule_id) == text
            if is_unchanged and not (reading_store.of(db, rule_id) or RuleReading()).is_settled:
                reading_store.put(db, rule_id, reading)
