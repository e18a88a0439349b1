"""A small writer, and short ways to say what tests do again and again."""

import sys
from contextlib import contextmanager
from dataclasses import replace

import pytest
from PIL import ExifTags, Image

from lime_desktop.app.drafts import generation
from lime_desktop.app.drafts.open_draft import OpenDraft
from lime_desktop.app.drafts.preparation import prepare
from lime_desktop.app.drafts.request import Ask
from lime_desktop.app.library import library
from lime_desktop.app.models import consent, providers
from lime_desktop.core.errors import LimeError
from lime_desktop.core.vocabulary import FOR_DRAFTING, Authorship
from lime_desktop.importers.intake import Item
from lime_desktop.inference.model_folder import ModelFolder
from support.provider import KEY

COMMAND = [sys.executable, "-m", "lime_desktop"]

PIECES = {
    "On buying a bad knife": (
        "The knife cost four pounds and cut like it knew. I bought it on a Tuesday, from a man who "
        "didn't look up. It has ruined three loaves so far. I keep it anyway.\n\nThere's a good "
        "knife in the drawer. It was a present, and it frightens me."
    ),
    "Market day": (
        "I'm up at four, and the van won't start until I've sworn at it. By nine we've sold the "
        "rye. Nobody wants the spelt. I eat the spelt.\n\nA woman comes every week to tell me the "
        "buns were bigger last year. They weren't."
    ),
    "Two scales": (
        "Gran never measured anything. She'd tip the bag until it looked right, then tip it again. "
        "I own two scales and my bread is worse. They disagree by three grams, and I think about "
        "it at night."
    ),
}
CHINESE = "冬天的第一炉面包总是发得很慢。我把面团放在暖气旁边，自己坐在一边看书，等它慢慢醒过来。"

SEEN = {
    "subject": "A loaf on a blue cloth.",
    "details": ["a torn crust", "flour on the knife"],
    "mood": "cold morning light",
    "words": "Orders: 415-555-0134",
}

# Sampling differs between processors, and the compact model sometimes rambles to its limit or
# repeats its input. A test that needs a finished answer asks again.
ATTEMPTS = 5


class MemoryKeychain:
    def __init__(self):
        self.entries, self.locked, self.present = {}, False, True

    def available(self):
        return self.present

    def get(self, name):
        if self.locked:
            raise LimeError("keychain_locked")
        return self.entries.get(name)

    def put(self, name, secret):
        self.get(name)
        self.entries[name] = secret

    def delete(self, name):
        self.get(name)
        del self.entries[name]


@contextmanager
def fails(code):
    with pytest.raises(LimeError) as caught:
        yield caught
    assert caught.value.code == code
    assert caught.value.explain("en") != caught.value.explain("zh")


def save(lime, text, whose="note", space="personal", kind=None, **fields):
    return library.add(lime, Item(text, **fields), library.Filing(space, Authorship(whose), kind))


def save_pieces(lime, space="personal"):
    return [save(lime, text, "mine", space, title=title) for title, text in PIECES.items()]


def brief_for(lime, request, space="personal", **options):
    return prepare(lime, OpenDraft.new(lime, space), Ask(request, **options)).brief


def recalled(lime, request, space="personal"):
    return [i.text for i in brief_for(lime, request, space).evidence if i.grounds]


def add_provider(lime, server, name="Bakery", kinds=FOR_DRAFTING, model="baker-1", **setup):
    """The first one becomes the drafter."""
    provider = providers.save(lime, providers.Setup(name, server.url, model, key=KEY, **setup))
    return consent.grant(lime, provider, kinds)


def write(lime, request, draft=None, listen=lambda _: None, cancel=None, **options):
    draft = draft or OpenDraft.new(lime, "personal")
    return generation.write(lime, draft, Ask(request, **options), listen, cancel)


def photograph(path):
    """As a phone saves one: on its side, with a note of which way is up and who took it."""
    exif = Image.Exif()
    exif.update({ExifTags.Base.Orientation: 6, ExifTags.Base.Artist: "Ann"})
    Image.linear_gradient("L").resize((2000, 1000)).convert("RGB").save(path, "JPEG", exif=exif)
    return path


def at_first_word(cancel):
    return lambda event: isinstance(event, str) and cancel.set()


def with_patience(lime, timeouts):
    return replace(lime, timeouts=timeouts)


def sent(brief):
    return "\n".join(message.content for message in brief.messages)


def every_stored_value(lime):
    """All that the open vault holds, the search index's own tables included, as bytes."""
    with lime.vault.read() as db:
        tables = [
            row[0]
            for row in db.rows("SELECT name FROM sqlite_master WHERE rootpage AND type = 'table'")
        ]
        # The index stores a term as the letters by which it differs from the one before.
        db.run(
            "CREATE VIRTUAL TABLE IF NOT EXISTS temp.terms USING fts5vocab(main, cell_words, row)"
        )
        tables.append("terms")
        values = [
            value for table in tables for row in db.rows(f"SELECT * FROM {table}") for value in row
        ]
    return b"\n".join(v if isinstance(v, bytes) else str(v).encode() for v in values)


def files_holding(folder, marker):
    spellings = [marker.encode(encoding) for encoding in ("utf-8", "utf-16-le")]
    files = [file for file in folder.rglob("*") if file.is_file()]
    assert files
    return [file for file in files if any(s in file.read_bytes() for s in spellings)]


@contextmanager
def full_disk():
    """This process can write nothing past the first page of any file."""
    resource = pytest.importorskip("resource")
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (4096, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


def with_own_models(places, folder):
    """The same installed models, described in a folder that the test may write to."""
    shared = ModelFolder(places.models)
    for model in shared.installed():
        ModelFolder(folder).put(replace(model, file=str(shared.file_of(model))))
    return replace(places, models=folder)
