"""What the companion might bring up by itself: only what a draft that left would be given too."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from datetime import date, timedelta
from itertools import islice

from lime_desktop import bundled
from lime_desktop.app.lime import Lime
from lime_desktop.brief import boundary
from lime_desktop.companion import keeping, sketch
from lime_desktop.core.errors import LimeError
from lime_desktop.core.vocabulary import Authorship
from lime_desktop.memory import associations, cells, linking, retention, sources, spaces, tuning
from lime_desktop.memory.queries import EVERYTHING, Hit
from lime_desktop.memory.retention import Tier
from lime_desktop.memory.sources import Source
from lime_desktop.memory.spaces import PERSONAL
from lime_desktop.text.measure import Language
from lime_desktop.text.sensitive import find_details
from lime_desktop.vault.database import Db
from lime_desktop.writing import briefs, drafts

_ANNIVERSARIES = (7, 30, 100, 365, 730, 1095)
_STILL_NEWS = 3
_OLD = timedelta(180)
_LOOKED_AT = 60
_OF_EACH = 2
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


def open_in(lime: Lime, db: Db, space_id: str) -> list[Topic]:
    """The most timely first. Another space is client work, where it keeps silent."""
    soul, today, raised = keeping.load(db).soul, lime.clock().date(), keeping.spoken(db)
    if soul is None or space_id != PERSONAL:
        return []
    days = sketch.days_together(soul, today)
    anniversaries = (
        Topic("anniversary", f"{soul.hatched} {mark}", {"days": days})
        for mark in _ANNIVERSARIES
        if 0 <= days - mark < _STILL_NEWS
    )
    sorts = (anniversaries, _unresolved(db), _associated(lime, db, today), _old(lime, db, today))
    return [t for sort in sorts for t in islice((t for t in sort if t.key not in raised), _OF_EACH)]


def _unresolved(db: Db) -> Iterator[Topic]:
    for moment in keeping.moments(db, _LOOKED_AT):
        try:
            draft = None if moment.resolved else drafts.get(db, moment.draft_id)
        except LimeError:
            continue  # It was deleted, or never had any text.
        if (
            draft
            and draft.space_id == PERSONAL
            and not draft.private
            and _is_light(draft.title, draft.goal)
        ):
            last = drafts.versions(db, draft.id, 1)
            if (
                last
                and not last[0].complete
                and all(not s.disabled for s in _used_by(db, draft.id))
            ):
                yield Topic("unresolved", draft.id, {"title": draft.title})


def _used_by(db: Db, draft_id: str) -> list[Source]:
    brief = briefs.latest(db, draft_id)
    return [sources.get(db, source_id) for source_id in (brief.cited if brief else ())]


def _associated(lime: Lime, db: Db, today: date) -> Iterator[Topic]:
    for pair in associations.newest(db, _LOOKED_AT):
        hits = lime.lattice.fetch(db, PERSONAL, pair, EVERYTHING)
        if len({hit.source.title for hit in hits}) == 2 and all(
            _may_raise(lime, db, hit, today) for hit in hits
        ):
            one, other = (hit.source for hit in hits)
            key = " ".join(sorted((one.id, other.id)))
            yield Topic("association", key, {"title": one.title, "other": other.title})


def _old(lime: Lime, db: Db, today: date) -> Iterator[Topic]:
    for source in sources.dated_before(db, PERSONAL, lime.clock() - _OLD, _LOOKED_AT):
        hits = lime.lattice.fetch(db, PERSONAL, cells.of_source(db, source.id)[:1], EVERYTHING)
        if hits and _may_raise(lime, db, hits[0], today):
            months = (today.year - source.at.year) * 12 + today.month - source.at.month
            yield Topic(
                "old_note",
                source.id,
                {"title": source.title, "months": months - (today.day < source.at.day)},
            )


def _may_raise(lime: Lime, db: Db, hit: Hit, today: date) -> bool:
    source, profile = hit.source, lime.profiles.of(db, PERSONAL)
    kin = [source, *(again.source for fact in hit.facts for again in linking.restating(db, fact))]
    is_own = source.authorship in (Authorship.MINE, Authorship.NOTE) and not source.speaker
    if not is_own or source.is_pattern or hit.outdated or hit.feeling.valence < _SADDEST:
        return False
    if source.id in spaces.muted(db, PERSONAL) or any(
        s.private or s.disabled or s.archived for s in kin
    ):
        return False
    if profile.suppression.covers(hit.passage) or profile.private.covers(hit.passage):
        return False
    tier = retention.tier_of(db, hit, today, tuning.current(db).stability)
    return tier is not Tier.ARCHIVED and _is_light(source.title)


def _is_light(title: str, request: str = "") -> bool:
    return not find_details(title) and boundary.companion_may_react(f"{title} {request}", False)
