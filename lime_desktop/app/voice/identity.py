"""About me: a few locked statements, which only the writer changes."""

from dataclasses import replace

from lime_desktop.app.library import library, privacy
from lime_desktop.app.lime import Lime
from lime_desktop.app.voice.profiles import SourceText
from lime_desktop.claims.values import LONGEST
from lime_desktop.core.errors import LimeError
from lime_desktop.core.vocabulary import Authorship
from lime_desktop.importers.intake import Item, normalise
from lime_desktop.memory.store import saving, sources
from lime_desktop.memory.store.sources import Form, Source
from lime_desktop.text.measure import estimate_tokens, language_of
from lime_desktop.vault.database import Db

MOST = 7


def every(lime: Lime, space_id: str) -> list[SourceText]:
    with lime.vault.read() as db:
        return _statements(db, space_id)


def in_force(db: Db, space_id: str) -> list[SourceText]:
    return [one for one in _statements(db, space_id) if not one.source.disabled]


def add(lime: Lime, space_id: str, text: str, private: bool = False) -> Source:
    now = lime.clock()
    filing = library.Filing(space_id, Authorship.NOTE, form=Form.IDENTITY, private=private)
    packed = library.pack(_checked(text), filing, now)
    with lime.vault.write() as db:
        if twin := saving.find_duplicate(db, packed):
            if private:
                privacy.set_private_in(db, twin.id, True, now)
            return sources.get(db, twin.id)
        if sources.count(db, space_id, Form.IDENTITY) >= MOST:
            raise LimeError("identity_full", most=MOST)
        saving.add(db, packed, now)
    return packed.source


def reword(lime: Lime, source_id: str, text: str) -> None:
    item = _checked(text)
    with lime.vault.write() as db:
        source = sources.get(db, source_id)
        if source.form is not Form.IDENTITY:
            raise LimeError("no_such_item", id=source_id)
        source = replace(source, title=item.title, language=language_of(item.text))
        saving.rewrite(db, saving.pack(source, item.text), "edited", lime.clock())


def _checked(text: str) -> Item:
    item = normalise(Item(" ".join(text.split())))
    if estimate_tokens(item.text) > LONGEST:
        raise LimeError("statement_too_long")
    return item


def _statements(db: Db, space_id: str) -> list[SourceText]:
    """Oldest first."""
    found = reversed(sources.select(db, space_id, Form.IDENTITY))
    return [SourceText(source, sources.text_of(db, source.id)) for source in found]
