"""Turning a model's reply into an answer: cleaning it, repairing it, and checking the rules."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace

from lime_desktop.app.drafts.context.rules_in_force import BindingRule
from lime_desktop.app.drafts.preparation import Prepared
from lime_desktop.brief.task import Task
from lime_desktop.brief.values import FOR_THEIR_FACTS, Influence, Role, Verdict
from lime_desktop.core.vocabulary import Action, Kind
from lime_desktop.drafts.authorship import Author, reworked
from lime_desktop.drafts.reply_cleaning import cleaned
from lime_desktop.drafts.reply_context import ReplyContext
from lime_desktop.drafts.reply_rejection import Rejection, rejection
from lime_desktop.inference.request import Ending
from lime_desktop.publishing import threads
from lime_desktop.publishing.channel_limits import THREAD
from lime_desktop.taste.checks import Banned, Check, is_about_the_whole
from lime_desktop.taste.layout import Layout, Spans
from lime_desktop.taste.safe_repairs import Repair, repaired
from lime_desktop.text.languages import is_third_language, languages_in, names_a_language
from lime_desktop.text.passages import Span

_NEAR = 200
_INSTRUCTION_ROLES = (
    Role.STANDING,
    Role.CONSTRAINT,
    Role.RULE,
    Role.VOICE,
    Role.BRAND_VOICE,
    Role.AUDIENCE,
)


@dataclass(frozen=True)
class Answer:
    reply: str
    """The raw reply."""
    text: str
    """The cleaned and repaired text."""
    ending: Ending
    repairs: tuple[Repair, ...] = ()
    """Their offsets are relative to the whole page."""
    cuts: tuple[Repair, ...] = ()
    """The chatter that was removed from each end."""
    rejection: Rejection | None = None

    @property
    def is_as_it_came(self) -> bool:
        is_verbatim = self.text.strip() in self.reply
        return is_verbatim and not (self.repairs or self.cuts or self.rejection)


class AnswerReader:
    """Reads the replies to one request, in the place in the draft where they will go."""

    def __init__(self, prepared: Prepared) -> None:
        (start, end), base = prepared.span, prepared.page
        self._is_a_thread = prepared.channel == THREAD
        self._prepared, self._replaced = prepared, base[start:end]
        self.context = _context(prepared, base.text)
        self._before, self._after = self.context.before, self.context.after
        material = (i.text for i in _sent(prepared) if i.role in (*FOR_THEIR_FACTS, Role.NOTES))
        self._own = "\n".join([prepared.task.request, prepared.task.goal, base.text, *material])
        is_whole = prepared.task.action in (Action.DRAFT, Action.REVISE)
        withheld = {
            influence.switch
            for influence in prepared.brief.influences
            if influence.held_back or influence.verdict in (Verdict.PRIVATE, Verdict.WITHHELD)
        }
        self.rules = [
            replace(rule, checks=checks)
            for rule in prepared.bound
            if (checks := _applicable_checks(rule, is_whole, withheld))
        ]

    def read(self, reply: str, ending: Ending) -> Answer:
        piece = cleaned(reply, self.context)
        if ending is Ending.DONE and reply.strip():
            languages = _languages(self._prepared)
            if why := rejection(piece, self.context, languages):
                return Answer(reply, piece, ending, rejection=why)
        text, repairs = self.repaired(self._fitted(piece, ending))
        return Answer(reply, text, ending, repairs, self._cuts(reply, piece, len(text)))

    def _fitted(self, piece: str, ending: Ending) -> str:
        """A section goes under its heading, and a new thread is split into posts that fit."""
        task = self._prepared.task
        if task.action is Action.DRAFT and self._is_a_thread and ending is Ending.DONE:
            return threads.split(piece)
        if not (task.place and task.action is Action.SECTION):
            return piece
        first, _, rest = piece.strip().partition("\n")
        is_heading = first.strip("#* ") == task.place.heading
        return self.context.gap + rest.lstrip() if is_heading else piece

    def repaired_at(self, span: Span, words: str) -> str:
        """New words for a part of the passage, with the safe repairs made in them."""
        page, offset = self._prepared.page.text, self._prepared.span[0]
        start, end = offset + span[0], offset + span[1]
        left, right = page[max(start - _NEAR, 0) : start], page[end : end + _NEAR]
        within = len(left), len(left) + len(words)
        text, _ = repaired(left + words + right, self.checks, self._own, within)
        return text[len(left) : len(text) - len(right)]

    @property
    def checks(self) -> list[tuple[str, Check]]:
        return [(rule.text, check) for rule in self.rules for check in rule.checks]

    def _cuts(self, reply: str, piece: str, length: int) -> tuple[Repair, ...]:
        if not reply:
            return ()
        first, found, last = reply.strip().partition(piece.strip() or reply)
        first = "" if first.strip() == self.context.last_word else first
        ends = ((len(self._before), first), (len(self._before) + length, last))
        return tuple(Repair(place, words, "") for place, words in ends if found and words)

    def repaired(self, piece: str) -> tuple[str, tuple[Repair, ...]]:
        if not self.rules or is_third_language(piece):
            return piece, ()
        start = len(self._before)
        page, made = repaired(
            self.page_with(piece), self.checks, self._own, (start, start + len(piece))
        )
        return page[start : len(page) - len(self._after)], tuple(made)

    def page_with(self, piece: str) -> str:
        return self._before + piece + self._after

    def broken(self, piece: str) -> list[BindingRule]:
        layout = Layout(self.page_with(piece))
        spared = self._not_by_the_model(piece) if self.rules else Spans(())

        def is_broken(check: Check) -> bool:
            return any(not (span and spared.holds(span)) for span in check.breaches(layout))

        return [rule for rule in self.rules if any(map(is_broken, rule.checks))]

    def _not_by_the_model(self, piece: str) -> Spans:
        """The rest of the draft, and the writer's own phrases that the piece left alone."""
        start, end = len(self._before), len(self._before) + len(piece)
        own = reworked(self._replaced, piece).spans_by(Author.WRITER)
        within = ((start + a, start + b) for a, b in own)
        return Spans([(-1, start), *within, (end, end + len(self._after) + 1)])


def _sent(prepared: Prepared) -> Iterator[Influence]:
    return (influence for influence in prepared.brief.influences if influence.verdict.is_sent)


def _context(prepared: Prepared, page: str) -> ReplyContext:
    task, (start, end), is_embedded = prepared.task, prepared.span, prepared.cloud_request is None
    quoted = (Role.SAMPLE, Role.CONSTRAINT, Role.RULE, Role.NOTES, Role.ORIGINAL, *FOR_THEIR_FACTS)
    return ReplyContext(
        task.request,
        "" if task.action is Action.SECTION else task.passage,
        page[:start],
        page[end:],
        "\n".join(i.text for i in _sent(prepared) if i.role in quoted),
        is_email=prepared.brief.kind is Kind.EMAIL,
        gap=_gap(task, start),
        is_mid_sentence=task.action is Action.CONTINUE and not task.before[-1].isspace(),
        last_word="" if is_embedded else task.last_word,
        # Small models follow a rewritten sentence with remarks on it.
        one_paragraph=is_embedded
        and task.action in (Action.SHORTER, Action.LIKE_ME)
        and "\n" not in task.passage,
    )


def _gap(task: Task, start: int) -> str:
    """What goes between the page and the answer's first words."""
    is_under_a_heading = task.action is Action.SECTION and not task.passage
    return "\n\n" if is_under_a_heading else task.before[start:]


def _languages(prepared: Prepared) -> set[str]:
    """The languages that an answer may be in. Empty if Lime cannot tell which was asked for."""
    task = prepared.task
    if task.named_language:
        return {task.named_language}
    instructions = (i.text for i in _sent(prepared) if i.role in _INSTRUCTION_ROLES)
    if names_a_language(task.instructions):
        return set()
    if task.action is not Action.DRAFT:
        return languages_in(task.text_at_hand)
    if any(map(names_a_language, instructions)):
        return set()
    given = (i.text for i in _sent(prepared) if i.role in (Role.GIVEN, Role.NOTES))
    texts = filter(None, (task.request, task.instructions, *given))
    found = {language for text in texts for language in languages_in(text)}
    # A note for Xiaohongshu is asked for in English too, and an empty page has nothing to lose.
    return found | {"en", "zh"} if prepared.span == (0, 0) and found <= {"en", "zh"} else found


def _applicable_checks(
    rule: BindingRule, is_whole: bool, withheld: Collection[str | None]
) -> tuple[Check, ...]:
    """The rule's checks that apply. A withheld rule's replacement words are never inserted."""
    is_withheld = rule.source is not None and rule.source.id in withheld
    return tuple(
        Banned(check.phrase) if is_withheld and isinstance(check, Banned) else check
        for check in rule.checks
        if is_whole or not is_about_the_whole(check)
    )
