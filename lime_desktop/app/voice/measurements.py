"""The habits and the voice scorer of a space, measured on its writing and cached in its profile."""

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from lime_desktop.app.lime import Lime
from lime_desktop.app.voice.profiles import Profile
from lime_desktop.core.vocabulary import Authorship, Kind
from lime_desktop.memory.store import habit_corrections, sources, spaces
from lime_desktop.memory.store.sources import Form, Source
from lime_desktop.memory.store.spaces import PERSONAL, Space
from lime_desktop.taste.cliches_and_inventions import OwnPhrases
from lime_desktop.taste.model_habits import OwnHabits
from lime_desktop.text.measure import Language, count_words
from lime_desktop.text.prose import prose
from lime_desktop.vault.database import Db
from lime_desktop.voice.habit_summary import HabitSummary, Trait, summarise_habits
from lime_desktop.voice.stretches import stretches

if TYPE_CHECKING:
    from lime_desktop.voice.voice_score import Voiceprint

_WORDS_FOR_A_KIND = 250
_PASSAGES = 96
_REFERENCES = 200
_MOST_SEARCHED = 60_000


@dataclass(frozen=True)
class VoiceScorer:
    """Scores a draft against the writer's own pieces."""

    voiceprint: "Voiceprint"
    phrases: OwnPhrases
    habits: OwnHabits


def habit_summary(
    lime: Lime,
    db: Db,
    space_id: str,
    language: Language,
    kind: Kind | None = None,
    left_out: frozenset[str] = frozenset(),
) -> HabitSummary | None:
    """Summarises the space's writing, or else Personal's, with the writer's corrections."""
    left_out |= spaces.muted(db, space_id)
    for origin in dict.fromkeys((space_id, PERSONAL)):
        if found := _cached_summary(lime.profiles.of(db, origin), language, kind, left_out):
            said = habit_corrections.of(db, origin) | habit_corrections.of(db, space_id)
            traits = (_corrected(trait, said.get(trait.name)) for trait in found.traits)
            return replace(found, traits=tuple(traits))
    return None


def scorer(lime: Lime, db: Db, space_id: str, language: Language) -> VoiceScorer:
    from lime_desktop.voice.voice_score import Voiceprint  # numpy is slow to load.

    def switched_on(passages: list[str]) -> str:
        return "\n\n".join(one for one in passages if not profile.suppression.covers(one))

    def build() -> VoiceScorer:
        texts = [
            text for source_id, text in own_texts(lime, db, space).items() if source_id not in muted
        ]
        each = max(1, _PASSAGES // max(len(texts), 1))
        own = [switched_on(stretches(text, each)) for text in texts]
        share = max(1, _REFERENCES // 2 // max(len(references), 1))
        whole = (sources.text_of(db, reference.id) for reference in references)
        others = [passage for text in whole for passage in stretches(text, share)]
        # A brief may quote any part of a piece, so a draft may copy any part.
        whole_pieces = (switched_on(prose(text[:_MOST_SEARCHED]).split("\n\n")) for text in texts)
        voiceprint = Voiceprint(own, others, language, whole_pieces)
        return VoiceScorer(voiceprint, OwnPhrases("\n".join(own)), OwnHabits(own))

    space, muted = spaces.get(db, space_id), spaces.muted(db, space_id)
    profile = lime.profiles.of(db, space.id)
    references = _references(db, space, language)
    borrowed = lime.profiles.of(db, PERSONAL).stretches if space.personal_samples else ()
    # One entry a language, which is rebuilt when anything that went into it has changed.
    slot: dict[object, VoiceScorer] = profile.cached(("judge", language), dict)
    if (key := (tuple(references), borrowed, muted)) not in slot:
        slot.clear()
        slot[key] = build()
    return slot.get(key) or build()


def own_texts(lime: Lime, db: Db, space: Space) -> dict[str, str]:
    """The pieces that may serve as the space's samples, by id."""
    borrowed = lime.profiles.of(db, PERSONAL).texts if space.personal_samples else {}
    return borrowed | lime.profiles.of(db, space.id).texts


def _cached_summary(
    profile: Profile, language: Language, kind: Kind | None, left_out: frozenset[str]
) -> HabitSummary | None:
    pool = [s for s in profile.stretches if s.language == language and s.source_id not in left_out]
    of_kind = [sample for sample in pool if kind and sample.kind == kind]
    if sum(count_words(sample.text) for sample in of_kind) >= _WORDS_FOR_A_KIND:
        pool = of_kind
    key = ("portrait", language, *(sample.source_id for sample in pool))
    return profile.cached(key, lambda: summarise_habits(pool, profile.texts, language))


def _corrected(trait: Trait, said: str | None) -> Trait:
    if said is None:
        return trait
    return replace(trait, wording={"en": said, "zh": said}, is_reworded=True)


def _references(db: Db, space: Space, language: Language) -> list[Source]:
    theirs = {
        "authorship": Authorship.REFERENCE,
        "language": language,
        "not_origin": sources.FRAGMENT,
    }
    found = sources.select(
        db, space.id, Form.PIECE, _REFERENCES, 0, disabled=False, archived=False, **theirs
    )
    return [source for source in found if not source.is_image]
