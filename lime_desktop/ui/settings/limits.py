"""What Lime may spend, and how it reaches the network."""

from dataclasses import replace

from lime_desktop.app.models import consent, spending
from lime_desktop.core.errors import LimeError
from lime_desktop.core.money import USD
from lime_desktop.inference.cloud.spending_caps import Caps
from lime_desktop.ui.settings.card import SettingsCard
from lime_desktop.ui.state.session import Session
from lime_desktop.ui.text.translation import tr
from lime_desktop.ui.widgets.basics import Button, label, row
from lime_desktop.ui.widgets.choosers import Toggle
from lime_desktop.ui.widgets.fields import amount_field, line_field, show_amount
from lime_desktop.ui.widgets.sheets import described


class CapsCard(SettingsCard):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        month, draft = tr("Limit for a month"), tr("Limit for one draft")
        self._fields = (amount_field(month, tr("No limit")), amount_field(draft, tr("No limit")))
        self._signs = (label("", "quiet", False), label("", "quiet", False))
        about = tr(
            "Lime sends nothing that could take you over a limit. Near one it uses Minimal "
            "drafts, and then the model on this computer. It counts only its own requests, "
            "at the prices that it knows."
        )
        self._lay_out(
            described(month, tr("For all spaces together."), self._signs[0], self._fields[0]),
            described(draft, tr("With all its rewrites."), self._signs[1], self._fields[1]),
            label(about, "small"),
        )
        for field in self._fields:
            field.editingFinished.connect(self.save)
        session.cloud_changed.connect(self._reload)
        self._reload()

    def save(self) -> None:
        session, named = self.session, zip(("monthly", "per_draft"), self._fields, strict=True)
        typed = {name: field.text() for name, field in named if field.isModified()}
        if not typed:
            return
        try:
            wanted = {name: session.currency.dollars_in(text) for name, text in typed.items()}
        except LimeError as error:
            self._fail(LimeError("limit_not_set", cause=error))
            return
        for field in self._fields:
            field.setModified(False)
        self.notice.hide()
        self.change(
            lambda: spending.set_caps(session.lime, replace(spending.caps(session.lime), **wanted)),
            session.cloud_changed,
        )

    def _fail(self, error: LimeError) -> None:
        """A writer who has moved on must not be left thinking that there is a limit."""
        self.notice.fail(error)
        self.run.quick(
            bool, lambda _: None if self.isVisible() else self.session.trouble.emit(error)
        )

    def _reload(self) -> None:
        self.run.quick(lambda: spending.caps(self.lime), self._show)

    def _show(self, caps: Caps) -> None:
        currency = self.session.currency
        for sign in self._signs:
            sign.setText("US$" if currency.code == USD else currency.sign)
        for field, amount in zip(self._fields, (caps.monthly, caps.per_draft), strict=True):
            if not field.isModified():
                show_amount(field, amount and round(amount * currency.rate, 4))


class NetworkCard(SettingsCard):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._offline = Toggle(
            tr("Work offline"), session.preferences.offline, lambda on: session.prefer(offline=on)
        )
        self._proxy = line_field(tr("Proxy"), tr("None"))
        self._proxy.setFixedWidth(260)
        self._proxy.editingFinished.connect(self.save)
        self._system = ""
        self._offer = Button("", lambda: self._set(self._system), "tiny_link")
        nothing = tr("Nothing is sent or downloaded, and drafts are written on this computer.")
        bypass = tr("For cloud models, links and downloads. Programs on this computer bypass it.")
        self._lay_out(
            described(tr("Work offline"), nothing, self._offline),
            described(tr("Proxy"), bypass, self._proxy),
            row(None, self._offer),
        )
        self._offer.hide()
        session.preferences_changed.connect(self._show_switch)
        session.cloud_changed.connect(self._reload)
        self._reload()

    def save(self) -> None:
        if self._proxy.isModified():
            self._set(self._proxy.text())

    def _set(self, text: str) -> None:
        def saved(_: str) -> None:
            self.notice.hide()
            self._proxy.setModified(False)
            self._reload()

        self.run.quick(lambda: consent.set_proxy(self.lime, text), saved)

    def _reload(self) -> None:
        self.run.quick(lambda: (consent.proxy(self.lime), consent.system_proxy()), self._show)

    def _show(self, found: tuple[str, str]) -> None:
        own, self._system = found
        if not self._proxy.isModified():
            self._proxy.setText(own)
        shown = consent.without_password(self._system)
        self._offer.rename(tr("Use the system’s proxy, {address}", address=shown))
        self._offer.setVisible(bool(self._system) and not own.endswith(self._system))

    def _show_switch(self) -> None:
        self._offline.setChecked(self.session.preferences.offline)
