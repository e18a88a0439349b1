"""Finding drafts and keeping them in order loses no word, and breaks no promise."""

import zipfile
from contextlib import closing

import pytest

from lime_desktop.app.drafts import (
    attaching,
    channel_versions,
    drafts,
    listing,
    organising,
    pictures,
)
from lime_desktop.app.drafts.listing import Shelf, Wanted
from lime_desktop.app.drafts.open_draft import OpenDraft
from lime_desktop.app.inbox import learning
from lime_desktop.app.library import importing, library, privacy
from lime_desktop.app.vault import backups, restoring, space_export, spaces
from lime_desktop.app.vault.opening import VaultAccess
from lime_desktop.app.vault.places import Places
from lime_desktop.core.vocabulary import Authorship
from lime_desktop.drafts import lineage, outcomes
from lime_desktop.drafts import store as draft_store
from lime_desktop.drafts.attachment_store import Use
from lime_desktop.drafts.store import Status
from support.inbox import waiting_rules
from support.provider import Turn
from support.writer import (
    add_provider,
    brief_for,
    every_stored_value,
    fails,
    photograph,
    save,
    sent,
    write,
)

ASKED = "A post about the rye"
ANSWER = "Our rye is a delicious loaf that everyone will enjoy 🍞. It is on sale from Friday 🎉."
EDITED = "My rye is a surly brick and I love it dearly. It is on sale from Friday."


def start(lime, text, space="personal"):
    return drafts.start(lime, space, text)


def listed(lime, **wanted):
    return listing.arranged(lime, "personal", Wanted(**wanted))


def titles(lime, **wanted):
    return [entry.draft.title for entry in listed(lime, **wanted)]


def edited(lime, server, **options):
    server.usual, draft = Turn(ANSWER), OpenDraft.new(lime, "personal")
    write(lime, ASKED, draft, **options)
    learning.take_final(lime, draft, EDITED)
    return draft


def test_a_search_finds_all_the_words_in_any_case_with_the_line_that_has_them(lime):
    long = start(lime, "# Winter\n\n" + "Filler here.\n" * 900 + "The **Café** was cold, 100%.")
    chinese = start(lime, "冬天\n\n厨房里的面包发得很慢。")
    start(lime, "A cafe, cold and elsewhere.", spaces.add(lime, "Acme").id)
    organising.rename(lime, chinese.draft.id, "Slow dough")
    organising.archive(lime, long.draft.id, True)

    (found,) = listed(lime, query="COLD cafe")
    assert (found.draft.title, found.line) == ("Winter", "The Café was cold, 100%.")
    assert titles(lime, query="面包 slow") == titles(lime) == ["Slow dough"]
    assert titles(lime, query="%") == titles(lime, shelf=Shelf.ARCHIVE) == ["Winter"]
    assert titles(lime, query="cold 面包") == titles(lime, status=Status.READY) == []


def test_pins_come_first_versions_stand_under_their_draft_and_twins_are_numbered(lime):
    old, first, second = (start(lime, text) for text in ("Old", "Weekly", "Weekly"))
    threads = [channel_versions.start_with(lime, first, "thread", "Short.") for _ in range(2)]
    organising.pin(lime, old.draft.id, True)
    order = [(old, 0, 1), (first, 0, 1), (threads[0], 1, 1), (threads[1], 1, 2), (second, 0, 2)]
    assert [(e.draft.id, e.depth, e.number) for e in listed(lime)] == [
        (one.draft.id, depth, number) for one, depth, number in order
    ]


def test_a_stale_copy_undoes_nothing_when_it_saves(lime, another_lime):
    stale = start(lime, "First words")
    draft_id = stale.draft.id
    organising.rename(another_lime, draft_id, " My  title ")
    organising.pin(another_lime, draft_id, True)
    organising.set_status(another_lime, draft_id, Status.READY)
    organising.move_to_bin(another_lime, draft_id)
    stale.save("Later words")
    stale.amend(notes="A note")
    (entry,) = listed(lime, shelf=Shelf.BIN, query="later")
    assert (entry.draft.title, entry.draft.pinned, entry.draft.status) == (
        "My title",
        True,
        "ready",
    )

    named = OpenDraft.load(lime, draft_id)
    organising.rename(another_lime, draft_id, "")
    named.save("Later words. And more.")
    assert titles(lime, shelf=Shelf.BIN) == ["Later words"]
    with fails("title_too_long"):
        organising.rename(lime, draft_id, "x" * 201)


def test_a_title_stored_by_an_earlier_release_comes_right(lime):
    draft = start(lime, "Hi Sam,\n\nThe van is late.")
    with lime.vault.write() as db:
        draft_store.update(db, draft.draft.id, title="Hi Sam,")
    assert titles(lime) == ["The van is late"]


def test_the_bin_takes_and_gives_back_linked_versions_and_erases_only_when_asked(lime):
    draft = start(lime, "Zqxmarker rye")
    early, late = (channel_versions.start_with(lime, draft, "post", t) for t in ("Early", "Late"))
    assert organising.erase(lime, draft.draft.id) == []
    organising.move_to_bin(lime, early.draft.id)
    organising.move_to_bin(lime, draft.draft.id)
    assert titles(lime) == titles(lime, query="rye") == []
    organising.restore(lime, draft.draft.id)
    assert titles(lime) == ["Zqxmarker rye", "Late"]

    organising.move_to_bin(lime, draft.draft.id)
    organising.restore(lime, late.draft.id)
    organising.erase(lime, draft.draft.id)
    assert (titles(lime), titles(lime, shelf=Shelf.BIN)) == (["Late"], [])
    assert "Zqxmarker" not in repr(every_stored_value(lime))


def test_a_draft_in_the_bin_teaches_nothing_until_it_is_restored(lime, server):
    def teaches():
        return "surly brick" in sent(brief_for(lime, ASKED)), bool(waiting_rules(lime, "personal"))

    add_provider(lime, server)
    taught = [edited(lime, server).draft.id for _ in range(3)]
    assert teaches() == (True, True)
    for draft_id in taught:
        organising.move_to_bin(lime, draft_id)
    assert teaches() == (False, False)
    for draft_id in taught:
        organising.restore(lime, draft_id)
    assert teaches() == (True, True)


def test_a_duplicate_has_the_text_the_settings_and_the_lineage(lime, server, tmp_path):
    add_provider(lime, server)
    note, shape = save(lime, "The rye goes on sale on Friday."), save(lime, "Short. Then long.")
    draft = edited(lime, server, given=(note.id,))
    attaching.attach(lime, draft, [shape.id], Use.SHAPE)
    address = pictures.add_file(lime, draft, photograph(tmp_path / "loaf.jpg"))
    draft.save(f"{draft.text}\n\n![]({address})")
    draft.amend(notes="Ask Gran", channel="x", word_goal=800)

    copy = OpenDraft.load(lime, organising.duplicate(lime, draft.draft.id).id)
    assert copy.content == draft.content
    assert (copy.draft.notes, copy.draft.channel, copy.draft.word_goal) == ("Ask Gran", "x", 800)
    assert attaching.attachments(lime, copy.draft.id) == attaching.attachments(lime, draft.draft.id)
    with lime.vault.read() as db:
        assert len(outcomes.results(db, "personal")) == 1
    drafts.delete(lime, draft.draft.id)
    assert list(pictures.shown_in(lime, "personal", copy.text)) == [address]

    privacy.set_private(lime, note.id, True)
    assert organising.duplicate(lime, copy.draft.id).private
    assert len(library.forget(lime, note.id)) == 2
    last = organising.duplicate(lime, copy.draft.id)
    with lime.vault.read() as db:
        assert lineage.state(db, last.id).holds_forgotten
    assert "The rye goes on sale" not in repr(every_stored_value(lime))


@pytest.mark.parametrize("way", ["export", "backup"])
def test_pictures_long_versions_and_the_order_of_drafts_come_back(lime, keychain, tmp_path, way):
    def everything(lime):
        every = [e.draft for shelf in Shelf for e in listed(lime, shelf=shelf)]
        texts = [[v.content for v in drafts.versions(lime, one.id)] for one in every]
        return every, texts, pictures.shown_in(lime, "personal", texts[0][0].text)

    draft, plain = start(lime, "".join(f"Line {n}.\n\n" for n in range(2000))), start(lime, "Plain")
    address = pictures.add_file(lime, draft, photograph(tmp_path / "loaf.jpg"))
    draft.save(f"{draft.text}![]({address})")
    organising.rename(lime, draft.draft.id, "Long")
    organising.pin(lime, draft.draft.id, True)
    organising.set_status(lime, draft.draft.id, Status.READY)
    organising.archive(lime, organising.duplicate(lime, draft.draft.id).id, True)
    organising.move_to_bin(lime, plain.draft.id)
    before = everything(lime)
    other = VaultAccess(Places(tmp_path / "other", tmp_path / "models"), keychain)

    if way == "export":
        path = space_export.export(lime, tmp_path / "all.zip").path
        with zipfile.ZipFile(path) as archive:
            copies = {
                n.split("/drafts/")[1]: archive.read(n)
                for n in archive.namelist()
                if "/drafts/" in n
            }
        assert set(copies) == {"1 Long.md", "2 Long.md", address, "bin/3 Plain.txt"}
        assert (copies["2 Long.md"].decode(), copies[address]) == (draft.text, before[2][address])
        with closing(other.open()) as there:
            importing.import_paths(there, [path], library.Filing("personal", Authorship.MINE))
    else:
        other, path = VaultAccess(lime.places, keychain), backups.back_up(lime).path
        drafts.delete(lime, draft.draft.id)
        lime.close()
        restoring.restore(other.folder, restoring.check(other.folder, path))
    with closing(other.open()) as there:
        assert everything(there) == before
