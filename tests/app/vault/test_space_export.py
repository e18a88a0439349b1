"""An export comes back whole, and an erased space leaves nothing."""

import json
import zipfile
from contextlib import closing
from dataclasses import replace
from threading import Event

import pytest

from lime_desktop.app.companion import hatching
from lime_desktop.app.drafts import drafts
from lime_desktop.app.drafts.open_draft import OpenDraft
from lime_desktop.app.inbox import learning, offer_cards, queue
from lime_desktop.app.inbox.card import Acceptance
from lime_desktop.app.jobs import distilling
from lime_desktop.app.library import importing, library, privacy, searching
from lime_desktop.app.stories import book, fragments, stories
from lime_desktop.app.vault import health, space_erasure, space_export, spaces
from lime_desktop.app.vault.opening import VaultAccess
from lime_desktop.app.vault.places import Places
from lime_desktop.app.voice import identity, insights, samples, voice
from lime_desktop.claims.rulings import Ruling
from lime_desktop.core.clock import parse_moment
from lime_desktop.core.errors import Cancelled
from lime_desktop.core.vocabulary import Authorship, Kind
from lime_desktop.vault import space_tables
from support import exports
from support.inbox import waiting_contradictions, waiting_insights, waiting_rules
from support.writer import (
    CHINESE,
    add_provider,
    brief_for,
    every_stored_value,
    fails,
    photograph,
    save,
    save_pieces,
    sent,
    write,
)

MARKUP = '=HYPERLINK("a") <img src="a.png"> ![a](a.png)'
ASKED = "A post about my starter Gerald and the rye"
# Derived from the sources, or about this computer and its providers.
NOT_EXPORTED = (
    "meta spaces sources bodies cells unembedded vectors erased statements statement_keys links "
    "associations forgettings consolidations insight_vectors initiatives secrets providers "
    "provider_models grants jobs paces sent sent_pieces piece_sources space_grants"
)


def bring(lime, path, space="personal", **more):
    return importing.import_paths(lime, [path], library.Filing(space, Authorship.MINE), **more)


def live_in(lime, space, folder):
    """A little of everything that a space can hold."""
    knife, market, _ = save_pieces(lime, space)
    library.flag(lime, knife.id, "pinned", True)
    library.flag(lime, market.id, "disabled", True)
    privacy.set_private(lime, save(lime, CHINESE, space=space).id, True)
    save(lime, MARKUP, "reference", space, title="../../con: a/b")
    save(lime, "My starter is called Gerald, and he likes the rye.", space=space)
    for day, text in (("2024-01-05", "I prefer Go."), ("2026-02-01", "I settled on Python.")):
        save(lime, text, space=space, at=parse_moment(day))
    save(lime, "I believe that good bread needs a slow rise.", space=space)
    library.add_image(lime, space, photograph(folder / "loaf.jpg"))
    voice.set_stated_voice(lime, space, "Dry and short.")
    identity.add(lime, space, "I am a baker.")
    offer_cards.propose(lime, space, "Rows on Sundays.", "Editor")
    bring(lime, exports.put(folder, {"a.docx": exports.redlined()}), space)
    learning.refresh(lime, space)
    queue.accept(lime, waiting_rules(lime, space)[0].id)
    queue.accept(lime, waiting_contradictions(lime, space)[0].id, Acceptance(keep=Ruling.LATER))
    queue.accept(lime, waiting_insights(lime, space)[0].id)
    placed = fragments.add(
        lime, space, fragments.NewFragment("In 1998 I swept floors at Selby mill.")
    )
    stories.reword(lime, placed.source_id, "In 1998 I swept the mill at Selby.")
    book.file_under(lime, placed.story.id, ["Early years"])
    write(lime, ASKED, draft := OpenDraft.new(lime, space))
    learning.take_final(lime, draft, f"{draft.text} And my own ending.")
    samples.swap(lime, space, Kind.EMAIL, knife.id)
    spaces.save(lime, replace(spaces.named(lime, space), audience="Regulars"))
    (second := OpenDraft.new(lime, space)).set_audience("Other bakers")
    write(lime, ASKED, second)
    distilling.distil(lime)


@pytest.fixture
def client(lime, server, tmp_path):
    add_provider(lime, server)
    voice.add_rule(lime, "personal", "Never mention Vermeer.")
    space = spaces.add(lime, "Acme 面包").id
    live_in(lime, space, tmp_path)
    return space


@pytest.fixture
def elsewhere(tmp_path, keychain):
    with closing(
        VaultAccess(Places(tmp_path / "other", tmp_path / "models"), keychain).open()
    ) as lime:
        yield lime


def contents(lime, path, space=None):
    """Every file of an export, less the time at which it was made."""
    space_export.export(lime, path, space)
    with zipfile.ZipFile(path) as archive:
        files = {name: archive.read(name) for name in archive.namelist()}
    for name in [name for name in files if name.endswith("lime-space.json")]:
        files[name] = json.loads(files[name]) | {"exported_at": None, "sha256": None}
    # Lines of briefs are numbered through the whole vault.
    for name in [
        name for name in files if name.endswith(("brief_lines.jsonl", "line_sources.jsonl"))
    ]:
        files[name] = [json.loads(r) | {"number": 0, "line": 0} for r in files[name].splitlines()]
    return files


def test_everything_comes_back_whole_and_only_once(lime, client, elsewhere, tmp_path):
    hatching.confirm(lime, hatching.offer(lime, "en", Event())[0])
    before = contents(lime, path := tmp_path / "all.zip")
    report = bring(elsewhere, path)
    assert (report.failed, report.restored) == ([], ["Personal", "Acme 面包"])
    learning.refresh(elsewhere, client)
    again = bring(elsewhere, path)
    assert (again.imported, again.skipped) == (0, report.imported)
    assert contents(elsewhere, tmp_path / "again.zip") == before

    assert health.check(elsewhere).sound
    assert hatching.companion(elsewhere) == hatching.companion(lime)
    for view in (
        stories.every,
        insights.every,
        waiting_contradictions,
        library.browse,
        drafts.recent,
    ):
        assert view(elsewhere, client) == view(lime, client)
    draft, _ = drafts.recent(lime, client)
    assert drafts.recent(elsewhere, client)[0].audience == "Other bakers"
    assert "my own ending" in sent(drafts.last_brief(elsewhere, draft.id))
    assert sent(drafts.last_brief(elsewhere, draft.id)) == sent(drafts.last_brief(lime, draft.id))
    assert "Gerald, and he likes" in sent(brief_for(elsewhere, ASKED, client))
    assert searching.search(elsewhere, client, "暖气")[0].source.private


def test_one_space_holds_nothing_of_another_and_its_copies_are_plain(lime, client, tmp_path):
    files = contents(lime, tmp_path / "one.zip", client)
    assert "Vermeer" not in repr(files)
    (name,) = [name for name, content in files.items() if content == MARKUP.encode()]
    assert (name.count("/"), name[-12:]) == (3, " con a b.txt")
    assert (tmp_path / "loaf.jpg").read_bytes() in files.values()


def test_an_unpacked_export_joins_the_space_of_its_name(lime, client, elsewhere, tmp_path):
    there = spaces.add(elsewhere, "acme 面包", local_only=True)
    placed = fragments.add(
        elsewhere, there.id, fragments.NewFragment("When I was seven the river rose.")
    )
    stories.reword(elsewhere, placed.source_id, "The river rose when I was seven.")
    save(elsewhere, CHINESE, space=there.id)
    save(elsewhere, "In 1998 I swept floors at Selby mill.", "mine", there.id)
    space_export.export(lime, tmp_path / "one.zip", client)
    with zipfile.ZipFile(tmp_path / "one.zip") as archive:
        archive.extractall(tmp_path / "unpacked")
    assert bring(elsewhere, tmp_path / "unpacked").failed == []
    assert spaces.every(elsewhere)[1:] == [replace(there, audience="Regulars")]
    assert library.count(elsewhere, there.id) == library.count(lime, client) + 1
    assert [hit.source.private for hit in searching.search(elsewhere, there.id, "暖气")] == [True]
    (story,) = stories.every(lime, client)
    assert stories.get(elsewhere, story.id).text == story.text
    assert stories.history(elsewhere, story.id) == stories.history(lime, story.id)


def test_a_stopped_restoring_is_finished_by_the_next(lime, client, elsewhere, tmp_path):
    before, cancel = contents(lime, path := tmp_path / "one.zip", client), Event()
    assert bring(
        elsewhere, path, progress=lambda p: p.items and cancel.set(), cancel=cancel
    ).stopped
    bring(elsewhere, path)
    assert contents(elsewhere, tmp_path / "again.zip", client) == before


@pytest.mark.parametrize(
    ("name", "was", "now", "code"),
    [
        ("records/items.jsonl", b'"note"', b'"mine"', "export_changed"),
        ("lime-space.json", b'"format": 1', b'"format": 2', "export_too_new"),
        ("lime-space.json", b'"space"', b'"place"', "export_changed"),
    ],
)
def test_a_changed_export_restores_nothing(lime, elsewhere, tmp_path, name, was, now, code):
    save(lime, "A note")
    space_export.export(lime, tmp_path / "all.zip")
    with zipfile.ZipFile(tmp_path / "all.zip") as archive:
        archive.extractall(tmp_path / "unpacked")
    file = tmp_path / "unpacked" / "001 Personal" / name
    file.write_bytes(file.read_bytes().replace(was, now))
    report = bring(elsewhere, tmp_path / "unpacked")
    assert [failure.error.code for failure in report.failed] == [code]
    assert library.count(elsewhere, "personal") == 0


def test_an_export_that_stops_or_fails_leaves_the_old_file(lime, tmp_path):
    save(lime, "A note")
    path, cancel = exports.put(tmp_path / "out", {"all.zip": "The last one"}), Event()
    cancel.set()
    with pytest.raises(Cancelled):
        space_export.export(lime, path, cancel=cancel)
    with fails("file_failed"):
        space_export.export(lime, path / "inside.zip")
    assert [file.read_text() for file in path.parent.iterdir()] == ["The last one"]


def test_every_table_is_exported_or_left_on_purpose(lime):
    with lime.vault.read() as db:
        names = {row[0] for row in db.rows("SELECT name FROM sqlite_master WHERE type = 'table'")}
    own = {name for name in names if not name.startswith(("cell_words", "sqlite_"))}
    assert own - set(NOT_EXPORTED.split()) == {
        *space_tables.SPACE_TABLES,
        *space_tables.COMPANION_TABLES,
    }


def test_an_erased_space_leaves_no_word_and_the_others_stay(lime, client, server):
    write(lime, "A personal post about kayaks")
    assert space_erasure.erase_space(lime, client).drafts == 2
    stored = every_stored_value(lime).lower()
    words = (
        "gerald",
        "selby",
        "member",
        "knife",
        "暖气",
        "early years",
        "sundays",
        "acme",
        "ending",
    )
    assert [word for word in words if word.encode() in stored] == []
    assert (b"vermeer" in stored, b"kayaks" in stored, health.check(lime).sound) == (True,) * 3

    space_erasure.erase_space(lime, "personal")
    assert [space.id for space in spaces.every(lime)] == ["personal"]
    assert not any(word in every_stored_value(lime).lower() for word in (b"vermeer", b"kayaks"))
