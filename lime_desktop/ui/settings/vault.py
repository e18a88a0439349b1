"""The vault itself: its recovery key, its passphrase, locking it, and checking it."""

from functools import partial

from PySide6.QtWidgets import QWidget

from lime_desktop.app.vault import health, opening
from lime_desktop.core.errors import LimeError
from lime_desktop.ui.dialogs.forget_item import BackupsOffer
from lime_desktop.ui.settings.card import SettingsCard
from lime_desktop.ui.settings.recovery_key import RecoveryKey
from lime_desktop.ui.state.session import Session
from lime_desktop.ui.state.views import SessionSheet
from lime_desktop.ui.text.backup_messages import damage
from lime_desktop.ui.text.translation import tr
from lime_desktop.ui.widgets.basics import Button, column, label
from lime_desktop.ui.widgets.fields import line_field
from lime_desktop.ui.widgets.sheets import Sheet, described


class VaultCard(SettingsCard):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._checking = Button(tr("Check the vault"), self._check)
        place = tr("Everything you make is encrypted in {path}", path=session.lime.places.home)
        lock = tr("Saves your work and closes the vault. Without a passphrase, a click reopens it.")
        self._lay_out(
            described(
                tr("Recovery key"),
                tr("It opens the vault, and every backup of it."),
                Button(tr("Show recovery key"), self._show_key),
            ),
            described(
                tr("Passphrase"),
                tr("If you set one, Lime asks for it each time that it opens."),
                Button(tr("Change the passphrase…"), self._change_passphrase),
            ),
            described(tr("Lock"), lock, Button(tr("Lock now"), session.wants_lock.emit)),
            described(
                tr("Check for damage"),
                tr("Lime reads the whole vault, and offers to repair what is damaged."),
                self._checking,
            ),
            label(place, "small"),
        )

    def _show_key(self) -> None:
        def show(key: str) -> None:
            Sheet(self, tr("Your recovery key"), 580).present(
                column(RecoveryKey(key)), close=tr("Close")
            )

        self.run.quick(lambda: opening.recovery_key(self.lime), show)

    def _change_passphrase(self) -> None:
        def ask(has_one: bool) -> None:
            changed = tr("The passphrase is changed. Your recovery key is the same.")
            sheet = PassphraseSheet(self, self.session, has_one)
            sheet.accepted.connect(lambda: self.notice.tell(changed))

        self.run.quick(lambda: opening.has_passphrase(self.lime), ask)

    def _check(self) -> None:
        def show(is_sound: bool) -> None:
            self._checking.setEnabled(True)
            if is_sound:
                self.notice.tell(tr("The vault is sound."))
                return
            self.notice.tell(damage(), (tr("Repair"), self.session.wants_repair.emit), problem=True)

        def failed(error: LimeError) -> None:
            self._checking.setEnabled(True)
            self.notice.fail(error)

        self._checking.setEnabled(False)
        self.notice.tell(tr("Checking…"))
        self.run.long(lambda: not health.faults(self.lime), show, failed)


class PassphraseSheet(SessionSheet):
    def __init__(self, parent: QWidget, session: Session, has_one: bool) -> None:
        super().__init__(parent, session, tr("Change the passphrase"), 480)
        self._fields = (
            line_field(tr("Present passphrase, or recovery key"), secret=True),
            line_field(tr("New passphrase"), secret=True),
            line_field(tr("Passphrase, once more"), secret=True),
        )
        wanted = self._fields if has_one else self._fields[1:]
        if has_one:
            about = tr("Your recovery key stays the same.")
            older = tr(
                "Older backups still open with the old passphrase. Someone with both could open "
                "this vault too."
            )
        else:
            about = tr("Lime’s key is in your system keychain. A passphrase takes its place.")
            older = tr("Older backups will need your recovery key on another computer.")
        self._older = BackupsOffer(session, older)
        self._go = Button(tr("Change"), self._change, "primary")
        self.present(column(label(about), *wanted, self._older, self.notice, gap=10), self._go)
        wanted[0].setFocus()
        for field in wanted[:-1]:
            field.returnPressed.connect(self.focusNextChild)
        wanted[-1].returnPressed.connect(self._go.click)

    def _change(self) -> None:
        def changed(_: None) -> None:
            follow_up()
            self.accept()

        self._go.setEnabled(False)
        typed = [field.text() for field in self._fields]
        work, follow_up = self._older.around(partial(opening.change_passphrase, self.lime, *typed))
        self.run.long(work, changed)

    def fail(self, error: LimeError) -> None:
        self._go.setEnabled(True)
        super().fail(error)
