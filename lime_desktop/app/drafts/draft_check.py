"""Reviewing a draft: its voice score, broken rules, contradictions and doubtful phrases."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import TYPE_CHECKING

from lime_desktop.app.drafts import contradiction_check
from lime_desktop.app.drafts.context import rules_in_force
from lime_desktop.app.drafts.context.rules_in_force import BindingRule
from lime_desktop.app.drafts.open_draft import OpenDraft
from lime_desktop.app.lime import Lime
from lime_desktop.app.voice import measurements
from lime_desktop.brief.budget import LONGEST_GIVEN
from lime_desktop.brief.gaps import gaps_in, unwritten_sections
from lime_desktop.brief.task import wording
from lime_desktop.brief.values import Role
from lime_desktop.claims.values import Quotation
from lime_desktop.core.vocabulary import Kind
from lime_desktop.drafts import (
    attachment_store,
    brief_store,
    dismissals,
    tagged_replies,
    turn_store,
)
from lime_desktop.drafts import store as draft_store
from lime_desktop.drafts.authorship import Author
from lime_desktop.memory.store import sources
from lime_desktop.memory.store.sources import Form
from lime_desktop.promptlets import catalogue
from lime_desktop.promptlets.declarations import Condition, Trigger
from lime_desktop.promptlets.router import PromptletRouter
from lime_desktop.taste import cliches_and_inventions
from lime_desktop.taste.checks import Banned, Check, Required
from lime_desktop.taste.counts import Counted
from lime_desktop.taste.layout import Layout, Spans
from lime_desktop.text.measure import HAN, Language, language_of
from lime_desktop.text.passages import Span
from lime_desktop.vault.database import Db
from lime_desktop.voice import habits
from lime_desktop.voice.copied_spans import Originals
from lime_desktop.voice.habit_summary import Contrast, contrasts

if TYPE_CHECKING:
    from lime_desktop.voice.voice_score import Likeness

_MOST_QUOTED = 6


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
    followed: frozenset[str] = frozenset()
    """The rules that were checked whole, and that nothing on the page breaks."""
    trace: Mapping[str, str] = field(default_factory=dict, compare=False)
    """What the promptlet router decided."""

    @property
    def broken(self) -> frozenset[str]:
        return frozenset(mark.about for mark in self.marks if mark.doubt is Doubt.RULE)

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
    content, space_id, draft_id = draft.content, draft.draft.space_id, draft.draft.id
    layout, by_model = Layout(content.text), Spans(content.spans_by(Author.MODEL))
    with lime.vault.read() as db:
        plain = brief_store.was_plain(db, draft_id)
        bound = rules_in_force.bound(
            lime, db, space_id, draft.draft.kind, draft.requests, plain, draft.draft.standing
        )
        judge = measurements.scorer(lime, db, space_id, layout.language)
        seen = measurements.habit_summary(lime, db, space_id, layout.language, draft.draft.kind)
        given = _supporting_text(db, draft)
        kept = sources.select(db, space_id, Form.PIECE, origin=draft.draft.origin)
        repeatable = "\n".join([given, *(sources.text_of(db, one.id) for one in kept)])
        borrowed = [*_copied_from_attachments(db, draft)]
    contradictions = _contradictions(lime, draft)
    router = PromptletRouter(Trigger.REVIEW, {Condition.NO_RULES: not bound})
    likeness = router.run(catalogue.VOICE_FIT, judge.voiceprint, content.text)
    # Text that the writer gave to write from may be repeated, and so may the draft's own.
    copied = (span for span in likeness.copied if layout[span] not in repeatable)
    found = _breaches(router, bound, layout) if router.picks(catalogue.TASTE_FIT) else ()
    breaches = [
        mark
        for mark in found
        if not (
            mark.span and by_model.touches(mark.span) and _is_in_a_given_name(mark, layout, given)
        )
    ]
    cliches = (span for span in judge.phrases.cliches_in(layout) if layout[span] not in given)
    unsupported = cliches_and_inventions.unsupported(layout, given)
    marks = (
        *breaches,
        *(Mark(Doubt.COPIED, span) for span in copied),
        *borrowed,
        *(Mark(Doubt.UNSUPPORTED, span) for span in unsupported),
        *(Mark(Doubt.CLICHE, span) for span in cliches),
        *(Mark(Doubt.MODEL_HABIT, span, name) for name, span in judge.habits.overdone_in(layout)),
    )
    has_model = bool(content.words_by(Author.MODEL))
    gaps, is_an_outline = (
        Spans(gaps_in(content.text)),
        bool(gaps_in(content.text) and unwritten_sections(content.text)),
    )
    checked = bound if has_model or own_too else ()

    def is_shown(mark: Mark) -> bool:
        if gaps.holds(mark.span) if mark.span else is_an_outline:
            return False
        is_the_model_s = by_model.touches(mark.span) if mark.span else has_model
        return is_the_model_s or (own_too and mark.doubt is Doubt.RULE)

    dismissed = draft.draft.dismissed
    shown = (
        *(Mark(Doubt.GAP, span) for span in gaps),
        *contradictions,
        *_editors_notes(lime, draft),
        *filter(is_shown, marks),
    )
    return Review(
        content.text,
        layout.language,
        likeness,
        judge.voiceprint.knows_enough,
        tuple(contrasts(habits.measure(content.text), seen.habits)) if seen else (),
        tuple(m for m in shown if not (m.span and dismissals.has(dismissed, layout[m.span]))),
        checked,
        frozenset(rule.text for rule in checked if rule.is_whole) - {m.about for m in breaches},
        router.trace,
    )


def _names_words(check: Check | None) -> bool:
    if isinstance(check, Counted):
        return bool(check.phrases or check.exceptions or check.when)
    return isinstance(check, Banned | Required)


def _asks_for_words(check: Check | None) -> bool:
    is_wanted = isinstance(check, Required) or (isinstance(check, Counted) and check.least > 0)
    return is_wanted and _names_words(check)


def _copied_from_attachments(db: Db, draft: OpenDraft) -> Iterator[Mark]:
    for attachment in attachment_store.of(db, draft.draft.id):
        source = sources.get(db, attachment.source_id)
        original = Originals([sources.text_of(db, source.id)[:LONGEST_GIVEN]])
        yield from (
            Mark(Doubt.COPIED, span, source.title) for span in original.spans_in(draft.text)
        )


def _editors_notes(lime: Lime, draft: OpenDraft) -> tuple[Mark, ...]:
    with lime.vault.read() as db:
        read = tagged_replies.editors_read(turn_store.last_read(db, draft.draft.id), draft.text)
    return tuple(Mark(Doubt.EDITOR, note.span, note.text) for note in read.notes)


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
            yield from (Mark(Doubt.RULE, span, rule.text, check) for span in spans)


def _is_in_a_given_name(mark: Mark, layout: Layout, given: str) -> bool:
    """Whether the marked word begins a longer name that the writer gave, as in "Harbor Bakery"."""
    start, end = mark.span or (0, 0)
    rest = re.match(f" [A-Z]\\w+|[{HAN}]", layout.text[end : end + 40])
    is_a_word = layout.text[start:end].isalpha()
    return bool(
        is_a_word
        and not isinstance(mark.check, Counted)
        and rest
        and layout.text[start:end] + rest[0] in given
    )


def _supporting_text(db: Db, draft: OpenDraft) -> str:
    """The text that can support the draft's facts. Style samples are left out."""
    manner = (
        Role.SAMPLE,
        Role.EDIT,
        Role.HABITS,
        Role.GUIDE,
        Role.TEMPLATE,
        Role.SHAPE,
        Role.CONVERSATION,
    )
    roles = [role for role in Role if role not in manner]
    own = (text for author, text in draft.content.spans() if author is Author.WRITER)
    original = draft_store.versions(db, draft.draft.original_id or "", 1)
    return "\n".join(
        [
            *(version.content.text for version in original),
            draft.draft.goal,
            draft.draft.notes,
            *brief_store.grounds(db, draft.draft.id, roles),
            *own,
        ]
    )
