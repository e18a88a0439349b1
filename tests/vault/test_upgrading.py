"""What an earlier format stored opens whole, and works with what came after."""

import shutil
from contextlib import closing
from pathlib import Path

import pytest

from lime_desktop.app.companion import hatching
from lime_desktop.app.drafts import drafts
from lime_desktop.app.drafts.open_draft import OpenDraft
from lime_desktop.app.library import library, searching
from lime_desktop.app.models import providers, spending
from lime_desktop.app.stories import stories
from lime_desktop.app.vault import health, space_export, spaces
from lime_desktop.app.vault.opening import VaultAccess
from lime_desktop.app.voice import insights, voice
from lime_desktop.core.vocabulary import Action
from lime_desktop.vault.folder import VaultFolder
from lime_desktop.vault.migrating import shipped_migrations
from support.provider import KEY
from support.writer import CHINESE, PIECES, add_provider, recalled, save, write
from tests.vault.make_fixture import PASSPHRASE, empty_tables


def test_a_vault_of_format_1(places, keychain, server, tmp_path):
    rows = Path(__file__).with_name("format_1.sql").read_text("utf-8")
    (filled := tmp_path / "1.sql").write_text(shipped_migrations()[0].read_text() + rows, "utf-8")
    VaultFolder(places.home, keychain, [filled]).open().close()

    with closing(VaultAccess(places, keychain).open()) as lime:
        assert health.check(lime).sound
        assert [(s.name, s.local_only) for s in spaces.every(lime)][1] == ("Client", True)
        items = library.browse(lime, "personal")
        texts = [library.show(lime, item.id).text for item in items]
        assert texts == ["My sourdough starter is called Gerald.", CHINESE, PIECES["Two scales"]]
        assert save(lime, CHINESE, "reference") == items[1]
        assert [hit.source for hit in searching.search(lime, "personal", "面包")] == [items[1]]

        (stored,) = drafts.recent(lime, "personal")
        draft = OpenDraft.load(lime, stored.id)
        assert list(draft.content.spans())[1] == ("w", "sulks. Gerald ")
        assert len(drafts.last_brief(lime, stored.id).evidence) == 3
        assert drafts.cost_of(lime, stored.id).routed.provider == "local"
        add_provider(lime, server)
        assert write(lime, "Warmer", draft, action=Action.REVISE).complete
        assert "No exclamation marks" in server.received[0].text


KEPT = sorted(Path(__file__).parent.glob("format_*/"))


def schema(vault):
    with vault.read() as db:
        return {tuple(row) for row in db.rows("SELECT name, sql FROM sqlite_master")}


def test_this_format_has_a_kept_vault_with_something_in_every_table(lime, places, keychain):
    """If not, run `python -m tests.vault.make_fixture`."""
    kept = Path(__file__).with_name(f"format_{len(shipped_migrations())}")
    folder = VaultFolder(shutil.copytree(kept, places.home / "kept"), keychain)
    with closing(folder.open(PASSPHRASE)) as vault:
        assert (schema(vault), empty_tables(vault)) == (schema(lime.vault), [])


@pytest.mark.parametrize("kept", KEPT, ids=lambda path: path.name)
def test_a_kept_vault_opens_whole(kept, places, keychain, tmp_path):
    shutil.copytree(kept, places.home)
    with closing(VaultAccess(places, keychain).open(PASSPHRASE)) as lime:
        assert health.check(lime).sound
        space = spaces.named(lime, "Acme 面包").id
        texts = {library.show(lime, item.id).text for item in library.browse(lime, space)}
        assert {CHINESE, *PIECES.values()} <= texts
        assert searching.search(lime, space, "面包")
        assert "I live in York." in recalled(lime, "A post about where I live")
        assert "I live in Leeds." not in recalled(lime, "A post about where I live")
        assert voice.overview(lime, space, "en").stated.text == "Dry and short."
        draft = drafts.recent(lime, space)[-1]
        assert OpenDraft.load(lime, draft.id).text.endswith("And my own ending.")
        assert drafts.last_brief(lime, draft.id).evidence
        assert "swept the mill" in stories.every(lime, space)[0].text
        assert insights.every(lime, space)
        assert hatching.companion(lime).soul
        assert spending.content(lime, spending.sent(lime)[0].id)
        assert lime.secrets.get(providers.named(lime, "Bakery").key_name) == KEY
        every = sum(len(drafts.recent(lime, one.id)) for one in spaces.every(lime))
        assert space_export.export(lime, tmp_path / "all.zip", None).drafts == every >= 2
