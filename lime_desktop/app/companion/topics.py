"""Topics that the companion may raise. Each is cleared as if it were to leave the computer."""

from collections.abc import Container, Iterator, Mapping
from dataclasses import dataclass, field
from datetime import date, timedelta
from itertools import islice

from lime_desktop import bundled
from lime_desktop.app.lime import Lime
from lime_desktop.app.models.what_may_leave import Clearance
from lime_desktop.brief import personality_boundary
from lime_desktop.companion import store as companion_store
from lime_desktop.companion import view_of_writer
from lime_desktop.core.errors import LimeError
from lime_desktop.core.vocabulary import Authorship
from lime_desktop.drafts import store as draft_store
from lime_desktop.drafts import version_store
from lime_desktop.memory.search import tuning
from lime_desktop.memory.search.queries import EVERYTHING, Hit
from lime_desktop.memory.store import cells, facts, sources
from lime_desktop.memory.store.sources import Form, Source
from lime_desktop.memory.store.spaces import PERSONAL
from lime_desktop.memory.upkeep import associations, retention
from lime_desktop.memory.upkeep.retention import Tier
from lime_desktop.memory.upkeep.sentiment import feeling_of
from lime_desktop.text.measure import Language
from lime_desktop.text.sensitive_details import find_details
from lime_desktop.vault.database import Db

_ANNIVERSARIES = (7, 30, 100, 365, 730, 1095)
_ANNIVERSARY_GRACE_DAYS = 3
_OLD = timedelta(180)
_LOOKED_AT, _LISTED = 60, 2000
_MOST_CHARACTERS = 20_000
_MOST_OF_EACH_SORT = 2
# Nobody wants their worst day brought up in passing.
_SADDEST = -0.3


@dataclass(frozen=True)
class Topic:
    reason: str
    """The subject of its lines."""
    key: str
    """Ids only. A topic is brought up once."""
    facts: Mapping[str, object] = field(default_factory=dict)

    def in_brief(self, language: Language) -> str:
        return str(bundled.table("companion/souls")["topics"][self.reason][language]).format(
            **self.facts
        )


def open_topics(lime: Lime, db: Db, space_id: str) -> list[Topic]:
    """The most timely first. There are none outside the Personal space."""
    soul, today = companion_store.load(db).soul, lime.clock().date()
    raised = companion_store.spoken(db)
    if soul is None or space_id != PERSONAL:
        return []
    days = view_of_writer.days_together(soul, today)
    anniversaries = (
        Topic("anniversary", f"{soul.hatched} {mark}", {"days": days})
        for mark in _ANNIVERSARIES
        if 0 <= days - mark < _ANNIVERSARY_GRACE_DAYS
    )
    cleared = Clearance(lime, db, PERSONAL, leaves=True)
    sorts = (
        anniversaries,
        _unresolved(db, cleared),
        _associated(lime, db, cleared, today, raised),
        _old(lime, db, cleared, today, raised),
    )
    return [
        t
        for sort in sorts
        for t in islice((t for t in sort if t.key not in raised), _MOST_OF_EACH_SORT)
    ]


def _unresolved(db: Db, cleared: Clearance) -> Iterator[Topic]:
    for moment in companion_store.moments(db, _LOOKED_AT):
        try:
            draft = draft_store.get(db, moment.draft_id)
        except LimeError:
            continue  # It was deleted, or never had any text.
        for last in () if moment.resolved else version_store.of(db, draft.id, 1):
            whole = f"{draft.title}\n{draft.goal}\n{last.content.text}"
            is_open = not last.complete and not cleared.edit_bar(whole, draft.id)
            if is_open and _is_light(draft.title, whole):
                yield Topic("unresolved", draft.id, {"title": draft.title})


def _associated(
    lime: Lime, db: Db, cleared: Clearance, today: date, raised: Container[str]
) -> Iterator[Topic]:
    for pair in associations.newest(db, PERSONAL, _LOOKED_AT):
        hits = lime.lattice.fetch(db, PERSONAL, pair, EVERYTHING)
        key, titles = " ".join(sorted(h.source.id for h in hits)), [h.source.title for h in hits]
        is_open = key not in raised and len(set(titles)) == 2
        if is_open and all(_may_raise(db, cleared, hit, today) for hit in hits):
            yield Topic("association", key, {"title": titles[0], "other": titles[1]})


def _old(
    lime: Lime, db: Db, cleared: Clearance, today: date, raised: Container[str]
) -> Iterator[Topic]:
    listed = sources.dated_before(db, PERSONAL, lime.clock() - _OLD, _LISTED)
    for source in islice(
        (s for s in listed if s.id not in raised and _is_own(s) and not cleared.item_bar(s)),
        _LOOKED_AT,
    ):
        hits = lime.lattice.fetch(db, PERSONAL, cells.of_source(db, source.id)[:1], EVERYTHING)
        if hits and _may_raise(db, cleared, hits[0], today):
            months = (today.year - source.at.year) * 12 + today.month - source.at.month
            months -= today.day < source.at.day
            yield Topic("old_note", source.id, {"title": source.title, "months": months})


def _is_own(source: Source) -> bool:
    is_own = source.authorship in (Authorship.MINE, Authorship.NOTE) and not source.speaker
    return is_own and source.form is Form.PIECE and not source.archived


def _may_raise(db: Db, cleared: Clearance, hit: Hit, today: date) -> bool:
    source = hit.source
    if hit.outdated or not _is_own(source):
        return False
    if retention.tier_of(db, hit, today, tuning.current(db).stability) is Tier.ARCHIVED:
        return False
    restatements = [one.source for fact in hit.facts for one in facts.restating(db, fact)]
    whole = f"{source.title}\n{cleared.wording(source.id)[:_MOST_CHARACTERS]}"
    return not cleared.text_bar(whole, (source, *restatements)) and _is_light(source.title, whole)


def _is_light(title: str, whole: str) -> bool:
    """The whole text must be light, though the companion would quote only the title."""
    if find_details(title):
        return False
    return (
        personality_boundary.companion_may_react(whole, False)
        and feeling_of(whole).valence >= _SADDEST
    )
