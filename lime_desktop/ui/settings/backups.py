"""Backups: where they go, how the last one went, restoring, and checking the vault."""

from functools import partial

from lime_desktop.app.vault import backups
from lime_desktop.app.vault.backups import BackupPlan, Cause, Copy
from lime_desktop.ui.settings.card import SettingsCard
from lime_desktop.ui.state.session import Session
from lime_desktop.ui.text.backup_messages import described_copy
from lime_desktop.ui.text.translation import counted, dotted, tr
from lime_desktop.ui.widgets import pickers
from lime_desktop.ui.widgets.basics import Button, label, progress_bar
from lime_desktop.ui.widgets.choosers import Toggle
from lime_desktop.ui.widgets.sheets import confirm, described


class BackupsCard(SettingsCard):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        daily = tr("Back up every day")
        self._daily = Toggle(daily, True, self._switch)
        self._place, self._latest = label(look="small"), label(look="small")
        self._bar = progress_bar(tr("Backing up…"), endless=True)
        self._buttons = (
            Button(tr("Choose a folder…"), self._choose),
            Button(tr("Back up now"), session.backup_scheduler.back_up),
            Button(tr("Replace them…"), self._replace),
        )
        kept = tr("Each is encrypted and checked. Lime keeps 7 daily, 5 weekly and 12 monthly.")
        older = tr(
            "They still hold what you told Lime to forget, and open with your old passphrase."
        )
        restore = tr("From this computer or another. What is here now is set aside.")
        self._lay_out(
            described(daily, kept, self._daily),
            described(tr("Backup folder"), self._place, self._buttons[0]),
            described(tr("Latest backup"), self._latest, self._buttons[1]),
            described(tr("Older backups"), older, self._buttons[2]),
            described(
                tr("Restore a backup"),
                restore,
                Button(tr("Restore…"), session.wants_restore.emit),
            ),
            self._bar,
        )
        session.backup_scheduler.changed.connect(self._follow)
        session.came_to_front.connect(self._reload)
        self._follow()

    def _follow(self) -> None:
        backup_scheduler = self.session.backup_scheduler
        self._bar.setVisible(backup_scheduler.running)
        for button in self._buttons:
            button.setEnabled(not backup_scheduler.running)
        self.notice.hide()
        if backup_scheduler.error:
            self.notice.fail(backup_scheduler.error)
        if not backup_scheduler.running:
            self._reload()

    def _reload(self) -> None:
        lime = self.lime
        self.run.long(
            lambda: (backups.plan(lime.places.home), backups.own(lime.folder)), self._show
        )

    def _show(self, found: tuple[BackupPlan, list[Copy]]) -> None:
        plan, copies = found
        self._daily.setChecked(plan.automatic)
        beside = tr("It is on the same disk as your vault. Another disk is safer.")
        is_beside = plan.folder.is_relative_to(self.lime.places.home)
        self._place.setText(f"{plan.folder}\n{beside}" if is_beside else str(plan.folder))
        made = [copy for copy in copies if copy.cause is Cause.BACKUP]
        count = counted("1 backup in all", "{count} backups in all", len(made))
        self._latest.setText(dotted(described_copy(made[0]), count) if made else tr("None"))

    def _switch(self, on: bool) -> None:
        self.run.quick(partial(backups.set_automatic, self.lime.places.home, on))

    def _choose(self) -> None:
        for folder in pickers.pick_folder(self, tr("Backup folder")):
            self.session.backup_scheduler.move_to(folder)

    def _replace(self) -> None:
        about = tr(
            "Lime will make a new backup, then delete every older one, and the copies from before "
            "upgrades and restores. This cannot be undone."
        )
        title = tr("Replace older backups?")
        confirm(self, title, about, tr("Replace"), self.session.backup_scheduler.replace_all)
