"""Whose life a book tells. Another narrator's fragments are filed as that person's words."""

from dataclasses import replace

from lime_desktop.app.library import library
from lime_desktop.app.lime import Lime, vault_read
from lime_desktop.app.voice import insights
from lime_desktop.core.errors import LimeError
from lime_desktop.core.vocabulary import Authorship
from lime_desktop.importers.intake import storable
from lime_desktop.memory.store.sources import FRAGMENT
from lime_desktop.stories import books, dictation_tidying
from lime_desktop.stories import store as story_store
from lime_desktop.stories.books import Narrator

_LONGEST_NAME, _FIRST_YEAR = 60, 1800

of = vault_read(books.narrator)


def authorship_of(text: str, narrator: Narrator) -> Authorship:
    if narrator.name:
        return Authorship.REFERENCE
    # Dictated text is a note, because speech is not a sample of the writer's voice.
    return Authorship.MINE if dictation_tidying.tidied(text) == text else Authorship.NOTE


def change(lime: Lime, space_id: str, wanted: Narrator) -> Narrator:
    """Re-files the fragments, except those that were in the Library first.

    If it is interrupted, giving the same narrator again finishes the work.
    """
    wanted = replace(wanted, name=" ".join(storable(wanted.name).split()))
    if len(wanted.name) > _LONGEST_NAME:
        raise LimeError("narrator_name_too_long", most=_LONGEST_NAME)
    if wanted.born is not None and not _FIRST_YEAR <= wanted.born <= lime.clock().year:
        raise LimeError("bad_year_of_birth", first=_FIRST_YEAR, last=lime.clock().year)
    with lime.vault.write() as db:
        books.set_narrator(db, space_id, wanted)
        told = [one for story in story_store.every(db, space_id) for one in story.fragments]
        speaker = wanted.name or None
        misfiled = [f for f in told if f.source.origin == FRAGMENT and f.source.speaker != speaker]
        for fragment in misfiled if speaker else ():  # These views were never the writer's.
            for view in insights.erased_with(db, fragment.source.id):
                library.erase_in(db, view.id)
    for fragment in misfiled:
        whose = authorship_of(fragment.verbatim, wanted)
        refiled = replace(fragment.source, authorship=whose, speaker=speaker)
        library.edit(lime, refiled, fragment.verbatim, seen=fragment.verbatim)
    return wanted
