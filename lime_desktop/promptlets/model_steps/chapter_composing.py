"""Asks a model to compose a chapter from its fragments, citing those behind each paragraph."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from lime_desktop.brief.personality_boundary import as_data, from_data
from lime_desktop.core.errors import LimeError
from lime_desktop.core.vocabulary import DataKind, Job
from lime_desktop.inference.cloud.ledger import Purpose, SentText
from lime_desktop.inference.request import Request
from lime_desktop.inference.routing import Model
from lime_desktop.promptlets.declarations import Promptlet, Trigger, Way
from lime_desktop.promptlets.questions import ModelStep, Question, prompt
from lime_desktop.stories.composed import ComposedParagraph
from lime_desktop.stories.values import Chapter
from lime_desktop.text.measure import language_of

_CITATION = re.compile(r" ?[\[【](\d{1,5}(?: ?[,，、] ?\d{1,5})*)[\]】]")


@dataclass(frozen=True)
class ChapterMaterial:
    space_id: str
    chapter: Chapter
    stories: Sequence[dict[str, str]]
    """In the book's order. Each has its fragments' wordings, by id."""

    @property
    def wordings(self) -> dict[str, str]:
        return {source_id: text for story in self.stories for source_id, text in story.items()}


@dataclass(frozen=True)
class Composition:
    paragraphs: Sequence[ComposedParagraph]
    answer: str
    """As the model gave it."""


def _question(material: ChapterMaterial, model: Model) -> Question:
    whole = "\n".join(material.wordings.values())
    language, tokens = language_of(whole), model.tokens(whole)
    if tokens > model.context // 4:
        raise LimeError("chapter_too_long", model=model.title)
    words, numbers = prompt("chapter_composing", language), iter(range(1, len(whole) + 1))
    sent_texts = [SentText("system", words["task"])]
    for place, story in enumerate(material.stories, 1):
        sent_texts.append(SentText("user", words["story"].format(number=place)))
        sent_texts += [
            SentText("user", f"[{next(numbers)}] <passage>{as_data(text)}</passage>\n", (source,))
            for source, text in story.items()
        ]
    return Question(language, sent_texts, Request((), 2 * tokens + 500), tokens + 100)


def _read(answer: str, material: ChapterMaterial) -> Composition | None:
    """None if it cites nothing, as a refusal does. A citation of no fragment is dropped."""
    by_number, paragraphs = dict(enumerate(material.wordings, 1)), list[ComposedParagraph]()
    for line in from_data(answer).splitlines():
        numbers = re.findall(r"\d+", " ".join(_CITATION.findall(line)))
        cited = tuple(dict.fromkeys(by_number[n] for n in map(int, numbers) if n in by_number))
        if text := _CITATION.sub("", line).strip():
            paragraphs.append(ComposedParagraph(text, cited))
        elif cited and paragraphs:  # The citation has a line to itself.
            last = paragraphs.pop()
            paragraphs.append(ComposedParagraph(last.text, last.source_ids + cited))
    return Composition(paragraphs, answer) if any(one.source_ids for one in paragraphs) else None


CHAPTER_COMPOSING = ModelStep(
    Promptlet(
        "chapter composing",
        {Trigger.ASKED},
        ways={Way.CAPABLE},
        sends=frozenset({DataKind.REQUEST}),
    ),
    _question,
    _read,
    job=Job.DRAFTING,
    purpose=Purpose.STORIES,
    rejection="chapter_uncited",
)
