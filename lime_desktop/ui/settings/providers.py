"""The writer's providers, and what each may be sent."""

from functools import partial

from PySide6.QtWidgets import QMenu, QWidget

from lime_desktop.app.models import consent, providers, spending
from lime_desktop.core.vocabulary import DataKind
from lime_desktop.inference.cloud.provider_store import Provider
from lime_desktop.inference.cloud.spending_caps import Caps
from lime_desktop.ui.settings.provider_sheet import ProviderSheet
from lime_desktop.ui.state.session import Session
from lime_desktop.ui.state.views import Section, SessionSheet, SessionView
from lime_desktop.ui.text import names
from lime_desktop.ui.text.translation import dotted, listed, tr
from lime_desktop.ui.widgets.basics import Button, Part, column, label, refill, row
from lime_desktop.ui.widgets.choosers import MenuButton, add_item
from lime_desktop.ui.widgets.sheets import confirm, item_card, toggle_row


class ProviderList(Section):
    def __init__(self, host: SessionView) -> None:
        super().__init__(host)
        self._cards = column()
        self._shown: object = None
        add = Button(
            tr("Add a cloud model"), lambda: ProviderSheet(self, self.session), icon="plus"
        )
        self._limit = Button(
            tr("Set a monthly limit"), partial(self.session.wants_page.emit, "limits"), "link"
        )
        self.setLayout(column(self._cards, row(add, self._limit, None)))
        self.session.cloud_changed.connect(self._reload)
        self._reload()

    def _reload(self) -> None:
        lime = self.lime
        self.run.quick(lambda: (providers.every(lime), spending.caps(lime)), self._show)

    def _show(self, found: tuple[list[Provider], Caps]) -> None:
        every, caps = found
        self._limit.setVisible(caps.monthly is None and not all(p.is_local for p in every))
        if every != self._shown:
            self._shown = every
            hint = tr(
                "Cloud models write better. You pay for each draft, and Lime asks before sending."
            )
            refill(self._cards, *(map(self._card, every) if every else [label(hint, "small")]))

    def _card(self, provider: Provider) -> QWidget:
        def fill(menu: QMenu) -> None:
            about = (self, self.session, provider)
            add_item(menu, tr("What it may be sent…"), partial(GrantSheet, *about))
            add_item(menu, tr("Change its key or model…"), partial(ProviderSheet, *about))
            menu.addSeparator()
            add_item(menu, tr("Remove…"), partial(self._offer_to_remove, provider))

        kinds = [names.data_kinds()[kind] for kind in DataKind if kind in provider.kinds]
        state = tr("May be sent: {kinds}", kinds=listed(kinds)) if kinds else tr("Lime asks first")
        if provider.is_local:
            state = tr("Runs on this computer, so Lime does not ask")
        controls: list[Part] = [MenuButton(tr("More"), fill, "icon", "more")]
        if provider.grant:
            revoke = partial(consent.revoke, self.lime, provider)
            controls.insert(0, Button(tr("Revoke"), lambda: self.run.quick(revoke, self._changed)))
        return item_card(provider.name, dotted(provider.host, state), *controls)

    def _offer_to_remove(self, provider: Provider) -> None:
        remove = partial(providers.remove, self.lime, provider)
        confirm(
            self,
            tr("Remove {name}?", name=provider.name),
            tr("Lime erases its key. What it was sent stays on the Sent page."),
            tr("Remove"),
            lambda: self.run.long(remove, self._changed),
        )

    def _changed(self, _: object) -> None:
        self.session.cloud_changed.emit()


class GrantSheet(SessionSheet):
    def __init__(self, parent: QWidget, session: Session, provider: Provider) -> None:
        super().__init__(parent, session, tr("What {name} may be sent", name=provider.name), 520)

        def flip(kind: DataKind, on: bool) -> None:
            change = partial(consent.grant, session.lime, provider, [kind] if on else [], [kind])
            self.change(change, session.cloud_changed)

        meanings = {
            DataKind.REQUEST: tr(
                "With the draft, and what you attach. If this is off, Lime asks each time."
            ),
            DataKind.VOICE: tr("Your rules, measured habits and a few passages of your writing."),
            DataKind.MEMORIES: tr("Passages from the Library that bear on the request."),
            DataKind.IMAGES: tr("An image that you ask to have described."),
            DataKind.HELPER: tr(
                "Pieces, rules, edits and stories that a model is to study or sort."
            ),
        }
        lines = (
            toggle_row(name, meanings[kind], kind in provider.kinds, partial(flip, kind))
            for kind, name in names.data_kinds().items()
        )
        about = tr("This holds for {host} only. Private items never go.", host=provider.host)
        self.present(column(label(about, "quiet"), *lines, self.notice, gap=12), close=tr("Close"))
