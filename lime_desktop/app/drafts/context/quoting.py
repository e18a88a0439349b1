"""What may be quoted of a recalled passage, and the notes that go with it."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache

from lime_desktop.app.drafts.context import overruled_words
from lime_desktop.app.drafts.context.later_notes import Later, LaterNotes
from lime_desktop.app.drafts.context.scope import BriefScope, quoted
from lime_desktop.app.models.what_may_leave import Bar
from lime_desktop.brief import personality_boundary
from lime_desktop.brief.relevance import Follower, Recalled
from lime_desktop.brief.task import wording
from lime_desktop.brief.values import Influence, RecallScores, Role, Tie, Verdict
from lime_desktop.claims import passing_state_store
from lime_desktop.claims import store as insight_store
from lime_desktop.core.vocabulary import Authorship
from lime_desktop.drafts import proposal_store
from lime_desktop.memory.search.queries import Hit, Query
from lime_desktop.memory.search.rivals import Rival, Standing
from lime_desktop.memory.store import facts, sources
from lime_desktop.memory.store.sources import Source
from lime_desktop.memory.store.suppression import Suppression
from lime_desktop.stories.store import approved_wording
from lime_desktop.text.terms import focus_of
from lime_desktop.vault.database import Db

_TALLIES = {Bar.OFF: "recall: restates something switched off", Bar.REWORDED: "fence: reworded"}


class Quoting:
    """For one brief. It has the items in `given` whole, and `said` is its other text."""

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
        left, prevailing = self._with_what_holds(hit, passage, grounds)
        if not left:
            self._scope.tally["recall: what replaced it may not go"] += 1
            alone = replace(self._influence(hit, passage), beaten_by=Role.MATERIAL)
            return Recalled(replace(alone, verdict=Verdict.OVERRULED), grounds)
        ties = {follower.grounds.tie for follower in prevailing}
        remark = "outdated" if Tie.REPLACES in ties else "disputed" if ties else ""
        influence = self._influence(hit, left, remark)
        return Recalled(influence, grounds, prevailing, lambda: self._near(nearest(), grounds))

    def _with_what_holds(
        self, hit: Hit, passage: str, grounds: RecallScores
    ) -> tuple[str, tuple[Follower, ...]]:
        """What is known to hold over it. A sentence whose successor may not go is taken out."""
        left, prevailing = passage, []
        for rival, other in self._later.prevailing(hit):
            if rival.against not in passage and not self._is_reworded(hit):
                continue  # It has been taken out already.
            if follower := self._prevailing(rival, other, grounds):
                prevailing.append(follower)
            elif rival.against in passage:
                left = left.replace(rival.against, "").strip()
            else:  # It cannot be found again in other words, so all of them go.
                return "", ()
        return left, tuple(one for one in prevailing if one.against in left or left == passage)

    def _last_restatement(self, hit: Hit, nearest: Sequence[Later]) -> Hit | None:
        """The newest wording stands for all. One that is pinned stands for itself."""
        again = (one.hit for one in nearest if one.restates and not hit.source.pinned)
        usable = (
            one for one in again if not (self._passage(one)[1] or self._later.prevailing(one))
        )
        return max(usable, key=lambda one: (one.source.at, one.cell), default=None)

    def _prevailing(self, rival: Rival, other: Hit, grounds: RecallScores) -> Follower | None:
        """None if it may not go. Of a long passage, only the sentence in question is quoted."""
        passage, reason = self._passage(other)
        if reason or not (rival.words in passage or self._is_reworded(other)):
            return None
        is_whole = self._later.is_short_note(other) and not self._later.prevailing(other)
        words = passage if is_whole or rival.words not in passage else rival.words
        is_settled = rival.standing is Standing.REPLACES
        tie = Tie.REPLACES if is_settled else Tie.DISPUTES
        influence = self._influence(other, words, "holds" if is_settled else "")
        return Follower(influence, _tied(grounds, other.cell, tie), rival.against)

    def _near(self, nearest: Sequence[Later], grounds: RecallScores) -> list[Follower]:
        """A later note that is known to be outdated itself gives way to what holds over it."""
        followers = []
        for one in nearest:
            for hit in [newer for _, newer in self._later.prevailing(one.hit)] or [one.hit]:
                passage, reason = self._passage(hit)
                if reason or self._is_in_brief(hit, passage) or self._later.prevailing(hit):
                    continue
                whose = self._words["later"] if hit is one.hit else ""
                why = _tied(grounds, hit.cell, Tie.NEAR)
                why = replace(why, score=round(one.near.rank, 3), needs=(grounds.cell,))
                followers.append(Follower(self._influence(hit, passage, whose=whose), why))
        return followers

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
