"""Asks a capable model to name themes, and to infer what views of several themes have in common."""

from dataclasses import dataclass
from typing import Any

from pydantic import BaseModel, Field

from lime_desktop.brief.personality_boundary import as_data, from_data
from lime_desktop.claims.values import LONGEST, Insight, Quotation
from lime_desktop.inference.cloud.ledger import SentText
from lime_desktop.inference.request import Request
from lime_desktop.inference.routing import Model
from lime_desktop.promptlets.declarations import HELPER_WORK, Promptlet, Trigger, Way
from lime_desktop.promptlets.questions import ModelStep, Question, parse_json, prompt, valid
from lime_desktop.text.measure import estimate_tokens, language_of
from lime_desktop.text.verbatim import as_written

_MAX_TOKENS, _LIKELY_TOKENS = 4000, 500
_MOST_INSIGHTS = 3


@dataclass(frozen=True)
class ShownThemes:
    themes: tuple[tuple[Insight, ...], ...]
    offered: tuple[Insight, ...]
    """What was inferred before, whatever the writer made of it."""

    @property
    def numbered(self) -> dict[int, tuple[int, Insight]]:
        """Each insight, with the number of its theme."""
        every = ((n, insight) for n, theme in enumerate(self.themes, start=1) for insight in theme)
        return dict(enumerate(every, start=1))


@dataclass(frozen=True)
class ThemeReading:
    names: tuple[tuple[str, tuple[Insight, ...]], ...]
    inferred: tuple[tuple[str, tuple[Quotation, ...]], ...]


class _Name(BaseModel, str_strip_whitespace=True):
    theme: int
    name: str = Field(min_length=1, max_length=40)


class _Quote(BaseModel):
    note: int
    quote: str


class _Inferred(BaseModel, str_strip_whitespace=True):
    text: str = Field(min_length=4)
    quotes: list[Any]


class _Answer(BaseModel):
    names: list[Any]
    insights: list[Any] = []


def _question(shown: ShownThemes, _: Model) -> Question:
    language = language_of("\n".join(one.text for theme in shown.themes for one in theme))
    words = prompt("theme_reading", language)
    sent_texts, heading = [SentText("user", words["task"])], 0
    for number, (theme, insight) in shown.numbered.items():
        if theme != heading:
            sent_texts.append(SentText("user", words["theme"].format(number=(heading := theme))))
        text = f'<note n="{number}">{as_data(insight.text)}</note>\n'
        sent_texts.append(SentText("user", text, _source_ids(insight)))
    for insight in shown.offered:
        text = words["offered"].format(text=as_data(insight.text))
        sent_texts.append(SentText("user", text, _source_ids(insight)))
    return Question(language, sent_texts, Request((), _MAX_TOKENS), _LIKELY_TOKENS)


def _source_ids(insight: Insight) -> tuple[str, ...]:
    return tuple(source.id for source in insight.sources)


def _read(answer: str, shown: ShownThemes) -> ThemeReading | None:
    if (parsed := parse_json(_Answer, answer)) is None:
        return None
    themes = dict(enumerate(shown.themes, start=1))
    named = (one for one in valid(_Name, parsed.names) if one.theme in themes)
    names = {" ".join(one.name.split()): themes[one.theme] for one in named}
    inferred = [
        (" ".join(one.text.split()), quotations)
        for one in valid(_Inferred, parsed.insights)
        if estimate_tokens(one.text) <= LONGEST and (quotations := _quotations(one, shown))
    ]
    return ThemeReading(tuple(names.items()), tuple(inferred[:_MOST_INSIGHTS]))


def _quotations(inferred: _Inferred, shown: ShownThemes) -> tuple[Quotation, ...]:
    """None unless they are true, and come from two themes and two items."""
    known, quoted = shown.numbered, dict[Quotation, int]()
    for one in (one for one in valid(_Quote, inferred.quotes) if one.note in known):
        theme, insight = known[one.note]
        if as_written(from_data(one.quote), insight.text):
            same = (said for said in insight.wordings if said.words == insight.text)
            quoted[next(same)] = theme
    is_across = len(set(quoted.values())) > 1 and len({said.source.id for said in quoted}) > 1
    return tuple(quoted) if is_across else ()


THEME_READING = ModelStep(
    Promptlet(
        "theme reading", {Trigger.ASKED, Trigger.IDLE}, ways={Way.CAPABLE}, sends=HELPER_WORK
    ),
    _question,
    _read,
    needs_whole_answer=True,
)
