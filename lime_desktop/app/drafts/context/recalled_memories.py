"""Recalls the memories for a brief, less what is outdated, barred or irrelevant."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict, replace
from itertools import islice

from lime_desktop.app.drafts.context import both_true
from lime_desktop.app.drafts.context.later_notes import LaterNotes
from lime_desktop.app.drafts.context.quoting import Quoting
from lime_desktop.app.drafts.context.scope import BriefScope
from lime_desktop.app.lime import Lime
from lime_desktop.brief import relevance
from lime_desktop.brief.relevance import Recalled
from lime_desktop.brief.values import Influence, RecallScores, Verdict
from lime_desktop.core.vocabulary import Authorship, Nature
from lime_desktop.memory.search import tuning
from lime_desktop.memory.search.queries import Filter, Hit, Query
from lime_desktop.memory.search.tuning import Tuning
from lime_desktop.memory.store import cells
from lime_desktop.memory.upkeep import retention
from lime_desktop.memory.upkeep.retention import Tier
from lime_desktop.promptlets import catalogue
from lime_desktop.text.measure import language_of
from lime_desktop.vault.database import Db

_CANDIDATES_A_MEMORY = 4
_MOST_LOOKED_AT = 200
# Added to the relevance threshold: a faded memory must be more relevant to be quoted.
_FADED = {Tier.COLD: 0.03, Tier.ARCHIVED: 0.08}
# Insights have their own place in a brief.
_MATERIAL = Filter(frozenset({Nature.EPISODE, Nature.FACT}))
_PINNED, _PRIMED = -0.2, -0.15
# For a short note, when the request speaks of the writer: the drafter can know that no other way.
_OF_THE_WRITER = -0.17


def memories(
    lime: Lime, db: Db, scope: BriefScope, given: Sequence[str], said: Sequence[str]
) -> list[Influence]:
    """`said` is what the brief holds already, besides the draft's history."""
    if scope.query is None:
        return []
    query, settings = replace(scope.query, among=_MATERIAL), tuning.current(db)
    later = LaterNotes(lime, db, query)
    quoting = Quoting(db, scope, query, later, given, said)
    candidates, held_back, below = list[Recalled](), list[Influence](), 0
    for hit in islice(lime.lattice.recall(db, query), _MOST_LOOKED_AT):
        if len(candidates) + below == _CANDIDATES_A_MEMORY * scope.budget.memories:
            break
        grounds = _grounds(db, hit, query, settings, later.is_short_note(hit))
        best = candidates[0].grounds.score if candidates else 0
        if not relevance.passes_gate(grounds, best, scope.budget.is_wide):
            below += 1
        elif found := quoting.recalled(hit, grounds):
            if found.influence.verdict is Verdict.OVERRULED:
                held_back.append(found.influence)
            else:
                candidates.append(found)
    chosen = scope.router.run(catalogue.RELEVANCE, candidates, scope.topic, scope.budget)
    scope.tally.update(_count(len(candidates), below, chosen))
    chosen = both_true.marked(db, scope, chosen)
    shown = _numbered(chosen) if scope.budget.is_wide else chosen
    return shown + held_back[: scope.budget.memories]


def _numbered(memories: Sequence[Influence]) -> list[Influence]:
    """So that a reply can cite each by its number."""
    return [
        replace(one, caption=f"{number}. {one.caption}") for number, one in enumerate(memories, 1)
    ]


def _grounds(db: Db, hit: Hit, query: Query, settings: Tuning, is_short_note: bool) -> RecallScores:
    tier = retention.tier_of(db, hit, query.today, settings.stability)
    pinned, primed = hit.source.pinned, hit.cell in query.primed
    is_asked_for = is_short_note and query.is_personal
    eased = min(_PINNED * pinned, _PRIMED * primed, _OF_THE_WRITER * is_asked_for)
    gate = settings.gate + _FADED.get(tier, 0) + eased
    why = asdict(replace(hit.why, strength=_strength(db, hit, query)))
    parts = {name: value and round(value, 3) for name, value in why.items() if name != "subject"}
    return RecallScores(
        hit.cell, round(hit.score, 3), round(gate, 3), tier, pinned, primed, **parts
    )


def _strength(db: Db, hit: Hit, query: Query) -> float:
    """A request that brings its own notes is given passages only of pieces on its subject.

    A short note was saved to be brought up, and has no other subject than what it says. A passage
    in the other language shares no words by which to tell.
    """
    why, source = hit.why, hit.source
    if why.subject is None or why.subject >= why.strength:
        return why.strength
    is_short_note = (
        source.authorship is Authorship.NOTE and len(cells.of_source(db, source.id)) == 1
    )
    is_foreign = why.cosine is not None and source.language != language_of(query.text)
    return why.strength if is_short_note or is_foreign else why.subject


def _count(passed: int, below: int, chosen: Sequence[Influence]) -> Counter[str]:
    expanded = sum(bool(one.grounds and one.grounds.expanded) for one in chosen)
    return +Counter(
        {
            "relevance: candidates": passed + below,
            "relevance: below the gate": below,
            "relevance: quoted": len(chosen),
            "relevance: later notes": sum(bool(one.grounds and one.grounds.tie) for one in chosen),
            "relevance: expanded": expanded,
        }
    )
