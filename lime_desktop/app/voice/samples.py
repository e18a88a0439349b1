"""Selects the writer's pieces that a brief shows as samples, lists them, and swaps them."""

from dataclasses import dataclass, replace
from functools import partial
from statistics import median_low

from lime_desktop.app.drafts.context import overruled_words
from lime_desktop.app.drafts.context.scope import BriefScope
from lime_desktop.app.lime import Lime
from lime_desktop.app.models.what_may_leave import Clearance
from lime_desktop.brief.budget import budget_for
from lime_desktop.brief.template import OwnShape
from lime_desktop.brief.values import Influence, Role
from lime_desktop.core.errors import LimeError
from lime_desktop.core.vocabulary import Authorship, Kind, Mode
from lime_desktop.memory.store import sample_choices, sources, spaces
from lime_desktop.memory.store.sources import FRAGMENT, Form, Source
from lime_desktop.memory.store.spaces import PERSONAL, Space
from lime_desktop.stories import questions
from lime_desktop.text.measure import Language, count_words, estimate_tokens
from lime_desktop.text.passages import opening
from lime_desktop.text.terms import content_terms, overlap
from lime_desktop.vault.database import Db
from lime_desktop.voice.samples import Sample, ranked, usual_layout

_ON_TOPIC = 0.5
_NEARLY_THE_SAME = 0.8
_MOST_TRIED = 40


@dataclass(frozen=True)
class Selection:
    influences: list[Influence]
    shape: OwnShape | None
    """None unless a piece of the kind asked for is shown."""


@dataclass(frozen=True)
class SampleList:
    """The pieces that an Economy draft of one kind is shown, and those that could replace one."""

    chosen: list[Source]
    others: list[Source]
    is_swapped: bool


def select(lime: Lime, db: Db, scope: BriefScope) -> Selection:
    budget, pool = scope.budget, _pool(lime, db, scope)
    left = budget.samples * budget.sample_tokens
    shown: dict[Sample, Influence] = {}
    openings: list[frozenset[str]] = []
    for sample in pool[:_MOST_TRIED] if budget.samples else ():
        is_extra = len(shown) >= budget.samples
        if is_extra and (len(shown) >= budget.short_samples or left < budget.sample_tokens // 2):
            break
        if is_extra and sample.is_of(scope.kind) < next(iter(shown)).is_of(scope.kind):
            break
        if is_extra and sample.words > budget.sample_tokens // 2:
            continue
        if (influence := _influence(lime, db, scope, sample)) is None:
            continue
        start, cost = influence.text[:600], estimate_tokens(influence.text)
        terms = lime.profiles.of(db, sample.source.space_id).cached(start, partial(_terms, start))
        is_repeat = any(overlap(terms, earlier) > _NEARLY_THE_SAME for earlier in openings)
        if not (is_repeat or (is_extra and cost > budget.sample_tokens // 2)):
            shown[sample], left = influence, left - cost
            openings.append(terms)
    of_kind = [s for s, i in shown.items() if s.is_of(scope.kind) and i.verdict.is_sent]
    if not of_kind:
        return Selection(list(shown.values()), None)
    is_cut = any(count_words(shown[s].text) < s.words * _NEARLY_THE_SAME for s in of_kind)
    words = median_low(s.words for s in pool if s.is_of(scope.kind)) if is_cut else None
    layout = usual_layout([s for s in pool[:_MOST_TRIED] if s.is_of(scope.kind)])
    is_titled = 2 * sum(bool(s.title) for s in of_kind) > len(of_kind)
    return Selection(list(shown.values()), OwnShape(words, is_titled, layout))


def list_samples(lime: Lime, space_id: str, kind: Kind, language: Language) -> SampleList:
    with lime.vault.read() as db:
        space, muted = spaces.get(db, space_id), spaces.muted(db, space_id)
        budget, cleared = budget_for(Mode.ECONOMY), Clearance(lime, db, space_id, leaves=False)
        scope = BriefScope(space, kind, language, budget, "", None, (), muted, cleared)
        chosen = [sources.get(db, i.sources[0]) for i in select(lime, db, scope).influences]
        best_first = [sample.source for sample in _pool(lime, db, scope)]
        own = {"authorship": Authorship.MINE, "language": language}
        every = (
            s
            for i in _sample_space_ids(space)
            for s in sources.select(db, i, Form.PIECE, -1, 0, **own)
        )
        others = dict.fromkeys([*best_first, *(s for s in every if _can_be_sample(s))])
        is_swapped = bool(sample_choices.of(db, space_id, kind))
        barred = {*muted, *questions.closed_fragments(db)}
    return SampleList(
        chosen, [s for s in others if s not in chosen and s.id not in barred], is_swapped
    )


def swap(lime: Lime, space_id: str, kind: Kind, out: str, into: str | None = None) -> None:
    """Replaces sample `out` with `into`, or with Lime's next choice. `out` stays in the Library."""
    with lime.vault.write() as db:
        space = spaces.get(db, space_id)
        for source in (sources.get(db, source_id) for source_id in filter(None, (out, into))):
            if source.space_id not in _sample_space_ids(space):
                raise LimeError("item_elsewhere", id=source.id)
            if source.id == into and not _can_be_sample(source):
                raise LimeError("not_a_sample", title=source.title)
            sample_choices.put(db, space_id, kind, source.id, chosen=source.id == into)


def undo_swaps(lime: Lime, space_id: str) -> None:
    with lime.vault.write() as db:
        sample_choices.clear(db, space_id)


def _terms(text: str) -> frozenset[str]:
    return frozenset(content_terms(text))


def _can_be_sample(source: Source) -> bool:
    is_own = source.authorship is Authorship.MINE or (source.origin or "").startswith("draft ")
    return source.form is Form.PIECE and is_own and not (source.disabled or source.archived)


def _sample_space_ids(space: Space) -> list[str]:
    return list(dict.fromkeys([space.id, PERSONAL] if space.personal_samples else [space.id]))


def _pool(lime: Lime, db: Db, scope: BriefScope) -> list[Sample]:
    """Best first. A piece on the request's own topic tempts a model to copy, so it comes late."""
    every = (s for i in _sample_space_ids(scope.space) for s in lime.profiles.of(db, i).samples)
    choices = sample_choices.of(db, scope.space.id, scope.kind)
    closed = questions.closed_fragments(db)

    def suits(source: Source) -> bool:
        """A spoken memory shows how its narrator tells a story, and not how they write."""
        is_wanted = scope.kind is Kind.STORY or source.pinned or source.id in choices
        return source.id not in closed and (is_wanted or source.origin != FRAGMENT)

    pool = [
        s for s in every if suits(s.source) and not scope.clearance.item_bar(s.source, Role.SAMPLE)
    ]
    in_language = [s for s in pool if s.words and s.language == scope.language]
    topic = _terms(scope.topic)

    def rank(sample: Sample) -> tuple[bool, bool, bool]:
        is_wanted = sample.source.pinned or sample.source.id in choices
        is_on_topic = len(sample.terms & topic) > _ON_TOPIC * len(topic)
        return not is_wanted, not (is_wanted or sample.is_of(scope.kind)), is_on_topic > is_wanted

    among, profile = tuple(in_language or pool), lime.profiles.of(db, scope.space.id)
    key = ("ranked", among, scope.kind, frozenset(choices.items()))
    return sorted(profile.cached(key, partial(ranked, among, scope.kind, choices)), key=rank)


def _influence(lime: Lime, db: Db, scope: BriefScope, sample: Sample) -> Influence | None:
    """Excerpts a sample, without words that the writer overruled. None if it may not be sent."""
    piece, tokens = sample.source, scope.budget.sample_tokens
    profile = lime.profiles.of(db, piece.space_id)
    text = overruled_words.without_corrected(
        db, piece, overruled_words.without_demoted(db, piece, sample.text)
    )
    if text != sample.text.strip():
        sample = profile.cached(("reworded", piece, text), partial(Sample, piece, text))
    key = ("excerpt", sample, tokens, profile.boilerplate)
    excerpt = profile.cached(key, partial(sample.excerpt, tokens, profile.boilerplate))
    excerpt = overruled_words.without_overruled(db, scope.space.id, piece, excerpt)
    if not excerpt or scope.clearance.text_bar(excerpt, (piece,), Role.SAMPLE):
        return None
    title = "" if scope.clearance.text_bar(sample.title, (piece,), Role.SAMPLE) else sample.title
    whole = Influence(Role.SAMPLE, excerpt, (piece.id,), piece.id, caption=title)
    # An endless sentence is cut once it is screened, so no cut leaves half a number unrecognised.
    screened = profile.cached(
        ("screened", whole, piece, scope.fence), partial(scope.screen, whole, piece)
    )
    is_overlong = estimate_tokens(screened.text) > tokens * 1.2
    return replace(screened, text=opening(screened.text, tokens)) if is_overlong else screened
