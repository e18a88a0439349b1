"""Backups, restoring, repair, the passphrase, locking and a second launch, from the window."""

import os
import shutil
import subprocess
from contextlib import closing

import pytest
from PySide6.QtWidgets import QApplication, QTextEdit

from lime_desktop.app.library import library
from lime_desktop.app.vault import backups, opening, restoring
from lime_desktop.app.vault.opening import VaultAccess
from lime_desktop.core.errors import LimeError
from lime_desktop.inference.local import embed
from lime_desktop.ui.dialogs.forget_item import offer_to_forget
from lime_desktop.ui.shell import single_instance
from lime_desktop.ui.widgets import pickers
from support.writer import COMMAND, full_disk, save
from tests.vault.test_repairing import damage


def titles(app):
    return [item.title for item in library.browse(app.lime, "personal")]


def test_backups_go_to_a_chosen_folder_and_its_absence_is_said(app, tmp_path, monkeypatch):
    save(app.lime, "Rye")
    (stick := tmp_path / "stick").mkdir()
    monkeypatch.setattr(pickers, "pick_folder", lambda *_: [stick])
    app.window.session.wants_page.emit("backups")
    app.click("Choose a folder…")
    app.sees("1 backup in all")
    assert len(list(stick.iterdir())) == 1
    app.screen.go("write")
    stick.rename(tmp_path / "pocket")
    app.window.session.backup_scheduler.back_up_if_due()
    app.sees("is not there. Plug in its disk")


def test_forgetting_offers_to_replace_the_backups_that_hold_it(app):
    item, session = save(app.lime, "Rye"), app.window.session
    backups.back_up(app.lime)
    offer_to_forget(app.screen, session, session.runner(session, pytest.fail), item)
    app.sees("Your older backups still hold it.")
    app.click("Replace them with a new backup")
    app.click("Forget")
    app.settle()
    (only,) = backups.own(app.lime.folder)
    assert restoring.check(app.lime.folder, only.path).items == 0


def test_restoring_waits_for_other_limes_and_keeps_what_was_typed(app, places, keychain):
    save(app.lime, "Rye")
    backups.back_up(app.lime)
    save(app.lime, "Spelt")
    app.type("Draft", "Typed just now")

    def restore():
        app.screen.go("backups")
        app.click("Restore…")
        app.sees("is sound. It has 1 item and 0 drafts.")
        app.click("Restore")

    with closing(VaultAccess(places, keychain).open()):
        restore()
        app.sees("Another Lime has the vault open")
    app.click("Close")
    assert titles(app) == ["Spelt", "Rye"]
    restore()
    app.sees("The backup is restored.")
    app.settle()
    assert (titles(app), app.page.editor.text, app.page.notice.isHidden()) == (["Rye"], "", True)
    (aside,) = (c for c in backups.own(app.lime.folder) if c.cause is backups.Cause.RESTORE)
    assert restoring.check(app.lime.folder, aside.path).drafts == 1


def test_a_new_computer_restores_at_first_run(app, launch, places, keychain, tmp_path, monkeypatch):
    save(app.lime, "Rye")
    key, file = (
        opening.recovery_key(app.lime),
        shutil.copy(backups.back_up(app.lime).path, tmp_path),
    )
    app.close()
    shutil.rmtree(places.home)
    keychain.entries.clear()
    keychain.present = False
    monkeypatch.setattr(pickers, "pick_files", lambda *_: [tmp_path / file])
    app = launch()
    app.click("Restore a backup…")
    app.click("Choose a file…")
    app.type("Passphrase or recovery key", key, enter=True)
    app.type("New passphrase", "correct horse")
    app.type("Passphrase, once more", "correct horse", enter=True)
    app.click("Restore")
    app.sees("The backup is restored.")
    app.click("Close")
    assert app.find("Draft")
    assert titles(app) == ["Rye"]


@pytest.mark.parametrize("table", ["bodies", "spaces"])
def test_damage_is_repaired_from_settings_or_from_the_gate(table, app, launch):
    save(app.lime, "Rye")
    backups.back_up(app.lime)
    save(app.lime, "Spelt")
    app.settle()
    damage(app.lime, table)
    app.close()
    app = launch()
    if table == "bodies":
        app.screen.go("backups")
        app.click("Check the vault")
    app.sees("Part of the vault is damaged")
    app.click("Repair")
    app.sees("The vault is repaired.")
    assert ("lost:\n•  Spelt" in app.texts()) == (table == "bodies")
    assert titles(app) == (["Rye"] if table == "bodies" else ["Spelt", "Rye"])


def test_locking_saves_first_and_leaves_no_writing_on_show(app):
    with full_disk():
        app.type("Draft", "zqxmarker")
        app.screen.go("voice")
        app.find("Save a copy…")
        app.window.session.wants_lock.emit()
        app.find("Leave unsaved")
    app.page.notice.hide()
    app.type("Ask, or say what to change", "Half a request")
    app.window.session.wants_lock.emit()
    app.sees("anyone who can use this computer as you can unlock it")
    app.wait(lambda: not app.window.findChildren(QTextEdit))
    with VaultAccess(app.window._vault_access.places).folder.exclusive_access():
        app.click("Unlock")
    app.wait(app.find("Recent drafts").count)
    assert app.find("Recent drafts").item(0).text() == "zqxmarker"
    assert app.page.composer.field.text == "Half a request"

    app.screen.go("backups")
    app.click("Change the passphrase…")
    app.type("New passphrase", "correct horse")
    app.type("Passphrase, once more", "correct horse", enter=True)
    app.sees("The passphrase is changed.")
    app.click("Lock now")
    app.type("Passphrase", "correct horse", enter=True)
    assert app.find("Draft")


def test_locking_stops_the_models(app, tmp_path):
    models = app.lime.models
    with pytest.raises(LimeError):  # Any job starts a worker.
        embed(models.embedder, tmp_path / "none.gguf", ["Rye"])
    assert models.embedder.pid
    app.window.session.wants_lock.emit()
    app.sees("Lime is locked")
    assert models.embedder.pid is None


def test_a_second_launch_raises_the_first_window_and_ends(app, places, keychain):
    first = VaultAccess(places, keychain)
    assert first.claim_window()
    single_instance.listen(places.home, app.window)
    app.window.showMinimized()
    second = subprocess.Popen(COMMAND, env=os.environ | {"LIME_HOME": str(places.home)})
    try:
        app.wait(lambda: second.poll() is not None)
    finally:
        second.kill()
    QApplication.processEvents()
    assert (second.returncode, app.window.isMinimized()) == (0, False)


def test_an_edit_that_cannot_be_saved_can_go_elsewhere(app, tmp_path, monkeypatch):
    monkeypatch.setattr(pickers, "pick_target", lambda *_: tmp_path / "copy.md")
    app.window.session.wants_item.emit(save(app.lime, "Rye"))
    app.settle()
    reader = app.screen.pages["library"].reader
    with full_disk():
        app.qtbot.keyClicks(reader.body, "Dark ")
        app.window.close()
        app.click("Save a copy…")
        app.sees("Saved a copy")
    assert (tmp_path / "copy.md").read_text().strip() == "Dark Rye"
