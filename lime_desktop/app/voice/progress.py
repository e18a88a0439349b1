"""The weekly figures on how drafts were edited and kept, and the blind test."""

from dataclasses import dataclass, replace
from datetime import date, timedelta
from statistics import fmean
from threading import Event

from lime_desktop.app.drafts import generation
from lime_desktop.app.drafts.open_draft import OpenDraft
from lime_desktop.app.drafts.preparation import Prepared, prepare
from lime_desktop.app.drafts.request import Ask
from lime_desktop.app.lime import Lime
from lime_desktop.app.models import cloud_requests
from lime_desktop.core.errors import Cancelled, LimeError
from lime_desktop.core.vocabulary import Mode
from lime_desktop.drafts import outcomes
from lime_desktop.drafts import store as draft_store
from lime_desktop.drafts.outcomes import DraftResult
from lime_desktop.inference.request import Ending

_WEEKS = 12


@dataclass(frozen=True)
class Week:
    monday: date
    drafts: int
    changed: float | None
    """The mean share of words changed, in those that the writer edited or took."""
    kept: int
    checked: int
    broke: int


@dataclass(frozen=True)
class Tally:
    voice: int
    plain: int
    neither: int


@dataclass(frozen=True)
class BlindTest:
    texts: tuple[str, str]
    voiced: int
    """Which of the two was written with the writer's voice."""


def weeks(lime: Lime, space_id: str) -> list[Week]:
    """Returns up to twelve weeks, from the first with a draft to this one."""
    with lime.vault.read() as db:
        results = outcomes.results(db, space_id)
    now = _monday(lime.clock().date())
    mondays = (now - timedelta(weeks=back) for back in reversed(range(_WEEKS)))
    found = [
        _week(monday, [f for f in results if _monday(f.at.date()) == monday]) for monday in mondays
    ]
    return found[next((place for place, week in enumerate(found) if week.drafts), _WEEKS) :]


def tally(lime: Lime, space_id: str) -> Tally:
    with lime.vault.read() as db:
        chosen = outcomes.trials(db, space_id)
    return Tally(chosen.count(True), chosen.count(False), chosen.count(None))


def prepare_blind_test(lime: Lime, draft: OpenDraft, request: str) -> Prepared:
    """Prepares the request with the writer's voice. The plain one sends a part of it."""
    mode = Mode.MINIMAL if lime.preferences.current.minimal else Mode.ECONOMY
    prepared = prepare(lime, draft, Ask(request, mode=mode))
    if not any(
        influence.sources and influence.verdict.is_sent for influence in prepared.brief.influences
    ):
        raise LimeError("no_voice_yet")
    return prepared


def run_blind_test(lime: Lime, draft: OpenDraft, approved: Prepared, cancel: Event) -> BlindTest:
    """Writes both texts with one model. Neither is kept as a draft or learned from."""
    other = OpenDraft.new(lime, draft.draft.space_id)
    other.draft = replace(other.draft, private=draft.draft.private)
    try:
        voiced = generation.write(lime, draft, approved.ask, cancel=cancel, approved=approved)
        route, first = voiced.prepared.route, voiced.prepared.cloud_request
        ask = replace(approved.ask, plain=True, kind=voiced.prepared.brief.kind)
        second = prepare(lime, other, ask, setback=route.passed_over)
        if second.route.provider != route.provider:
            raise LimeError("changed_meanwhile")
        if first and first.once and second.cloud_request:
            second = replace(second, cloud_request=cloud_requests.allow_once(second.cloud_request))
        plain = generation.write(lime, other, ask, cancel=cancel, approved=second)
    finally:
        with lime.vault.write() as db:
            for made in (draft, other):
                draft_store.delete(db, made.draft.id)
    for outcome in (voiced, plain):
        if outcome.ending is Ending.STOPPED:
            raise Cancelled
        if outcome.error:
            raise outcome.error
    place = lime.random.randrange(2)
    return BlindTest(
        (plain.answer, voiced.answer) if place else (voiced.answer, plain.answer), place
    )


def record_choice(lime: Lime, space_id: str, test: BlindTest, chosen: int | None) -> Tally:
    with lime.vault.write() as db:
        outcomes.add_trial(
            db, space_id, lime.clock(), None if chosen is None else chosen == test.voiced
        )
    return tally(lime, space_id)


def _monday(day: date) -> date:
    return day - timedelta(days=day.weekday())


def _week(monday: date, results: list[DraftResult]) -> Week:
    changes = [result.changed for result in results if result.changed is not None]
    return Week(
        monday,
        len(results),
        fmean(changes) if changes else None,
        sum(result.kept for result in results),
        sum(result.checked for result in results),
        sum(result.broke for result in results),
    )
