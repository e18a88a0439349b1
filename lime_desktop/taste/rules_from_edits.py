"""From what recurs in the writer's edits to rules, each for the writing it holds in."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from statistics import median_high, quantiles

from lime_desktop.core.vocabulary import Kind
from lime_desktop.taste import words
from lime_desktop.taste.checks import (
    Banned,
    Check,
    Length,
    Required,
    ShortParagraphs,
    ShortSentences,
    With,
    Without,
    is_about_the_whole,
)
from lime_desktop.taste.edit_alignment import Edit
from lime_desktop.taste.layout import Layout
from lime_desktop.taste.length_change_detection import length_votes
from lime_desktop.taste.proposed_rules import Evidence, ProposalKind, ProposedRule
from lime_desktop.taste.style_change_detection import (
    LONGER,
    PARAGRAPHS,
    SENTENCES,
    SHORTER,
    Ballot,
    Vote,
    without,
)
from lime_desktop.taste.word_swap_detection import greeting_votes, phrase_votes
from lime_desktop.text.measure import language_of

_AGREEMENT = 2 / 3
_LEAST_DRAFTS = 3
_TIMES_FOR_TWO_DRAFTS = 3
_RECENT_FOR_RETIREMENT = 10


@dataclass(frozen=True)
class OwnPiece:
    kind: Kind | None
    layout: Layout


def suggest(edits: Sequence[Edit], own: Sequence[OwnPiece]) -> list[ProposedRule]:
    """`edits` come newest first."""
    ballots = [Ballot(edit) for edit in edits]
    lengths = length_votes(ballots)
    shortened = {vote.edit for vote in lengths[SHORTER] if vote.example}
    for ballot in ballots:
        if ballot.edit in shortened:  # Its questions were cut with all the rest.
            ballot.votes.pop(without("questions"), None)
    subjects = dict.fromkeys(subject for ballot in ballots for subject in ballot.votes)
    votes: dict[str | Check, list[Vote]] = {
        subject: [ballot.votes[subject] for ballot in ballots if subject in ballot.votes]
        for subject in subjects
    }
    votes |= lengths.items()
    votes |= phrase_votes(ballots).items()
    votes |= greeting_votes(edits).items()
    found = [
        s
        for subject, all_votes in votes.items()
        for s in _scoped(subject, _one_vote_per_draft(all_votes), own)
    ]
    return _merged(found)


def undone(checks: Sequence[Check], edits: Sequence[Edit]) -> tuple[Evidence, ...]:
    """The edits that put back what a rule is against, if there are enough to doubt the rule."""
    evidence = {}
    for edit in [e for e in edits if e.pair.before != e.pair.after][:_RECENT_FOR_RETIREMENT]:
        for check in checks:
            hits = check.breaches(edit.after)
            if len(hits) > len(check.breaches(edit.before)):
                spans = [*filter(None, hits)] or edit.after.sentences[-1:] or [(0, 0)]
                examples = [edit.example_of_new(span) for span in spans]
                example = next((pair for pair in examples if pair[0] != pair[1]), examples[0])
                evidence[edit.pair.draft_id] = Evidence(*example, edit.pair.draft_id)
    return tuple(evidence.values()) if len(evidence) >= _LEAST_DRAFTS else ()


def _one_vote_per_draft(votes: list[Vote]) -> list[Vote]:
    """Keeps one vote for each draft: one in favour, if any of its rounds gave one."""
    chosen: dict[str, Vote] = {}
    for vote in votes:
        earlier = chosen.get(vote.edit.pair.draft_id)
        if earlier is None or (vote.example and not earlier.example):
            chosen[vote.edit.pair.draft_id] = vote
    return list(chosen.values())


def _scoped(
    subject: str | Check, votes: list[Vote], own: Sequence[OwnPiece]
) -> Iterator[ProposedRule]:
    """Suggests a rule for everywhere if several kinds support it and none resists, else by kind."""
    in_favour = Counter(vote.edit.pair.kind for vote in votes if vote.example)
    kinds = {vote.edit.pair.kind for vote in votes}
    is_resisted = any(_agreement(v for v in votes if v.edit.pair.kind is k) < 0.5 for k in kinds)
    is_general = (len(in_favour) > 1 or None in in_favour) and not is_resisted
    if is_general and (everywhere := _suggestion(subject, None, votes, own)):
        yield everywhere
        return
    for kind in filter(None, in_favour):
        within = [vote for vote in votes if vote.edit.pair.kind is kind]
        if found := _suggestion(subject, kind, within, [p for p in own if p.kind in (kind, None)]):
            yield found


def _suggestion(
    subject: str | Check, kind: Kind | None, votes: list[Vote], own: Sequence[OwnPiece]
) -> ProposedRule | None:
    support = [vote for vote in votes if vote.example]
    is_agreed = _agreement(votes) >= _agreement_needed(subject)
    if len(support) < _least_drafts(subject, support) or not is_agreed:
        return None
    check = _check(subject, support) if isinstance(subject, str) else subject
    comparable = [p for p in own if kind in (None, p.kind) or not isinstance(check, Length)]
    if check is None or _writer_does_it_too(check, support, comparable):
        return None
    language = Counter(vote.edit.before.language for vote in support).most_common(1)[0][0]
    evidence = tuple(Evidence(*v.example, v.edit.pair.draft_id) for v in support if v.example)
    name = subject if isinstance(subject, str) else check.demand.subject
    return ProposedRule(ProposalKind.EDITS, name, check.as_rule(language), kind, evidence, check)


def _agreement(votes: Iterable[Vote]) -> float:
    """The share of chances on which the writer made the edit. A draft counts for three at most."""
    weighed = [(v.made / (v.made + v.missed), min(v.made + v.missed, 3)) for v in votes]
    return sum(share * weight for share, weight in weighed) / sum(w for _, w in weighed)


def _agreement_needed(subject: str | Check) -> float:
    """Lower for hedges: nobody cuts them all, and some matches are not hedges."""
    return 0.5 if subject == without("hedges") else _AGREEMENT


def _least_drafts(subject: str | Check, support: list[Vote]) -> int:
    """Two drafts are enough for an edit that is unlikely to be an accident."""
    is_a_swap = isinstance(subject, Banned) and bool(subject.instead)
    is_thorough = sum(vote.made for vote in support) >= _TIMES_FOR_TWO_DRAFTS
    is_pointed = subject in [without(one) for one in ("opening_question", "lists", "title")]
    is_cued = subject == without("closing_moral") and all(vote.words for vote in support)
    return 2 if is_a_swap or is_thorough or is_pointed or is_cued else _LEAST_DRAFTS


def _check(subject: str, support: list[Vote]) -> Check | None:
    finals = [vote.edit.after for vote in support]
    lengths = sorted(final.words for final in finals)
    if subject in (SHORTER, LONGER):
        if lengths[-1] > 2.5 * lengths[0]:
            return None  # No one number suits them all; each kind of writing may have its own.
        if subject == SHORTER:
            return Length(0, _round_up(median_high(lengths) * 1.1, 10))
        return Length(_round_up(median_high(lengths) * 0.8, 10))
    if subject == SENTENCES:
        language = finals[0].language
        sizes = [f.words_in(span) for f in finals if f.language == language for span in f.sentences]
        most = _round_up(quantiles([*sizes, *sizes], n=20)[-1], 5)
        return ShortSentences(max(most, 10), language)
    if subject == PARAGRAPHS:
        return ShortParagraphs(max(len(spans) for final in finals for spans in final.paragraphs))
    side, feature = subject.split()
    # One hedge that is always cut is a disliked word, and gets a rule of its own.
    if feature == "hedges" and len({word for vote in support for word in vote.words}) < 2:
        return None
    return Without(feature) if side == "without" else With(feature)


def _writer_does_it_too(check: Check, support: list[Vote], own: Sequence[OwnPiece]) -> bool:
    """Whether the writer's own pieces do it about as much as the drafts that they changed."""
    drafts = [vote.edit.before for vote in support]
    pieces = [piece.layout for piece in own if piece.layout.language == drafts[0].language]
    counts = [len(check.breaches(piece)) for piece in pieces]
    if sum(map(bool, counts)) < 2 or isinstance(check, With | Required):
        return False
    if is_about_the_whole(check):
        return sum(counts) > len(pieces) / 2
    usual = sum(counts) / sum(piece.words for piece in pieces)
    in_drafts = sum(len(check.breaches(draft)) for draft in drafts) / sum(d.words for d in drafts)
    return usual >= 0.5 * in_drafts


def _merged(found: list[ProposedRule]) -> list[ProposedRule]:
    """Where one rule covers another, only the wider is put to the writer."""
    suggested = {(one.check, one.kind) for one in found}
    merged = []
    for one in found:
        if one.check == Without("subheadings") and (Without("title"), one.kind) in suggested:
            check = Without("headings")
            text = check.as_rule(language_of(one.text))
            merged.append(replace(one, subject=without("headings"), check=check, text=text))
        elif suggested.isdisjoint(_covering(one)):
            merged.append(one)
    return merged


def _covering(one: ProposedRule) -> list[tuple[Check, Kind | None]]:
    """The wider checks that would make this suggestion needless, each with its scope."""
    if isinstance(one.check, Banned) and words.cues("hedges").fullmatch(one.check.phrase):
        return [(Without("hedges"), kind) for kind in (one.kind, None)]
    if one.check in (Without("opening_question"), Without("closing_question")):
        return [(Without("questions"), kind) for kind in (one.kind, None)]
    return [(Without("subheadings"), one.kind)] if one.check == Without("title") else []


def _round_up(value: float, step: int) -> int:
    return math.ceil(value / step) * step
