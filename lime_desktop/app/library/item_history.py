"""A memory in time and among the others: its history, what is related, and the timeline."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from lime_desktop.app.jobs import comparing
from lime_desktop.app.lime import Lime
from lime_desktop.brief.values import RecallScores
from lime_desktop.claims import rulings
from lime_desktop.claims.pairs import Pair
from lime_desktop.claims.rulings import Ruling
from lime_desktop.drafts import brief_store
from lime_desktop.drafts import store as draft_store
from lime_desktop.drafts.store import Draft
from lime_desktop.memory.search import graph
from lime_desktop.memory.search.queries import EVERYTHING, Filter, Hit
from lime_desktop.memory.store import facts, sources
from lime_desktop.memory.store.facts import FactVersion
from lime_desktop.memory.store.statements import Edge
from lime_desktop.vault.database import Db

if TYPE_CHECKING:
    from lime_desktop.memory.search.timeline import Month

_RELATED = 8


@dataclass(frozen=True)
class HistoryEntry:
    """One version in a memory's history."""

    version: FactVersion
    support: int
    change: Pair | None
    """What replaced it, as something that the writer can rule on."""
    is_ruled: bool
    """Whether the writer did the replacing, in the Inbox."""


@dataclass(frozen=True)
class Use:
    draft: Draft
    quotation: str
    grounds: RecallScores


def history(lime: Lime, source_id: str) -> list[HistoryEntry]:
    comparing.catch_up_briefly(lime.vault)
    with lime.vault.read() as db:
        sources.get(db, source_id)
        return [_history_entry(db, version) for version in facts.history(db, source_id)]


def related(lime: Lime, source_id: str) -> list[tuple[Hit, Edge | None]]:
    comparing.catch_up_briefly(lime.vault)
    with lime.vault.read() as db:
        space_id = sources.get(db, source_id).space_id
        return graph.related(db, lime.lattice, space_id, source_id, lime.clock().date())[:_RELATED]


def uses(lime: Lime, source_id: str) -> list[Use]:
    """For each draft that it was recalled into, why, the last time. Newest first."""
    with lime.vault.read() as db:
        found = brief_store.recalled_from(db, source_id)
        return [Use(draft_store.get(db, draft_id), words, why) for draft_id, words, why in found]


def timeline(
    lime: Lime, space_id: str, among: Filter = EVERYTHING, limit: int = 60
) -> "list[Month]":
    from lime_desktop.memory.search.timeline import months  # numpy is slow to import.

    with lime.vault.read() as db:
        return months(db, lime.lattice, space_id, among, limit)


def _history_entry(db: Db, version: FactVersion) -> HistoryEntry:
    change, ruling = None, None
    if version.successor:
        change = Pair.between(version.fact, version.successor)
        ruling = rulings.ruling_on(db, *change.sentences)
    return HistoryEntry(
        version, facts.support(db, version.fact), change, ruling not in (None, Ruling.BOTH)
    )
