"""Proposes rules from how drafts were edited and kept. Nothing here shapes a draft."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from lime_desktop.app.drafts.context import rules_in_force
from lime_desktop.app.drafts.open_draft import OpenDraft
from lime_desktop.app.jobs import distilling
from lime_desktop.app.lime import Lime
from lime_desktop.app.voice import measurements
from lime_desktop.app.voice.profiles import SourceText
from lime_desktop.core.errors import LimeError
from lime_desktop.core.vocabulary import Authorship
from lime_desktop.drafts import brief_store, outcomes, proposal_store
from lime_desktop.drafts import store as draft_store
from lime_desktop.drafts.proposal_store import ProposalState
from lime_desktop.importers import tracked_change_store
from lime_desktop.importers.intake import Item, normalise
from lime_desktop.memory.store import facts, sources, spaces
from lime_desktop.memory.store.sources import Form, Source
from lime_desktop.memory.store.spaces import PERSONAL, Space
from lime_desktop.memory.upkeep import associations
from lime_desktop.promptlets import catalogue
from lime_desktop.promptlets.declarations import Condition, Trigger
from lime_desktop.promptlets.router import PromptletRouter
from lime_desktop.taste import (
    rules_from_edits,
    rules_from_references,
    rules_from_tracked_changes,
)
from lime_desktop.taste.edit_alignment import Edit
from lime_desktop.taste.layout import Layout
from lime_desktop.taste.proposed_rules import BY_A_MODEL, FROM_A_GUIDE, ProposalKind, ProposedRule
from lime_desktop.taste.rules_from_edits import OwnPiece
from lime_desktop.text.terms import overlap, query_terms
from lime_desktop.vault.database import Db

_DRAFTS = 40
_PIECES = 30
_LIKINGS = 200
_REDLINES = 200
_LONGEST = 30_000
_BY_CODE = tuple(sort for sort in ProposalKind if sort not in (*BY_A_MODEL, *FROM_A_GUIDE))
_SAME_WORDS = 0.7


def learn(lime: Lime, draft: OpenDraft, kept: bool = False, pasted: bool = False) -> None:
    """Records how much of a draft was edited, and refreshes the proposals. `kept`: it was used."""
    draft.store()
    with lime.vault.read() as db:
        edits = [Edit(pair) for pair in outcomes.pairs(db, draft.draft.id)]
        has_rejections = any(outcomes.rejections(db, draft.draft.id))
    if not (edits and (kept or any(edit.pair.before != edit.pair.after for edit in edits))):
        if has_rejections:
            refresh(lime, draft.draft.space_id)
        return
    changed = min(sum(edit.words_changed / max(edit.words, 1) for edit in edits), 1)
    with lime.vault.write() as db:
        outcomes.note(db, draft.draft.id, changed, kept, pasted)
        if kept:
            used = brief_store.working_set(db, draft.draft.id)
            associations.note_used_together(db, used, lime.clock().date())
    refresh(lime, draft.draft.space_id)


def take_final(lime: Lime, draft: OpenDraft, text: str, pasted: bool = False) -> None:
    """Save the version that the writer published, and learn from it."""
    draft.save(normalise(Item(text)).text)
    learn(lime, draft, kept=True, pasted=pasted)


def refresh(lime: Lime, space_id: str) -> None:
    """Derives the space's rule proposals afresh from its edits, pieces and notes."""
    with lime.vault.read() as db:
        space, edits = spaces.get(db, space_id), recent_edits(db, space_id)
        pieces = lime.profiles.of(db, PERSONAL).pieces | lime.profiles.of(db, space_id).pieces
        texts = measurements.own_texts(lime, db, space)
        own = [OwnPiece(pieces[i].kind, Layout(text[:_LONGEST])) for i, text in texts.items()]
        router = PromptletRouter(Trigger.LEARN, {Condition.NO_EDITS: not edits})
        signals = catalogue.TASTE_SIGNALS
        found = [
            *_retirements(lime, db, space, edits),
            *(router.run(signals, edits, own) if router.picks(signals) else ()),
            *rules_from_tracked_changes.suggest(
                tracked_change_store.latest(db, space_id, _REDLINES)
            ),
            *router.run(catalogue.OUTCOME_PATTERNS, example_pieces(db, space_id, Authorship.AI)),
            *router.run(
                catalogue.REFERENCE_FEATURES, example_pieces(db, space_id, Authorship.REFERENCE)
            ),
            *_noted(db, space_id, router),
        ]
    propose(lime, space_id, _BY_CODE, found)
    distilling.distil(lime, most=distilling.IN_PASSING)


def propose(
    lime: Lime, space_id: str, sorts: Sequence[ProposalKind], found: Iterable[ProposedRule]
) -> None:
    """Replaces the waiting proposals of these sorts, leaving out any already answered or known."""
    with lime.vault.write() as db:
        rules = rules_in_force.rules_in(lime, db, spaces.get(db, space_id))
        decided = proposal_store.decided(db, space_id)
        others = [p.text for p in proposal_store.waiting(db, space_id) if p.sort not in sorts]
        fresh: list[ProposedRule] = []
        for suggestion in found:
            subject = proposal_store.subject_of(suggestion)
            is_settled = any(
                subject == about
                and (state is ProposalState.DECLINED or kind in (None, suggestion.kind))
                for about, kind, state in decided
            )
            is_twin = any(_is_duplicate(suggestion, other) for other in fresh) or any(
                _has_similar_words(suggestion.text, text)
                for text in others
                if suggestion.check is None
            )
            if not (is_settled or is_twin) and _evidence_exists(db, suggestion):
                fresh += _reconcile_with_rules(suggestion, rules, space_id)
        proposal_store.replace_waiting(db, space_id, sorts, fresh)


def recent_edits(db: Db, space_id: str) -> list[Edit]:
    finished = outcomes.finished(db, space_id, _DRAFTS)
    pairs = (
        pair
        for draft_id in finished
        for pair in (*outcomes.pairs(db, draft_id), *outcomes.rejections(db, draft_id))
    )
    return [Edit(pair) for pair in pairs if len(pair.before) <= _LONGEST]


def _retirements(lime: Lime, db: Db, space: Space, edits: list[Edit]) -> Iterator[ProposedRule]:
    muted = spaces.muted(db, space.id)
    for rule in rules_in_force.rules_in(lime, db, space):
        source = rule.source
        since = set(outcomes.finished(db, space.id, _DRAFTS, source.at))
        under = [
            e for e in edits if e.pair.draft_id in since and source.kind in (None, e.pair.kind)
        ]
        is_on = not source.disabled and source.id not in muted
        if is_on and (evidence := rules_from_edits.undone(rule.reading.checks, under)):
            yield ProposedRule(
                ProposalKind.RETIRE, source.id, rule.text, source.kind, evidence, rule_id=source.id
            )


def _noted(db: Db, space_id: str, router: PromptletRouter) -> Iterator[ProposedRule]:
    """Likings in the writer's notes that are about how to write."""
    for fact in facts.likings(db, space_id, _LIKINGS):
        sentence = facts.quotation(db, fact)
        if suggestion := router.run(catalogue.PROHIBITIONS, sentence, fact.source.id):
            yield suggestion


def example_pieces(
    db: Db, space_id: str, authorship: Authorship
) -> list[rules_from_references.ExamplePiece]:
    in_use: dict[str, str | bool] = {
        "disabled": False,
        "archived": False,
        "not_origin": sources.FRAGMENT,
    }
    found = sources.select(db, space_id, Form.PIECE, _PIECES, 0, authorship=authorship, **in_use)
    return [
        rules_from_references.ExamplePiece(
            source.id, source.kind, Layout(sources.text_of(db, source.id)[:_LONGEST])
        )
        for source in found
        if authorship is Authorship.REFERENCE or draft_store.at_origin(db, source.origin)
    ]


def _evidence_exists(db: Db, suggestion: ProposedRule) -> bool:
    """Whether nothing that it quotes has been deleted while it was being worked out."""
    items = {evidence.source_id for evidence in suggestion.evidence if evidence.source_id}
    try:
        for draft_id in filter(None, (evidence.draft_id for evidence in suggestion.evidence)):
            draft_store.get(db, draft_id)
    except LimeError:
        return False
    return sources.all_enabled(db, items | ({suggestion.rule_id} if suggestion.rule_id else set()))


def _is_duplicate(one: ProposedRule, other: ProposedRule) -> bool:
    is_same = one.subject == other.subject or bool(
        one.check and other.check and one.check.demand.subject == other.check.demand.subject
    )
    return is_same and other.kind in (None, one.kind)


def _reconcile_with_rules(
    suggestion: ProposedRule, rules: Sequence[SourceText], space_id: str
) -> list[ProposedRule]:
    """Drops a suggestion that a rule covers, even one that is off, or makes it a widening."""
    if suggestion.sort is ProposalKind.RETIRE:
        return [suggestion]
    related = [rule for rule in rules if _shares_subject(rule, suggestion)]
    if any(rule.source.kind in (None, suggestion.kind) for rule in related):
        return []
    if not related or suggestion.kind:
        return [suggestion]
    narrow = next(
        (r for r in related if _may_widen(r.source, space_id) and _agrees(r, suggestion)), None
    )
    if narrow is None or suggestion.sort is not ProposalKind.EDITS:
        return []
    return [
        replace(suggestion, sort=ProposalKind.WIDEN, text=narrow.text, rule_id=narrow.source.id)
    ]


def _may_widen(rule: Source, space_id: str) -> bool:
    return rule.space_id == space_id and not rule.disabled


def _shares_subject(rule: SourceText, suggestion: ProposedRule) -> bool:
    if suggestion.check is None:
        return _has_similar_words(rule.text, suggestion.text)
    subjects = {check.demand.subject for check in rule.reading.checks}
    subjects |= {"title", "subheadings"} if "headings" in subjects else set()
    subjects |= {"opening_question", "closing_question"} if "questions" in subjects else set()
    return suggestion.check.demand.subject in subjects


def _agrees(rule: SourceText, suggestion: ProposedRule) -> bool:
    check = suggestion.check
    assert check
    return all(
        own.demand.subject == check.demand.subject and not own.demand.clashes_with(check.demand)
        for own in rule.reading.checks
    )


def _has_similar_words(one: str, other: str) -> bool:
    return overlap(frozenset(query_terms(one)), frozenset(query_terms(other))) >= _SAME_WORDS
