"""The task of a brief: the request, the draft that it concerns, and the answer's size."""

import math
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, cached_property

from lime_desktop import bundled
from lime_desktop.brief.budget import PREMIUM_CANDIDATES
from lime_desktop.brief.demands import CHINESE, WORDS, Demand, demands_in
from lime_desktop.brief.pasted_text import instructions_in
from lime_desktop.core.vocabulary import Action
from lime_desktop.text.languages import is_third_language, names_a_language, written_in
from lime_desktop.text.measure import Language, count_words
from lime_desktop.text.passages import ending

_QUOTATION = re.compile(r'["“「][^"”」]*["”」]|https?://\S+')


_LONG = 300
"""In words. For a longer text, replacements cost less than the whole of it again."""
_BESIDE_THE_PAGE = 500


@dataclass(frozen=True)
class Place:
    """Where in a draft an answer goes."""

    preceding: str
    following: str
    outline: str
    heading: str = ""


@dataclass(frozen=True)
class Task:
    action: Action
    request: str
    goal: str = ""
    """The request that the draft began with, when this is a later one."""
    before: str = ""
    """The text that the answer carries on from."""
    passage: str = ""
    """The text that the answer replaces. In talk, the selection."""
    page: str = ""
    """For an answer beside the page: the whole draft."""
    own_share: float = 0
    """How much of that the writer typed."""
    own_passages: tuple[str, ...] = ()
    """Those parts, where a model wrote the rest."""
    place: Place | None = None
    """For a passage or a section that is part of a longer draft."""
    suggests: bool = False
    """Whether the answer is to become suggestions."""

    def wants_replacements(self, embedded: bool) -> bool:
        """Whether to ask for quoted replacements, which the embedded model cannot give."""
        is_long = self.action in (Action.REVISE, Action.ASK) and count_words(self.passage) > _LONG
        return self.suggests and not embedded and (self.action.is_polish or is_long)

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
        if self.action.is_aside:
            return self.request or self.page[:2000]
        outline = self.place.outline if self.place and self.action is Action.SECTION else ""
        return outline or self.passage or self.before[-1000:] or self.request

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


@cache
def wording(language: Language) -> dict[str, str]:
    return {name: both[language] for name, both in bundled.catalogue("brief").items()}


def takes(language: Language, samples: int) -> list[str]:
    """Each follows another of the writer's pieces, where the brief shows enough of them."""
    words = wording(language)
    if samples >= PREMIUM_CANDIDATES:
        return [words["take_after_sample"].format(text=n + 1) for n in range(1, PREMIUM_CANDIDATES)]
    return [words["second_take"], words["third_take"]]


def answer_tokens(task: Task, standing: Sequence[Demand], limits: ModelLimits) -> int:
    """A ceiling for the answer: generous, because an answer that reaches it is cut off."""
    if task.action.is_aside:  # A reply may hold a version for another channel.
        return _BESIDE_THE_PAGE * (1 if limits.embedded else 6)
    existing = limits.tokens(task.passage)
    if task.action.on_selection:
        return existing * (2 if task.action is Action.SHORTER else 4) + 400
    # A length that was taken for part of pasted text must not cut the answer off.
    asked = _asked_tokens(task, standing, limits)
    return 2 * max(asked, _asked_tokens(task, demands_in(task.request), limits), existing) + 800


def likely_tokens(task: Task, standing: Sequence[Demand], limits: ModelLimits) -> int:
    """How long the answer will probably be, for an estimate of its cost."""
    if task.action.is_aside:
        return _BESIDE_THE_PAGE
    stretch = {Action.SHORTER: 0.5, Action.LONGER: 2, Action.SECTION: 0}.get(task.action, 1)
    stretch = 0.3 if task.wants_replacements(limits.embedded) else stretch
    return round(limits.tokens(task.passage) * stretch) or _asked_tokens(task, standing, limits)


def _asked_tokens(task: Task, standing: Sequence[Demand], limits: ModelLimits) -> int:
    if task.action is Action.SECTION:  # Any other length is that of the whole piece.
        standing = demands_in(f"{task.request}\n{task.passage}")
    length = next((demand for demand in standing if demand.subject == WORDS), None)
    words = 300.0 if length is None else length.low if math.isinf(length.high) else length.high
    a_word = limits.tokens("字" * 100 if task.language == "zh" else "words " * 100) / 100
    return round(words * a_word)
