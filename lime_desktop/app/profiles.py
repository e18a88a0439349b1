"""What a space holds about how to write: its rules, its stated voice and its samples.

Profiles are cached in memory against the vault's revision, which any change to a source raises,
so nothing switched off or forgotten can linger in one.
"""

from dataclasses import dataclass

from lime_desktop.core.vocabulary import Authorship, Kind
from lime_desktop.memory import sources
from lime_desktop.memory.sources import Form, Source
from lime_desktop.memory.suppression import Suppression
from lime_desktop.text.measure import language_of
from lime_desktop.vault import meta
from lime_desktop.vault.database import Db
from lime_desktop.voice.samples import Sample, stretches

_PIECES_A_LANGUAGE = 24
_PIECES_A_KIND = 6
_SAMPLES_WANTED = 24


@dataclass(frozen=True)
class Stated:
    source: Source
    text: str


@dataclass(frozen=True)
class Profile:
    revision: int
    rules: tuple[Stated, ...]
    """Including those switched off. Narrower before wider, then newer before older."""
    voice: Stated | None
    samples: tuple[Sample, ...]
    suppression: Suppression


class Profiles:
    def __init__(self) -> None:
        self._by_space: dict[str, Profile] = {}

    def of(self, db: Db, space_id: str) -> Profile:
        revision = meta.get(db, meta.REVISION)
        profile = self._by_space.get(space_id)
        if profile is None or profile.revision != revision:
            profile = self._by_space[space_id] = _read(db, space_id, revision)
        return profile


def _read(db: Db, space_id: str, revision: int) -> Profile:
    def stated(form: Form) -> list[Stated]:
        return [Stated(s, sources.text_of(db, s.id)) for s in sources.select(db, space_id, form)]

    suppression = Suppression.of_space(db, space_id)
    pieces = _own_pieces(db, space_id)
    each = max(1, _SAMPLES_WANTED // max(len(pieces), 1))
    samples = tuple(
        Sample(piece.id, text, language_of(text), piece.kind, piece.pinned)
        for piece in pieces
        for text in stretches(sources.text_of(db, piece.id), each)
        if not suppression.covers(text)
    )
    rules = sorted(stated(Form.RULE), key=lambda rule: rule.source.kind is None)
    return Profile(
        revision, tuple(rules), next(iter(stated(Form.VOICE)), None), samples, suppression
    )


def _own_pieces(db: Db, space_id: str) -> list[Source]:
    """The pinned and newest of the writer's own pieces: enough to hear a voice in any vault."""

    def newest(limit: int, **among: str) -> list[Source]:
        own = {"authorship": Authorship.MINE.value} | among
        return sources.select(
            db, space_id, Form.PIECE, limit, 0, disabled=False, archived=False, **own
        )

    found = [piece for lang in ("en", "zh") for piece in newest(_PIECES_A_LANGUAGE, language=lang)]
    found += [piece for kind in Kind for piece in newest(_PIECES_A_KIND, kind=kind)]
    return list(dict.fromkeys(found))
