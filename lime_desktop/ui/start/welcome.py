"""First use: the recovery key, then a model, some writing and a rule."""

from collections.abc import Callable

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from lime_desktop.app.models import providers
from lime_desktop.app.voice import voice
from lime_desktop.inference.cloud.provider_store import Provider
from lime_desktop.ui.dialogs.edit_rule import RuleForm
from lime_desktop.ui.library.add_items import AddForm
from lime_desktop.ui.library.import_status import ImportStatus
from lime_desktop.ui.settings.models import ModelOffer
from lime_desktop.ui.settings.recovery_key import RecoveryKey
from lime_desktop.ui.state.session import Session
from lime_desktop.ui.state.views import Panel
from lime_desktop.ui.text.translation import counted, language, listed, tr
from lime_desktop.ui.widgets.basics import Button, column, frame, label, restyle, row, wide_row
from lime_desktop.ui.widgets.drops import accept_drops
from lime_desktop.ui.widgets.sheets import card, centred, scrolling


class KeyStep(QWidget):
    def __init__(self, key: str, done: Callable[[], object]) -> None:
        super().__init__()
        self.key = RecoveryKey(key)
        onward = Button(tr("I have kept it safe"), done, "primary")
        again = label(tr("You can see it again in Settings."), "small", wrap=False)
        body = column(
            label(tr("Your recovery key"), "display"), self.key, row(again, None, onward), gap=16
        )
        self.setLayout(column(None, centred(frame(body), 560, 24), None))
        self.setFocusProxy(onward)


class Welcome(Panel):
    done = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.offer = ModelOffer(session)
        self.form = AddForm(session, lines=3)
        self.rule_form = RuleForm(self)
        self._pieces, self._rules = label(look="small", wrap=False), label(look="small")
        self._cloud = label(look="small")
        add_cloud = Button(tr("Add a cloud model"), self._add_provider, "tiny_link")
        body = column(
            label(tr("Let’s teach Lime your voice"), "display"),
            label(
                tr("Three small steps. Each can wait, and nothing is sent unless you say so."),
                "quiet",
            ),
            8,
            label(tr("1 · Get the models"), "section"),
            card(self.offer, wide_row(self._cloud, add_cloud)),
            8,
            row(
                label(tr("2 · Add a few things you wrote"), "section", wrap=False),
                None,
                self._pieces,
            ),
            card(self.form, ImportStatus(session)),
            8,
            label(tr("3 · Give it a rule"), "section"),
            card(self.rule_form, self._rules),
            self.notice,
        )
        start = row(None, Button(tr("Start writing"), self._finish, "primary"))
        steps = scrolling(column(None, centred(frame(body), 660, (24, 24, 24, 0)), None))
        self.setLayout(column(steps, centred(frame(start), 660, (24, 8, 24, 20)), gap=0))
        self.setFocusProxy(self.form.field)
        self._rules.hide()
        accept_drops(self, self.form.take)
        session.library_changed.connect(self._reload)
        session.cloud_changed.connect(self._reload)
        session.trouble.connect(self.notice.fail)
        self._reload()

    def _add_provider(self) -> None:
        from lime_desktop.ui.settings.provider_sheet import ProviderSheet

        ProviderSheet(self, self.session)

    def _reload(self) -> None:
        lime, space_id, spoken = self.lime, self.space_id, language()
        self.run.quick(lambda: voice.overview(lime, space_id, spoken), self._show)
        self.run.quick(lambda: providers.every(lime), self._show_providers)

    def _show_providers(self, known: list[Provider]) -> None:
        self._cloud.setText(
            tr("Your cloud model is ready: {names}.", names=listed(one.name for one in known))
            if known
            else tr("Or use a cloud model, with a key of your own.")
        )
        restyle(self._cloud, "" if known else "small")

    def _show(self, overview: voice.VoiceOverview) -> None:
        so_far = counted(
            "1 piece of yours so far", "{count} pieces of yours so far", overview.pieces
        )
        self._pieces.setText(so_far if overview.pieces else "")
        self._rules.setText("\n".join(f"✓  {rule.text}" for rule in overview.rules))
        self._rules.setVisible(bool(overview.rules))

    def _finish(self) -> None:
        """What was typed but not yet added is added now, and a failure keeps the page open."""
        self.form.submit()
        self.rule_form.submit()
        self.run.quick(lambda: None, self._leave_if_all_added)

    def _leave_if_all_added(self, _: None) -> None:
        if not (self.form.has_content or self.rule_form.field.text.strip()):
            self.done.emit()
