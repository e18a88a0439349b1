"""The map of what the writer thinks: themes, the links between them, and the gaps."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum

from lime_desktop.app.lime import Lime
from lime_desktop.app.voice import insights
from lime_desktop.brief.values import Role
from lime_desktop.claims import passing_state_store
from lime_desktop.claims import store as insight_store
from lime_desktop.claims.values import Insight, Quotation
from lime_desktop.drafts import store as draft_store
from lime_desktop.memory.store.sources import Source
from lime_desktop.memory.upkeep.fact_patterns import topic_terms
from lime_desktop.text.measure import count_han
from lime_desktop.text.passages import one_line
from lime_desktop.text.prose import without_markup
from lime_desktop.vault.database import Db

_OF_EACH = 3
_QUESTIONS_READ = 50
_THIN = 2


class IdeaKind(StrEnum):
    LINK = "link"
    THIN = "thin"
    QUESTION = "question"


@dataclass(frozen=True)
class ThemeDetails:
    name: str
    insights: tuple[Insight, ...]
    """The most central first."""


@dataclass(frozen=True)
class WritingIdea:
    """Something to write about."""

    kind: IdeaKind
    themes: tuple[str, ...]
    quotations: tuple[Quotation, ...]

    @property
    def sources(self) -> list[Source]:
        return [quotation.source for quotation in self.quotations]


@dataclass(frozen=True)
class ThemeOverview:
    themes: tuple[ThemeDetails, ...]
    """Largest first."""
    links: tuple[tuple[int, int, float], ...]
    """Two places among the themes, and how strongly they are linked."""
    ideas: tuple[WritingIdea, ...]
    set_aside: tuple[Insight, ...]
    """Demoted, or confirmed and switched off."""


def overview(lime: Lime, space_id: str) -> ThemeOverview:
    """Groups the confirmed insights into themes. It may wait on the embedder."""
    with lime.vault.read() as db:
        every = [one for one in insight_store.every(db, space_id) if not one.declined]
        unanswered = list(_open_questions(db, space_id, every))[:_OF_EACH]
    active = [one for one in every if one.holds]
    aside = tuple(one for one in every if one.demoted or (one.record and one.is_off))
    asked = [WritingIdea(IdeaKind.QUESTION, (), (question,)) for question in unanswered]
    if not active:
        return ThemeOverview((), (), tuple(asked), aside)
    from lime_desktop.claims.themes import themes_in  # numpy is slow to import.

    vectors = insights.vectors_of(lime, active)
    found = themes_in([one.text for one in active], [vectors.get(one.id) for one in active])
    groups = [tuple(active[member] for member in theme.members) for theme in found.themes]
    given = _given_names(groups)
    themes = tuple(
        ThemeDetails(given.get(place) or _name(theme.words) or one_line(group[0].text), group)
        for place, (theme, group) in enumerate(zip(found.themes, groups, strict=True))
    )
    link_ideas = [
        WritingIdea(
            IdeaKind.LINK,
            tuple(themes[place].name for place in link.themes),
            tuple(_as_quotation(active[member]) for member in link.members),
        )
        for link in found.links[:_OF_EACH]
    ]
    # Beside nothing fuller, a theme is not thin but only new.
    thin = [t for t in themes if len(t.insights) <= _THIN < len(themes[0].insights)]
    gaps = [
        WritingIdea(IdeaKind.THIN, (t.name,), tuple(map(_as_quotation, t.insights)))
        for t in thin[:_OF_EACH]
    ]
    links = tuple((*link.themes, link.strength) for link in found.links)
    return ThemeOverview(themes, links, (*link_ideas, *gaps, *asked), aside)


def dismiss(lime: Lime, question: Quotation) -> None:
    with lime.vault.write() as db:
        passing_state_store.dismiss(db, question)


def _open_questions(db: Db, space_id: str, views: Sequence[Insight]) -> Iterator[Quotation]:
    """Skips a question if a later view is on its subject, or a draft was written from it."""
    for question in passing_state_store.questions(db, space_id, _QUESTIONS_READ):
        asked = topic_terms(without_markup(question.words))
        later = (view for view in views if view.at >= question.source.at)
        is_answered = any(2 * len(asked & topic_terms(view.text)) >= len(asked) for view in later)
        if not (is_answered or draft_store.that_used(db, question.source.id, [Role.GIVEN])):
            yield question


def _as_quotation(insight: Insight) -> Quotation:
    assert insight.record
    return Quotation(insight.record, insight.text)


def _given_names(groups: Sequence[Sequence[Insight]]) -> dict[int, str]:
    """Themes shift as insights come. A model's name stays with the one that has most of its own."""
    sizes = Counter(insight.theme for group in groups for insight in group)
    return {
        place: name
        for place, group in enumerate(groups)
        for name, count in Counter(one.theme for one in group if one.theme).most_common(1)
        if 2 * count > sizes[name]
    }


def _name(words: Sequence[str]) -> str:
    name = ("、" if any(map(count_han, words)) else ", ").join(words)
    return name[:1].upper() + name[1:]
