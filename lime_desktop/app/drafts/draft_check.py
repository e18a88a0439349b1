"""Reviewing a draft: its voice score, broken rules, contradictions and doubtful phrases."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import TYPE_CHECKING

from lime_desktop.app.drafts import contradiction_check, draft_grounds
from lime_desktop.app.drafts.context import rules_in_force
from lime_desktop.app.drafts.context.rules_in_force import BindingRule
from lime_desktop.app.drafts.open_draft import OpenDraft
from lime_desktop.app.drafts.tallies import Tally, tallies
from lime_desktop.app.lime import Lime
from lime_desktop.app.voice import measurements
from lime_desktop.brief.gaps import gaps_in, unwritten_sections
from lime_desktop.brief.task import wording
from lime_desktop.claims.values import Quotation
from lime_desktop.core.vocabulary import Kind
from lime_desktop.drafts import (
    brief_store,
    dismissals,
    tagged_replies,
    turn_store,
)
from lime_desktop.drafts.authorship import Author
from lime_desktop.promptlets import catalogue
from lime_desktop.promptlets.declarations import Condition, Trigger
from lime_desktop.promptlets.router import PromptletRouter
from lime_desktop.taste import cliches_and_inventions
from lime_desktop.taste.checks import Banned, Check, Required
from lime_desktop.taste.counts import Counted
from lime_desktop.taste.layout import Layout, Spans
from lime_desktop.text.measure import HAN, Language, language_of
from lime_desktop.text.passages import Span
from lime_desktop.voice import habits
from lime_desktop.voice.habit_summary import Contrast, contrasts

if TYPE_CHECKING:
    from lime_desktop.voice.voice_score import Likeness

_MOST_QUOTED = 6
_READ_CLOSELY = 30_000
"""Of a longer draft, so many characters, up to a model's last, are read for voice and doubts."""


class Doubt(StrEnum):
    RULE = "rule"
    CONTRADICTS = "contradicts"
    COPIED = "copied"
    UNSUPPORTED = "unsupported"
    CLICHE = "cliche"
    MODEL_HABIT = "model_habit"
    GAP = "gap"
    EDITOR = "editor"


_TO_REWORD = (Doubt.CLICHE, Doubt.COPIED, Doubt.MODEL_HABIT)


@dataclass(frozen=True)
class Mark:
    doubt: Doubt
    span: Span | None
    """None when it is about the draft as a whole."""
    about: str = ""
    """The rule or request that is broken, the attachment that is copied, or a note or a habit."""
    check: Check | None = None
    said: Quotation | None = None
    """The earlier statement that the span contradicts."""
    tally: Tally | None = None


@dataclass(frozen=True)
class Review:
    text: str
    language: Language
    likeness: "Likeness"
    knows_the_voice: bool
    contrasts: tuple[Contrast, ...]
    marks: tuple[Mark, ...]
    """Unless they ask, the writer's own text is marked only for gaps, contradictions and notes."""
    checked: tuple[BindingRule, ...]
    breached: frozenset[str] = frozenset()
    """The rules that anything on the page breaks, whether it is marked or not."""
    rule_count: int = 0
    """How many of the writer's rules hold for the draft, with those that code cannot check."""
    holds_own_words: bool = False
    trace: Mapping[str, str] = field(default_factory=dict, compare=False)
    """What the promptlet router decided."""

    @property
    def broken(self) -> frozenset[str]:
        return frozenset(mark.about for mark in self.marks if mark.doubt is Doubt.RULE)

    @property
    def followed(self) -> frozenset[str]:
        return frozenset(rule.text for rule in self.checked if rule.is_whole) - self.breached

    @property
    def adjustment(self) -> str:
        """A revision request that would fix the marks; empty if there is nothing to fix.

        It quotes only the draft, so it may be sent wherever the draft may.
        """
        words, language = wording(self.language), self.language
        checks = (mark.check for mark in self.marks if mark.check)
        lines = [c.as_rule(language) for c in checks if not _names_words(c)]
        quoted = [
            f"“{self.text[mark.span[0] : mark.span[1]][:80]}”"
            for mark in self.marks
            if mark.span
            and (
                mark.doubt in _TO_REWORD
                or (_names_words(mark.check) and not _asks_for_words(mark.check))
            )
        ]
        if quoted:
            lines.append(
                words["reword"].format(text=" ".join(dict.fromkeys(quoted[:_MOST_QUOTED])))
            )
        if any(_asks_for_words(mark.check) for mark in self.marks):
            lines.append(words["add_what_rules_ask"])
        if self.likeness.band in ("unlike", "somewhat"):
            lines.append(words["closer"])
        return " ".join(dict.fromkeys(lines))


def review_if_due(lime: Lime, draft: OpenDraft) -> Review | None:
    """Review a draft if a model wrote part of it, or if there is something to mark."""
    own_too = lime.preferences.current.checks_own_words and bool(draft.text.strip())
    is_due = (
        own_too
        or draft.content.words_by(Author.MODEL)
        or _editors_notes(lime, draft)
        or _contradictions(lime, draft)
    )
    return review(lime, draft, own_too) if is_due else None


def review(lime: Lime, draft: OpenDraft, own_too: bool = False) -> Review:
    """With `own_too`, the writer's own words are held to the rules as well."""
    content, space_id, kind = draft.content, draft.draft.space_id, draft.draft.kind
    layout, by_model = Layout(content.text), Spans(content.spans_by(Author.MODEL))
    with lime.vault.read() as db:
        plain = brief_store.was_plain(db, draft.draft.id)
        bound = rules_in_force.bound(
            lime, db, space_id, kind, draft.requests, plain, draft.draft.standing
        )
        rule_count = 0 if plain else rules_in_force.count(lime, db, space_id, kind)
        judge = measurements.scorer(lime, db, space_id, layout.language)
        seen = measurements.habit_summary(lime, db, space_id, layout.language, kind)
        given, kept = draft_grounds.supporting_text(db, draft), draft_grounds.kept_text(db, draft)
        borrowed = [*draft_grounds.copied_from_attachments(db, draft)]
    router = PromptletRouter(Trigger.REVIEW, {Condition.NO_RULES: not bound})
    start = max(content.authors.rfind(Author.MODEL) + 1 - _READ_CLOSELY, 0)
    part = Layout(content.text[start : start + _READ_CLOSELY])
    likeness = router.run(catalogue.VOICE_FIT, judge.voiceprint, part.text)
    found = _breaches(router, bound, layout) if router.picks(catalogue.TASTE_FIT) else ()
    gaps = gaps_in(content.text)
    stands = _stands(draft, gaps)
    breaches = [
        m for m in found if stands(m) and not _is_in_a_given_name(m, layout, by_model, given)
    ]
    # Text that the writer gave to write from may be repeated, and so may the draft's own.
    copied = (s for s in likeness.copied if part[s] not in given and part[s] not in kept)
    cliches = (span for span in judge.phrases.cliches_in(part) if part[span] not in given)
    in_part = (
        *((Doubt.COPIED, span, "") for span in copied),
        *((Doubt.UNSUPPORTED, s, "") for s in cliches_and_inventions.unsupported(part, given)),
        *((Doubt.CLICHE, span, "") for span in cliches),
        *((Doubt.MODEL_HABIT, span, name) for name, span in judge.habits.overdone_in(part)),
    )
    doubts = (
        *(Mark(Doubt.COPIED, span, title) for span, title in borrowed),
        *(Mark(doubt, (start + a, start + b), about) for doubt, (a, b), about in in_part),
    )
    has_model = bool(content.words_by(Author.MODEL))
    shown = [m for m in breaches if own_too or (by_model.touches(m.span) if m.span else has_model)]
    beside = (*_contradictions(lime, draft), *_editors_notes(lime, draft, shown))
    standing = (m for m in doubts if m.span and by_model.touches(m.span) and stands(m))
    is_checked, breached = has_model or own_too, frozenset(mark.about for mark in breaches)
    return Review(
        content.text,
        layout.language,
        likeness,
        judge.voiceprint.knows_enough,
        tuple(contrasts(habits.measure(part.text), seen.habits)) if seen else (),
        (
            *(Mark(Doubt.GAP, span) for span in gaps),
            *filter(stands, beside),
            *shown,
            *standing,
        ),
        bound if is_checked else (),
        breached if is_checked else frozenset(),
        rule_count if is_checked else 0,
        own_too,
        router.trace,
    )


def _stands(draft: OpenDraft, gaps: Sequence[Span]) -> Callable[[Mark], bool]:
    """Whether a mark is one that the writer has not left, and is not on a plan for the piece."""
    text, dismissed, planned = draft.text, draft.draft.dismissed, Spans(gaps)
    is_an_outline = bool(gaps and unwritten_sections(text))

    def stands(mark: Mark) -> bool:
        if mark.span is None:
            return not is_an_outline
        return not (planned.holds(mark.span) or dismissals.has(dismissed, text, mark.span))

    return stands


def _names_words(check: Check | None) -> bool:
    if isinstance(check, Counted):
        return bool(check.phrases or check.exceptions or check.when)
    return isinstance(check, Banned | Required)


def _asks_for_words(check: Check | None) -> bool:
    is_wanted = isinstance(check, Required) or (isinstance(check, Counted) and check.least > 0)
    return is_wanted and _names_words(check)


def _editors_notes(lime: Lime, draft: OpenDraft, breaches: Sequence[Mark] = ()) -> tuple[Mark, ...]:
    """Less those about a rule, on words that code has marked already."""
    with lime.vault.read() as db:
        read = tagged_replies.editors_read(turn_store.last_read(db, draft.draft.id), draft.text)
    marked = Spans(mark.span for mark in breaches if mark.span)
    new = (
        n
        for n in read.notes
        if not (n.concern is tagged_replies.Concern.RULE and marked.touches(n.span))
    )
    return tuple(Mark(Doubt.EDITOR, note.span, note.text) for note in new)


def _contradictions(lime: Lime, draft: OpenDraft) -> tuple[Mark, ...]:
    if draft.draft.kind in (Kind.STORY, Kind.SCRIPT):  # There "I" may be anybody.
        return ()
    with lime.vault.read() as db:
        found = contradiction_check.contradictions_in(
            db, draft.draft.space_id, draft.text, lime.clock()
        )
        return tuple(Mark(Doubt.CONTRADICTS, span, said=said) for span, said in found)


def score(lime: Lime, space_id: str, text: str) -> "Likeness":
    with lime.vault.read() as db:
        judge = measurements.scorer(lime, db, space_id, language_of(text))
    return PromptletRouter(Trigger.REVIEW).run(catalogue.VOICE_FIT, judge.voiceprint, text)


def _breaches(
    router: PromptletRouter, bound: tuple[BindingRule, ...], layout: Layout
) -> Iterator[Mark]:
    for rule in bound:
        for check in rule.checks:
            spans = router.run(catalogue.TASTE_FIT, check, layout)
            for span, tally in zip(spans, tallies(check, layout, spans), strict=True):
                yield Mark(Doubt.RULE, span, rule.text, check, tally=tally)


def _is_in_a_given_name(mark: Mark, layout: Layout, by_model: Spans, given: str) -> bool:
    """Whether the marked word begins a longer name that the writer gave, as in "Harbor Bakery"."""
    start, end = mark.span or (0, 0)
    rest = re.match(f" [A-Z]\\w+|[{HAN}]", layout.text[end : end + 40])
    is_a_word = layout.text[start:end].isalpha() and by_model.touches((start, end))
    return bool(
        is_a_word
        and not isinstance(mark.check, Counted)
        and rest
        and layout.text[start:end] + rest[0] in given
    )
