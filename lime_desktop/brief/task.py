"""The task's own part of a brief: the request, the draft it concerns, and the answer's size."""

import math
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

from lime_desktop import bundled
from lime_desktop.brief.budget import PREMIUM_CANDIDATES
from lime_desktop.brief.demands import CHINESE, WORDS, Demand, demands_in
from lime_desktop.brief.pasted_text import instructions_in
from lime_desktop.brief.personality_boundary import as_data
from lime_desktop.brief.values import Influence, Line, Role
from lime_desktop.core.vocabulary import Action
from lime_desktop.text.languages import is_third_language, names_a_language, written_in
from lime_desktop.text.measure import Language
from lime_desktop.text.passages import ending

_QUOTATION = re.compile(r'["“「][^"”」]*["”」]|https?://\S+')


@dataclass(frozen=True)
class Task:
    action: Action
    request: str
    goal: str = ""
    """The request that the draft began with, when this is a later one."""
    before: str = ""
    """The text that the answer carries on from."""
    passage: str = ""
    """The text that the answer replaces."""

    def so_far(self, limits: "ModelLimits") -> str:
        """As much of the end of the text before as the model is shown."""
        return ending(self.before, limits.context // 6)

    @property
    def not_to_copy(self) -> tuple[str, ...]:
        """A passage that is to be put another way, apart from the quotations in it."""
        rewords = self.action in (Action.LIKE_ME, Action.SHORTER)
        return tuple(_QUOTATION.split(self.passage)) if rewords else ()

    @property
    def last_word(self) -> str:
        """Of an English text that breaks off in mid-sentence, perhaps in mid-word."""
        found = re.search(r"[!-~’]{1,40}\Z", self.before[-40:])
        return found[0] if found and self.language == "en" else ""

    @cached_property
    def instructions(self) -> str:
        return instructions_in(self.request)

    @property
    def text_at_hand(self) -> str:
        """What an answer takes its language from, unless the request names one."""
        return self.passage or self.before[-1000:] or self.request

    @property
    def named_language(self) -> Language | None:
        named = [demand for demand in demands_in(self.instructions) if demand.subject == CHINESE]
        return None if not named else "zh" if named[0].low else "en"

    @cached_property
    def language(self) -> Language:
        """Of the brief's own wording. The English one says nothing of the answer's language."""
        return self.named_language or ("zh" if written_in(self.text_at_hand) == "zh" else "en")

    @property
    def may_be_in_a_third_language(self) -> bool:
        is_asked_for = self.language == "zh" and names_a_language(self.instructions)
        return not self.named_language and (is_asked_for or is_third_language(self.text_at_hand))


@dataclass(frozen=True)
class ModelLimits:
    """What the model can take, counted its way."""

    context: int
    tokens: Callable[[str], int]
    embedded: bool = True
    """The small model inside Lime, whose own earlier turns Lime can write for it."""


def wording(language: Language) -> dict[str, str]:
    return {name: both[language] for name, both in bundled.catalogue("brief").items()}


def takes(language: Language, samples: int) -> list[str]:
    """Each follows another of the writer's pieces, where the brief shows enough of them."""
    words = wording(language)
    if samples >= PREMIUM_CANDIDATES:
        return [words["take_after_sample"].format(text=n + 1) for n in range(1, PREMIUM_CANDIDATES)]
    return [words["second_take"], words["third_take"]]


def task_lines(task: Task, limits: ModelLimits) -> list[Line]:
    words, lines = wording(task.language), _request_lines(task, limits)
    notes = [words["own_language"]] if task.may_be_in_a_third_language else []
    if task.passage and not limits.embedded:
        notes.append(words["if_declining"].format(text=words["no_draft"]))
    place = sum(line.speaker == "user" for line in lines)
    added = (Line(Influence(Role.REQUEST, ""), "user", note) for note in notes)
    return [*lines[:place], *added, *lines[place:]]


def _request_lines(task: Task, limits: ModelLimits) -> list[Line]:
    words = wording(task.language)

    def line(role: Role, pattern: str, text: str) -> list[Line]:
        sent = words[pattern].format(text=as_data(text) if role is Role.DRAFT else text)
        return [Line(Influence(role, ""), "user", sent)] if text else []

    if task.action is Action.DRAFT:
        return line(Role.REQUEST, "draft", task.request)
    if task.action is Action.CONTINUE:
        so_far = task.so_far(limits)
        lines = line(Role.REQUEST, "goal", task.goal)
        if not limits.embedded:  # Providers refuse, or ignore, a last turn that is the model's own.
            lines += line(Role.DRAFT, "whole", so_far)
            lines += line(Role.REQUEST, "continue", task.request or words["to_the_end"])
            return lines + line(Role.DRAFT, "from_word", task.last_word)
        lines += line(Role.REQUEST, "draft", task.request or words["carry_on"])
        gap = task.before[len(task.before.rstrip()) :]
        return [*lines, Line(Influence(Role.DRAFT, ""), "assistant", so_far + gap)]
    if task.action is Action.REVISE:
        lines = line(Role.REQUEST, "goal", task.goal) + line(Role.DRAFT, "whole", task.passage)
        return lines + line(Role.REQUEST, "revise", task.request)
    # The passage goes alone. A small model shown what comes before it rewrites that too, and a
    # provider is sent no more of a draft than the writer selected.
    lines = line(Role.DRAFT, "passage", task.passage)
    return lines + line(Role.REQUEST, "rewrite", task.request or words[task.action])


def answer_tokens(task: Task, standing: Sequence[Demand], limits: ModelLimits) -> int:
    """A ceiling for the answer: generous, because an answer that reaches it is cut off."""
    existing = limits.tokens(task.passage)
    if task.action.on_selection:
        return existing * (2 if task.action is Action.SHORTER else 4) + 400
    # A length that was taken for part of pasted text must not cut the answer off.
    asked = _asked_tokens(task, standing, limits)
    return 2 * max(asked, _asked_tokens(task, demands_in(task.request), limits), existing) + 800


def likely_tokens(task: Task, standing: Sequence[Demand], limits: ModelLimits) -> int:
    """How long the answer will probably be, for an estimate of its cost."""
    stretch = {Action.SHORTER: 0.5, Action.LONGER: 2}.get(task.action, 1)
    return round(limits.tokens(task.passage) * stretch) or _asked_tokens(task, standing, limits)


def _asked_tokens(task: Task, standing: Sequence[Demand], limits: ModelLimits) -> int:
    length = next((demand for demand in standing if demand.subject == WORDS), None)
    words = 300.0 if length is None else length.low if math.isinf(length.high) else length.high
    a_word = limits.tokens("字" * 100 if task.language == "zh" else "words " * 100) / 100
    return round(words * a_word)
