"""Collecting the influences that may enter a brief. Only here does anything cross spaces."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from lime_desktop.app.lime import Lime
from lime_desktop.app.profiles import Stated
from lime_desktop.brief import boundary, relevance
from lime_desktop.brief.budget import Budget
from lime_desktop.brief.task import wording
from lime_desktop.brief.values import HABITS_SWITCH, Influence, Role
from lime_desktop.core.errors import LimeError
from lime_desktop.core.vocabulary import Kind
from lime_desktop.memory import sources
from lime_desktop.memory.recall import Query
from lime_desktop.memory.sources import Source
from lime_desktop.memory.spaces import PERSONAL, Space
from lime_desktop.text.measure import Language
from lime_desktop.text.passages import opening
from lime_desktop.vault.database import Db
from lime_desktop.voice import habits, samples

_CANDIDATES_A_MEMORY = 5


@dataclass(frozen=True)
class Need:
    space: Space
    kind: Kind
    language: Language
    budget: Budget
    topic: str
    vector: bytes | None
    muted: frozenset[str]


def remembered(lime: Lime, db: Db, need: Need, given: Sequence[str]) -> list[Influence]:
    chosen = _samples(lime, db, need)
    quoted = "\n".join(sample.text for sample in chosen)
    return [
        *_instructions(lime, db, need),
        *habits_in(lime, db, need.space, need.language, need.language, need.muted),
        *chosen,
        *_material(lime, db, need, given, quoted),
    ]


def given(db: Db, space: Space, source_ids: Sequence[str], language: Language) -> list[Influence]:
    """The items that the writer asked to write from, whole."""
    found = [sources.get(db, source_id) for source_id in dict.fromkeys(source_ids)]
    for source in found:
        if source.space_id != space.id:
            raise LimeError("item_elsewhere", id=source.id)
        if source.disabled:
            raise LimeError("item_switched_off", title=source.title)
    return [_quote(Role.GIVEN, s, sources.text_of(db, s.id), language) for s in found]


def rules_in(lime: Lime, db: Db, space: Space) -> tuple[Stated, ...]:
    own = lime.profiles.of(db, space.id).rules
    return own if space.is_personal else own + lime.profiles.of(db, PERSONAL).rules


def habits_in(
    lime: Lime,
    db: Db,
    space: Space,
    language: Language,
    worded_in: Language,
    muted: frozenset[str] = frozenset(),
) -> list[Influence]:
    """From the space's own writing in a language, or else from the writer's personal writing."""
    for space_id in dict.fromkeys((space.id, PERSONAL)):
        pool = [
            sample
            for sample in lime.profiles.of(db, space_id).samples
            if sample.language == language and sample.source_id not in muted
        ]
        pooled = habits.pooled(sample.habits for sample in pool)
        if traits := habits.describe(pooled, language, worded_in):
            cited = tuple(dict.fromkeys(sample.source_id for sample in pool))
            return [Influence(Role.HABITS, trait, cited, HABITS_SWITCH) for trait in traits]
    return []


def _instructions(lime: Lime, db: Db, need: Need) -> Iterator[Influence]:
    voice = lime.profiles.of(db, need.space.id).voice
    stated = [(voice, Role.VOICE if need.space.is_personal else Role.BRAND_VOICE)] if voice else []
    stated += [
        (rule, Role.RULE if rule.source.space_id == PERSONAL else Role.CONSTRAINT)
        for rule in rules_in(lime, db, need.space)
    ]
    for instruction, role in stated:
        source = instruction.source
        if not source.disabled and source.id not in need.muted and source.kind in (None, need.kind):
            yield Influence(role, instruction.text, (source.id,), source.id)


def _samples(lime: Lime, db: Db, need: Need) -> list[Influence]:
    pool = list(lime.profiles.of(db, need.space.id).samples)
    if need.space.personal_samples and not need.space.is_personal:
        pool += lime.profiles.of(db, PERSONAL).samples
    pool = [sample for sample in pool if sample.source_id not in need.muted]
    pool = [sample for sample in pool if sample.language == need.language] or pool
    return [
        Influence(
            Role.SAMPLE, opening(s.text, need.budget.sample_tokens), (s.source_id,), s.source_id
        )
        for s in samples.choose(pool, need.budget.samples, need.kind, need.topic)
    ]


def _material(lime: Lime, db: Db, need: Need, given: Sequence[str], quoted: str) -> list[Influence]:
    suppression = lime.profiles.of(db, need.space.id).suppression
    hits = (
        hit
        for hit in lime.lattice.recall(db, Query(need.space.id, need.topic, need.vector))
        if not (hit.source.disabled or hit.source.archived or hit.source.id in given)
        and boundary.may_be_recalled(hit.source.authorship)
        and hit.passage not in quoted
        and not suppression.covers(hit.passage)
    )
    recalled = [
        relevance.Recalled(
            _quote(Role.MATERIAL, hit.source, hit.passage, need.language),
            hit.meaning,
            hit.source.pinned,
        )
        for hit in islice(hits, _CANDIDATES_A_MEMORY * need.budget.memories)
    ]
    return relevance.select(recalled, need.topic, need.budget)


def _quote(role: Role, source: Source, text: str, language: Language) -> Influence:
    whose = source.speaker or wording(language)[source.authorship]
    return Influence(role, text, (source.id,), source.id, caption=f"{whose}, {source.at.date()}")
