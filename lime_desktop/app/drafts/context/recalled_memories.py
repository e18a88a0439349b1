"""Recalls the memories for a brief, less what is outdated, barred or irrelevant."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import asdict, replace
from functools import cache
from itertools import islice

from lime_desktop.app.drafts.context import overruled_words
from lime_desktop.app.drafts.context.later_notes import Later, LaterNotes
from lime_desktop.app.drafts.context.scope import BriefScope, quoted
from lime_desktop.app.lime import Lime
from lime_desktop.app.models.what_may_leave import Bar
from lime_desktop.brief import personality_boundary, relevance
from lime_desktop.brief.relevance import Follower, Recalled
from lime_desktop.brief.task import wording
from lime_desktop.brief.values import Influence, RecallScores, Role, Tie, Verdict
from lime_desktop.claims import passing_state_store
from lime_desktop.claims import store as insight_store
from lime_desktop.core.vocabulary import Authorship, Nature
from lime_desktop.drafts import proposal_store
from lime_desktop.memory.search import tuning
from lime_desktop.memory.search.queries import Filter, Hit, Query
from lime_desktop.memory.search.rivals import Rival, Standing
from lime_desktop.memory.search.tuning import Tuning
from lime_desktop.memory.store import cells, sources
from lime_desktop.memory.store.sources import Source
from lime_desktop.memory.store.suppression import Suppression
from lime_desktop.memory.upkeep import fact_linking, retention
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
# For a short note, when the request speaks of the writer: the drafter can know that no other way.
_OF_THE_WRITER = -0.17
_TALLIES = {Bar.OFF: "recall: restates something switched off", Bar.REWORDED: "fence: reworded"}


def memories(
    lime: Lime, db: Db, scope: BriefScope, given: Sequence[str], said: Sequence[str]
) -> list[Influence]:
    """`said` is what the brief holds already, besides the draft's history."""
    if scope.query is None:
        return []
    query, settings = replace(scope.query, among=_MATERIAL), tuning.current(db)
    later = LaterNotes(lime, db, query)
    quoting = _Quoting(db, scope, query, later, given, said)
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
    shown = _numbered(chosen) if scope.budget.is_wide else chosen
    return shown + held_back[: scope.budget.memories]


class _Quoting:
    """Turns a hit into what may be quoted of it, with the notes that go with it."""

    def __init__(
        self,
        db: Db,
        scope: BriefScope,
        query: Query,
        later: LaterNotes,
        given: Sequence[str],
        said: Sequence[str],
    ) -> None:
        self._db, self._scope, self._query, self._later = db, scope, query, later
        self._given, self._said = given, "\n".join(said)
        self._summarised = Suppression(tuple(i.text for i in scope.history))
        self._words = wording(scope.language)

    def recalled(self, hit: Hit, grounds: RecallScores) -> Recalled | None:
        passage, reason = self._passage(hit)
        if self._is_in_brief(hit, passage):
            reason = "recall: already in the brief"
        if reason:
            self._scope.tally[reason] += 1
            return None
        nearest = cache(lambda: list(self._later.nearest(hit)))
        if self._later.is_short_note(hit) and (again := self._last_restatement(hit, nearest())):
            self._scope.tally["recall: said again later"] += 1
            return self.recalled(again, replace(grounds, cell=again.cell))
        whole, prevailing = passage, list[Follower]()
        for rival, other in self._later.prevailing(hit):
            if rival.against in hit.passage and rival.against not in whole and not self._is_reworded(hit):
                continue  # It has been taken out.
            if follower := self._prevailing(rival, other, grounds):
                prevailing.append(follower)
            else:
                passage = passage.replace(rival.against, "").strip() * (rival.against in whole)
        if not passage:
            self._scope.tally["recall: what replaced it may not go"] += 1
            alone = self._influence(hit, whole)
            return Recalled(replace(alone, verdict=Verdict.OVERRULED, beaten_by=Role.MATERIAL), grounds)
        ties = {follower.grounds.tie for follower in prevailing}
        remark = "outdated" if Tie.REPLACES in ties else "disputed" if ties else ""
        return Recalled(
            self._influence(hit, passage, remark),
            grounds,
            tuple(prevailing),
            lambda: list(self._followers(nearest(), grounds)),
        )

    def _last_restatement(self, hit: Hit, nearest: Sequence[Later]) -> Hit | None:
        """The newest wording stands for all. One that is pinned stands for itself."""
        again = (one.hit for one in nearest if one.restates and not hit.source.pinned)
        usable = (one for one in again if not (self._passage(one)[1] or self._later.prevailing(one)))
        return max(usable, key=lambda one: (one.source.at, one.cell), default=None)

    def _prevailing(self, rival: Rival, other: Hit, grounds: RecallScores) -> Follower | None:
        """None if it may not go. Of a long passage, only the sentence in question is quoted."""
        passage, reason = self._passage(other)
        if reason or not (rival.words in passage or self._is_reworded(other)):
            return None
        is_whole = self._later.is_short_note(other) and len(self._later.prevailing(other)) == 0
        words = passage if is_whole or rival.words not in passage else rival.words
        is_settled = rival.standing is Standing.REPLACES
        tie = Tie.REPLACES if is_settled else Tie.DISPUTES
        influence = self._influence(other, words, "holds" if is_settled else "")
        return Follower(influence, _tied(grounds, other.cell, tie), rival.against)

    def _followers(self, nearest: Sequence[Later], grounds: RecallScores) -> Iterator[Follower]:
        """A later note that is known to be outdated itself gives way to what holds over it."""
        for one in nearest:
            newer = [hit for _, hit in self._later.prevailing(one.hit)]
            for hit in newer or [one.hit]:
                passage, reason = self._passage(hit)
                if reason or self._is_in_brief(hit, passage) or self._later.prevailing(hit):
                    continue
                why = _tied(grounds, hit.cell, Tie.NEAR)
                cosine = one.near.cosine and round(one.near.cosine, 3)
                why = replace(why, score=round(one.near.rank, 3), cosine=cosine, needs=(grounds.cell,))
                whose = self._words["later"] if hit is one.hit else ""
                yield Follower(self._influence(hit, passage, whose=whose), why)

    def _passage(self, found: Hit) -> tuple[str, str]:
        """What may be quoted of it, and why nothing may, if so."""
        db, source, hit = self._db, found.source, _with_edited_text(self._db, found)
        passage = _without_outdated(hit, self._query)
        if not self._query.looks_back:
            passage = overruled_words.without_demoted(db, source, passage, only_ruled=True)
        passage = overruled_words.without_overruled(db, source.space_id, source, passage)
        reason = exclusion_reason(db, self._scope, hit)
        return passage, reason or ("" if passage else "recall: superseded")

    def _is_reworded(self, hit: Hit) -> bool:
        return approved_wording(self._db, hit.source.id) is not None

    def _is_in_brief(self, hit: Hit, passage: str) -> bool:
        is_said = (passage or hit.passage) in self._said or self._summarised.covers(hit.passage)
        return is_said or hit.source.id in self._given

    def _influence(self, hit: Hit, passage: str, remark: str = "", whose: str = "") -> Influence:
        db, scope, source = self._db, self._scope, hit.source
        influence = quoted(Role.MATERIAL, source, passage, scope.language, whose)
        caption = influence.caption
        if scope.budget.is_wide and _has_its_own_title(db, scope, source):
            caption = f"{source.title}, {caption}"
        if remark := remark or _lapse(db, source, passage, self._query):
            caption += self._words[remark]
        return scope.screen(replace(influence, caption=caption), source)


def _tied(grounds: RecallScores, cell: int, tie: Tie) -> RecallScores:
    """It came for the sake of another, and has no score of its own."""
    return RecallScores(cell, 0, 0, grounds.tier, False, False, 0, 0, 0, 0, 1, None, 0, 0, tie=tie)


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
    related = [again.source for fact in hit.facts for again in fact_linking.restating(db, fact)]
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


def _with_edited_text(db: Db, hit: Hit) -> Hit:
    """Drafts get a fragment's edited text, though it is found by its original."""
    if (worded := approved_wording(db, hit.source.id)) is None:
        return hit
    # A sentence that no longer holds cannot be found again in other words, so all of them go.
    return replace(hit, passage=worded, is_stale=hit.is_stale or bool(hit.outdated))


def _without_outdated(hit: Hit, query: Query) -> str:
    """An outdated sentence stays only if the query asks about the past, or about the rest of it."""
    spans = {fact.statement.span for fact, _ in hit.outdated}
    if hit.is_stale or not spans:
        return "" if hit.is_stale else hit.passage
    passage, focus = hit.passage, focus_of(hit.passage, query.terms)
    if focus is None or any(start == hit.start + focus for start, _ in spans):
        return passage
    for start, stop in sorted(spans, reverse=True):
        passage = passage[: start - hit.start] + passage[stop - hit.start :].lstrip()
    return passage.strip()


def _lapse(db: Db, source: Source, passage: str, query: Query) -> str:
    """The name of the remark for a view that has lost a ruling, or for an old passing state."""
    lost = (one for one in insight_store.quoting(db, source.id) if one.lost_a_ruling)
    if any(one.demoted and one.is_quoted_in(passage) for one in lost):
        return "outdated"
    expired = passing_state_store.expired(db, source.id, query.today)
    return "passing" if any(said in passage for said in expired) else ""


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
