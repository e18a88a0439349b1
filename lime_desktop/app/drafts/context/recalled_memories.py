"""Recalls the memories for a brief, less what is outdated, barred or irrelevant."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict, replace
from itertools import islice

from lime_desktop.app.drafts.context import overruled_words
from lime_desktop.app.drafts.context.scope import BriefScope, quoted
from lime_desktop.app.lime import Lime
from lime_desktop.app.models.what_may_leave import Bar
from lime_desktop.brief import personality_boundary, relevance
from lime_desktop.brief.relevance import Recalled
from lime_desktop.brief.task import wording
from lime_desktop.brief.values import Influence, RecallScores, Role
from lime_desktop.claims import passing_state_store
from lime_desktop.claims import store as insight_store
from lime_desktop.core.vocabulary import Authorship, Nature
from lime_desktop.drafts import proposal_store
from lime_desktop.memory.search import tuning
from lime_desktop.memory.search.queries import Filter, Hit, Query
from lime_desktop.memory.search.tuning import Tuning
from lime_desktop.memory.store import cells, facts, sources
from lime_desktop.memory.store.sources import Source
from lime_desktop.memory.store.suppression import Suppression
from lime_desktop.memory.upkeep import retention
from lime_desktop.memory.upkeep.retention import Tier
from lime_desktop.promptlets import catalogue
from lime_desktop.stories.store import approved_wording
from lime_desktop.text.measure import language_of
from lime_desktop.text.terms import focus_of
from lime_desktop.vault.database import Db

_CANDIDATES_A_MEMORY = 4
_MOST_LOOKED_AT = 200
# Added to the relevance threshold: a faded memory must be more relevant to be quoted.
_FADED = {Tier.COLD: 0.03, Tier.ARCHIVED: 0.08}
# Insights have their own place in a brief.
_MATERIAL = Filter(frozenset({Nature.EPISODE, Nature.FACT}))
_PINNED, _PRIMED = -0.2, -0.15
_TALLIES = {Bar.OFF: "recall: restates something switched off", Bar.REWORDED: "fence: reworded"}


def memories(
    lime: Lime, db: Db, scope: BriefScope, given: Sequence[str], said: Sequence[str]
) -> list[Influence]:
    """`said` is what the brief holds already, besides the draft's history."""
    query, settings, candidates = scope.query, tuning.current(db), list[Recalled]()
    if query is None:
        return []
    already = "\n".join(said)
    summarised = Suppression(tuple(i.text for i in scope.history))
    hits = islice(lime.lattice.recall(db, replace(query, among=_MATERIAL)), _MOST_LOOKED_AT)
    below = 0
    for found in hits:
        if len(candidates) + below == _CANDIDATES_A_MEMORY * scope.budget.memories:
            break
        grounds = _grounds(db, found, query, settings)
        best = candidates[0].grounds.score if candidates else 0
        if not relevance.passes_gate(grounds, best, scope.budget.is_wide):
            below += 1
            continue
        hit = _with_edited_text(db, found)
        passage, ended = _without_outdated(hit, query, scope)
        passage, lapsed = _without_lapsed(db, hit.source, passage, query)
        passage = overruled_words.without_overruled(db, scope.space.id, hit.source, passage)
        is_said = (passage or hit.passage) in already or summarised.covers(hit.passage)
        if hit.source.id in given or is_said:
            scope.tally["recall: already in the brief"] += 1
        elif reason := exclusion_reason(db, scope, hit) or (
            "" if passage else "recall: superseded"
        ):
            scope.tally[reason] += 1
        else:
            influence = quoted(Role.MATERIAL, hit.source, passage, scope.language)
            if scope.budget.is_wide and _has_its_own_title(db, scope, hit.source):
                influence = replace(influence, caption=f"{hit.source.title}, {influence.caption}")
            influence = with_end_date(influence, ended or lapsed, scope)
            candidates.append(Recalled(scope.screen(influence, hit.source), grounds))
    chosen = scope.router.run(catalogue.RELEVANCE, candidates, scope.topic, scope.budget)
    scope.tally.update(_count(len(candidates), below, chosen))
    return _numbered(chosen) if scope.budget.is_wide else chosen


def _numbered(memories: Sequence[Influence]) -> list[Influence]:
    """So that a reply can cite each by its number."""
    return [
        replace(one, caption=f"{number}. {one.caption}") for number, one in enumerate(memories, 1)
    ]


def exclusion_reason(db: Db, scope: BriefScope, hit: Hit) -> str:
    """Why it may not be recalled; empty if it may."""
    source = hit.source
    if not personality_boundary.may_be_recalled(source.authorship):
        return "boundary: a model's text"
    is_a_guide = source.authorship is Authorship.REFERENCE and proposal_store.is_a_style_guide(
        db, source.id
    )
    if source.archived or source.is_image or is_a_guide:
        return "recall: put away"
    related = [again.source for fact in hit.facts for again in facts.restating(db, fact)]
    is_reworded = approved_wording(db, source.id) is not None
    drawn = (
        i
        for i in insight_store.quoting(db, source.id)
        if is_reworded or i.is_quoted_in(hit.passage)
    )
    related += [insight.record for insight in drawn if insight.record]
    bar = scope.clearance.text_bar(hit.passage, (source, *related))
    return _TALLIES.get(bar, "fence: private") if bar else ""


def _has_its_own_title(db: Db, scope: BriefScope, source: Source) -> bool:
    """A title that was made from the text may hold words that have been withdrawn since."""
    is_made = source.title.rstrip("…") in sources.text_of(db, source.id)[:2000]
    return not (is_made or scope.clearance.text_bar(source.title, (source,)))


def with_end_date(memory: Influence, ended: str, scope: BriefScope) -> Influence:
    """Adds to a memory's caption the date on which it stopped being true, if there is one."""
    remark = wording(scope.language)["outdated"].format(date=ended) if ended else ""
    return replace(memory, caption=memory.caption + remark)


def _with_edited_text(db: Db, hit: Hit) -> Hit:
    """Drafts get a fragment's edited text, though it is found by its original."""
    if (worded := approved_wording(db, hit.source.id)) is None:
        return hit
    # A sentence that no longer holds cannot be found again in other words, so all of them go.
    return replace(hit, passage=worded, is_stale=hit.is_stale or bool(hit.outdated))


def _without_outdated(hit: Hit, query: Query, scope: BriefScope) -> tuple[str, str]:
    """The passage without outdated sentences; or, if one is asked about, with its end date."""
    spans = {fact.statement.span for fact, _ in hit.outdated}
    if hit.is_stale or not spans:
        return "" if hit.is_stale else hit.passage, ""
    passage, focus = hit.passage, focus_of(hit.passage, query.terms)
    if focus is None or any(start == hit.start + focus for start, _ in spans):
        # That it ended, and when, is known only from the item that replaced it.
        if any(scope.clearance.item_bar(after.source) for _, after in hit.outdated):
            return "", ""
        return passage, min(after.statement.since for _, after in hit.outdated).date().isoformat()
    for start, stop in sorted(spans, reverse=True):
        passage = passage[: start - hit.start] + passage[stop - hit.start :].lstrip()
    return passage.strip(), ""


def _without_lapsed(db: Db, source: Source, passage: str, query: Query) -> tuple[str, str]:
    """Removes demoted views unless the query is about the past. Also gives any end date."""
    ends = [
        day
        for said, day in passing_state_store.expired(db, source.id, query.today).items()
        if said in passage
    ]
    if query.looks_back:
        lost = (one for one in insight_store.quoting(db, source.id) if one.lost_a_ruling)
        ends += [one.demoted.date() for one in lost if one.demoted and one.is_quoted_in(passage)]
    else:
        passage = overruled_words.without_demoted(db, source, passage, only_ruled=True)
    return passage, min(ends).isoformat() if ends else ""


def _grounds(db: Db, hit: Hit, query: Query, settings: Tuning) -> RecallScores:
    tier = retention.tier_of(db, hit, query.today, settings.stability)
    pinned, primed = hit.source.pinned, hit.cell in query.primed
    gate = settings.gate + _FADED.get(tier, 0) + min(_PINNED * pinned, _PRIMED * primed)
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
            "relevance: expanded": expanded,
        }
    )
