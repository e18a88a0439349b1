"""My voice: rules, the stated voice, measured habits, and the switches that turn influences off."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from lime_desktop.app.drafts.context.rules_in_force import rules_in
from lime_desktop.app.library import library
from lime_desktop.app.lime import Lime
from lime_desktop.app.voice import measurements
from lime_desktop.app.voice.profiles import SourceText
from lime_desktop.brief.values import HABITS_SWITCH, Brief, Influence, Role
from lime_desktop.core.vocabulary import Authorship, Kind
from lime_desktop.drafts import outcomes, proposal_store
from lime_desktop.importers.intake import Item, storable
from lime_desktop.memory.store import habit_corrections, sample_choices, sources, spaces
from lime_desktop.memory.store.sources import Form, Source
from lime_desktop.memory.store.spaces import PERSONAL
from lime_desktop.taste.checks import Check
from lime_desktop.taste.guide_lines import listed_rules
from lime_desktop.taste.proposed_rules import ProposalKind
from lime_desktop.taste.readings import RuleReading
from lime_desktop.taste.summary import summarise
from lime_desktop.text.measure import Language
from lime_desktop.vault.database import Db
from lime_desktop.voice.habit_summary import HabitSummary


@dataclass(frozen=True)
class ListedRule:
    source: Source
    text: str
    on: bool
    origin: tuple[ProposalKind, int] | None
    """For one that Lime proposed: from what, and from how many."""
    reading: RuleReading
    suggested_checks: tuple[Check, ...]


@dataclass(frozen=True)
class VoiceOverview:
    pieces: int
    stated: SourceText | None
    habit_summaries: tuple[HabitSummary, ...]
    """One for each language that there is enough writing in."""
    titles: Mapping[str, str]
    """Of the pieces that they quote, by id."""
    kinds: tuple[Kind, ...]
    """Those that the writer has pieces of."""
    usual_kind: Kind
    traits: tuple[str, ...]
    taste: str
    habits_on: bool
    rules: tuple[ListedRule, ...]
    """The space's own, then any personal ones that reach it."""


@dataclass(frozen=True)
class ShownInfluence:
    """An influence on a draft, with its source and its switch as they are now."""

    influence: Influence
    source: Source | None
    on: bool
    origin: tuple[ProposalKind, int] | None
    is_swapped_out: bool = False


def overview(
    lime: Lime, space_id: str, language: Language, kind: Kind | None = None
) -> VoiceOverview:
    with lime.vault.read() as db:
        space, muted = spaces.get(db, space_id), spaces.muted(db, space_id)
        profile, origins = lime.profiles.of(db, space_id), proposal_store.origins(db)
        pieces = lime.profiles.of(db, PERSONAL).pieces | profile.pieces
        summary = (
            measurements.habit_summary(lime, db, space_id, written, kind)
            for written in ("en", "zh")
        )
        habit_summaries = tuple(sorted(filter(None, summary), key=lambda one: -one.habits.words))
        rules = tuple(
            ListedRule(
                r.source,
                r.text,
                _is_on(r.source.id, r.source, muted),
                origins.get(r.source.id),
                r.reading,
                r.suggested_checks,
            )
            for r in rules_in(lime, db, space)
        )
        count = sources.count(db, space_id, Form.PIECE, authorship=Authorship.MINE)
    said = (trait.wording[language] for one in habit_summaries for trait in one.traits)
    applying = (
        (r.text, r.reading.checks)
        for r in rules
        if r.on and (kind is None or r.source.kind in (None, kind))
    )
    return VoiceOverview(
        pieces=count,
        stated=profile.voice,
        habit_summaries=habit_summaries,
        titles={source_id: piece.title for source_id, piece in pieces.items()},
        kinds=tuple(k for k in Kind if any(piece.kind is k for piece in profile.pieces.values())),
        usual_kind=max(
            (Kind.ARTICLE, *Kind), key=lambda k: sum(s.is_of(k) for s in profile.samples)
        ),
        traits=tuple(filter(None, dict.fromkeys(said))),
        taste=summarise(applying, language),
        habits_on=HABITS_SWITCH not in muted,
        rules=rules,
    )


def correct(
    lime: Lime, space_id: str, traits: Mapping[str, str], rules: Mapping[Source, str]
) -> None:
    """Rewords lines of the summaries. Empty text drops a habit, or turns a rule off."""
    with lime.vault.write() as db:
        for name, text in traits.items():
            habit_corrections.put(db, space_id, name, " ".join(storable(text).split()))
    for rule, text in rules.items():
        if text.strip():
            reword_rule(lime, rule, text, rule.kind)
        else:
            switch(lime, space_id, rule.id, on=False)


def measure_again(lime: Lime, space_id: str) -> None:
    """Drop the corrections to the habits, and whatever is cached."""
    with lime.vault.write() as db:
        habit_corrections.clear(db, space_id)
    lime.profiles.clear()


def add_rule(
    lime: Lime, space_id: str, text: str, kind: Kind | None = None, private: bool = False
) -> Source:
    filing = library.Filing(space_id, Authorship.NOTE, kind, Form.RULE, private)
    return library.add(lime, Item(text), filing)


def add_rules(lime: Lime, space_id: str, text: str, kind: Kind | None = None) -> list[Source]:
    """A pasted list becomes a rule for each of its lines. The newest is listed first."""
    return [add_rule(lime, space_id, rule, kind) for rule in reversed(listed_rules(text))]


def reword_rule(lime: Lime, rule: Source, text: str, kind: Kind | None) -> Source:
    return library.edit(lime, replace(rule, title="", kind=kind), text)


def stated_voice(lime: Lime, space_id: str) -> Source | None:
    with lime.vault.read() as db:
        return next(iter(sources.select(db, space_id, Form.VOICE)), None)


def set_stated_voice(lime: Lime, space_id: str, text: str) -> None:
    """Say how a space should sound. Empty text takes the statement back."""
    stated = stated_voice(lime, space_id)
    if stated and text.strip():
        library.edit(lime, replace(stated, title=""), text)
    elif stated:
        library.forget(lime, stated.id)
    elif text.strip():
        library.add(lime, Item(text), library.Filing(space_id, Authorship.NOTE, form=Form.VOICE))


def switch(lime: Lime, space_id: str, name: str, on: bool) -> None:
    """Switches the space's own item everywhere, and anything else only in this space."""
    with lime.vault.write() as db:
        switch_in(lime, db, space_id, name, on)


def switch_in(lime: Lime, db: Db, space_id: str, name: str, on: bool) -> None:
    source = sources.find(db, name)
    is_own = source is not None and source.space_id == space_id
    if source and (is_own or on):
        sources.flag(db, name, "disabled", not on, lime.clock())
    if not is_own:
        spaces.mute(db, space_id, name, not on)


def influences(lime: Lime, space_id: str, brief: Brief) -> list[ShownInfluence]:
    with lime.vault.read() as db:
        muted, origins = spaces.muted(db, space_id), proposal_store.origins(db)
        choices = sample_choices.of(db, space_id, brief.kind)
        found = filter(None, (_shown(db, i, muted, origins) for i in brief.influences))
        return [replace(s, is_swapped_out=_is_swapped_out(s.influence, choices)) for s in found]


def _is_swapped_out(influence: Influence, choices: Mapping[str, bool]) -> bool:
    return influence.role is Role.SAMPLE and not choices.get(influence.sources[0], True)


def _shown(
    db: Db,
    influence: Influence,
    muted: frozenset[str],
    origins: Mapping[str, tuple[ProposalKind, int]],
) -> ShownInfluence | None:
    name = influence.switch or ""
    source = sources.find(db, name)
    if name in influence.sources and source is None:
        return None  # Forgotten since.
    if (
        influence.role is Role.EDIT
        and influence.edited_draft
        and not outcomes.may_be_quoted(db, influence.edited_draft)
    ):
        return None
    return ShownInfluence(influence, source, _is_on(name, source, muted), origins.get(name))


def _is_on(name: str, source: Source | None, muted: frozenset[str]) -> bool:
    return name not in muted and not (source and source.disabled)
