"""What a space holds about how to write: its rules, its stated voice and its samples.

Profiles are cached in memory against the vault's revision, which any change to a source raises,
so nothing switched off or forgotten can linger in one.
"""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from functools import partial
from typing import Any, TypeVar

from lime_desktop.core.vocabulary import Authorship, Kind
from lime_desktop.drafts import reading_store, version_store
from lime_desktop.drafts import store as draft_store
from lime_desktop.memory.store import sample_choices, sources
from lime_desktop.memory.store.sources import FRAGMENT, Flag, Form, Source
from lime_desktop.memory.store.suppression import Suppression
from lime_desktop.stories import store as story_store
from lime_desktop.taste.checks import Check
from lime_desktop.taste.plain_rules import read_plainly
from lime_desktop.taste.readings import RuleReading
from lime_desktop.text.measure import count_words, language_of
from lime_desktop.vault import meta
from lime_desktop.vault.database import Db
from lime_desktop.voice.samples import Sample, boilerplate_in
from lime_desktop.voice.stretches import Stretch, stretches

T = TypeVar("T")

_KEPT_DRAFTS = 12
_LEAST_OWN_RUN = 12
_PIECES_A_LANGUAGE = 24
_PIECES_A_KIND = 6
_STRETCHES_WANTED = 24


@dataclass(frozen=True)
class SourceText:
    source: Source
    text: str
    stored_reading: RuleReading | None = None

    @property
    def reading(self) -> RuleReading:
        stored = self.stored_reading
        return stored if stored and stored.is_settled else read_plainly(self.text)

    @property
    def suggested_checks(self) -> tuple[Check, ...]:
        """The local model's. It is wrong too often for them to hold before the writer agrees."""
        stored = self.stored_reading
        return stored.checks if stored and not stored.is_settled else ()


@dataclass(frozen=True)
class Profile:
    revision: int
    rules: tuple[SourceText, ...]
    """Including those switched off. Narrower before wider, then newer before older."""
    voice: SourceText | None
    samples: tuple[Sample, ...]
    boilerplate: frozenset[str]
    stretches: tuple[Stretch, ...]
    """What habits are measured on."""
    pieces: dict[str, Source]
    """Those that the samples come from, by id."""
    texts: dict[str, str]
    """What the writer wrote in each of them."""
    suppression: Suppression
    private: Suppression
    derived: dict[Hashable, Any]

    def cached(self, key: Hashable, compute: Callable[[], T]) -> T:
        """Caches a value derived from the space's pieces, until they change."""
        if key not in self.derived:
            self.derived[key] = compute()
        found: T = self.derived[key]
        return found


_SplitPieces = dict[tuple[Source, str, int], tuple[Sample, list[Stretch]]]


class Profiles:
    def __init__(self) -> None:
        self._by_space: dict[str, tuple[Profile, _SplitPieces]] = {}

    def clear(self) -> None:
        self._by_space.clear()

    def of(self, db: Db, space_id: str) -> Profile:
        revision = meta.get(db, meta.REVISION)
        profile, split = self._by_space.get(space_id, (None, {}))
        if profile is None or profile.revision != revision:
            split = _split_pieces(db, _own_pieces(db, space_id), split)
            profile = _build_profile(db, space_id, revision, split, profile)
            self._by_space[space_id] = profile, split
        return profile


def _build_profile(
    db: Db, space_id: str, revision: int, split: _SplitPieces, earlier: Profile | None
) -> Profile:
    def stated(form: Form) -> list[SourceText]:
        return [
            SourceText(s, sources.text_of(db, s.id), reading_store.of(db, s.id))
            for s in sources.select(db, space_id, form)
        ]

    off, private = (earlier.suppression, earlier.private) if earlier else (None, None)
    suppression = _flagged_texts(db, space_id, "disabled", off)
    samples = tuple(sample for sample, _ in split.values())
    every = (stretch for _, cut in split.values() for stretch in cut)
    usable = tuple(stretch for stretch in every if not suppression.covers(stretch.text))
    # A new note or rule changes no sample, and must not cost the next draft a fresh measuring.
    is_same = earlier is not None and earlier.stretches == usable
    derived = earlier.derived if earlier and is_same else {}
    return Profile(
        revision,
        rules=tuple(sorted(stated(Form.RULE), key=lambda rule: rule.source.kind is None)),
        voice=next(iter(stated(Form.VOICE)), None),
        samples=samples,
        boilerplate=boilerplate_in(samples),
        stretches=usable,
        pieces={piece.id: piece for piece, _, _ in split},
        texts={piece.id: text for piece, text, _ in split},
        suppression=suppression,
        private=_flagged_texts(db, space_id, "private", private),
        derived=derived,
    )


def _flagged_texts(db: Db, space_id: str, flag: Flag, earlier: Suppression | None) -> Suppression:
    """Reuses `earlier` if the same texts still have the flag, as splitting long ones is slow."""
    forms, reworded = (Form.PIECE, Form.INSIGHT, Form.IDENTITY), story_store.reworded_by_writer(db)
    ids = [
        s.id for form in forms for s in sources.select(db, space_id, form, -1, 0, **{flag: True})
    ]
    wordings = (story_store.approved_wording(db, one) for one in ids if one in reworded)
    texts = (*(sources.text_of(db, one) for one in ids), *filter(None, wordings))
    return earlier if earlier and earlier.texts == texts else Suppression(texts)


def _split_pieces(db: Db, pieces: list[Source], earlier: _SplitPieces) -> _SplitPieces:
    """Splits each piece into a sample and stretches. Unchanged pieces are reused."""
    each = max(1, _STRETCHES_WANTED // max(len(pieces), 1))
    split = {}
    for piece in pieces:
        key = (piece, _own_words(db, piece), each)
        split[key] = earlier.get(key) or (
            Sample(piece, key[1]),
            [Stretch(piece.id, run, language_of(run), piece.kind) for run in stretches(*key[1:])],
        )
    return split


def _own_words(db: Db, piece: Source) -> str:
    """Of a kept draft, only whole sentences that the writer wrote and that the item still has."""
    text = story_store.approved_wording(db, piece.id) or sources.text_of(db, piece.id)
    if piece.authorship is Authorship.MINE:
        return text
    draft = draft_store.at_origin(db, piece.origin)
    heads = version_store.of(db, draft.id, 1) if draft and not draft.has_another_narrator else []
    runs = heads[0].content.own_sentences().split("\n\n") if heads else []
    return "\n\n".join(run for run in runs if run in text and count_words(run) >= _LEAST_OWN_RUN)


def _own_pieces(db: Db, space_id: str) -> list[Source]:
    """Selects a bounded set of the writer's own pieces: the pinned and the newest."""

    def newest(limit: int, **among: str) -> list[Source]:
        own: dict[str, str | bool] = {"authorship": Authorship.MINE, "is_image": False, **among}
        return sources.select(
            db, space_id, Form.PIECE, limit, 0, disabled=False, archived=False, **own
        )

    # A burst of fragments has its kind's share, and must not push out the finished pieces.
    finished = partial(newest, _PIECES_A_LANGUAGE, not_origin=FRAGMENT)
    found = [*finished(language="en"), *finished(language="zh")]
    found += [piece for kind in Kind for piece in newest(_PIECES_A_KIND, kind=kind)]
    found += sample_choices.chosen_pieces(db, space_id)
    kept = newest(_KEPT_DRAFTS, authorship=Authorship.AI)
    return [*dict.fromkeys(found), *(piece for piece in kept if _own_words(db, piece))]
