"""The Settings page."""

from collections.abc import Callable

from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QStackedWidget, QWidget

from lime_desktop.app.vault.preferences import TEXT_SIZES
from lime_desktop.ui.settings.backups import BackupsCard
from lime_desktop.ui.settings.currency import CurrencyCard
from lime_desktop.ui.settings.jobs import JobList
from lime_desktop.ui.settings.limits import CapsCard, NetworkCard
from lime_desktop.ui.settings.models import ModelList, ModelOffer
from lime_desktop.ui.settings.outside import OutsideCard
from lime_desktop.ui.settings.providers import ProviderList
from lime_desktop.ui.settings.tools import ServerCard
from lime_desktop.ui.settings.vault import VaultCard
from lime_desktop.ui.state.page import Page
from lime_desktop.ui.state.session import Session
from lime_desktop.ui.text.translation import tr
from lime_desktop.ui.widgets.basics import Part, column, frame, label
from lime_desktop.ui.widgets.choosers import Segments, Toggle
from lime_desktop.ui.widgets.sheets import card, centred, described, scrolling, toggle_row, top_bar

TABS = ("settings", "limits", "backups", "tools", "appearance")


class SettingsPage(Page):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._minimal = Toggle(tr("Minimal drafts"), False, lambda on: session.prefer(minimal=on))
        self._shown = Toggle(
            tr("Show the companion"), True, lambda on: session.presence.switch(off=not on)
        )
        self._caps, self._network = CapsCard(session), NetworkCard(session)
        self._currency = CurrencyCard(session)
        titles = (
            tr("Models"),
            tr("Spending and privacy"),
            tr("Backups"),
            tr("Other tools"),
            tr("Appearance"),
        )
        self._tabs = Segments(dict(zip(TABS, titles, strict=True)), TABS[0], self.show_tab)
        self._stack = QStackedWidget()
        for parts in (
            self._models(),
            self._limits(),
            self._backups(),
            self._tools(),
            [self._appearance(), self._companion(), self._developer()],
        ):
            self._stack.addWidget(scrolling(centred(frame(column(*parts, None)), 760, 24)))
        bar = top_bar(label(tr("Settings"), "title", wrap=False), 16, self._tabs, None)
        notice = centred(self.notice, 760, (24, 0, 24, 0))
        self.setLayout(column(bar, self._stack, notice, 8, gap=0))
        session.preferences_changed.connect(self._refresh)
        session.presence.changed.connect(self._refresh)
        self._refresh()

    def show_tab(self, name: str) -> None:
        self._save_fields()
        self._tabs.buttons[name].setChecked(True)
        self._stack.setCurrentIndex(TABS.index(name))

    def leave(self, then: Callable[[], object]) -> None:
        self._save_fields()
        then()

    def hideEvent(self, event: QHideEvent) -> None:
        super().hideEvent(event)
        self._save_fields()

    def _save_fields(self) -> None:
        """A click on a button takes no focus, so a field may not know that it was left."""
        self._currency.save()
        self._caps.save()
        self._network.save()

    def _models(self) -> list[Part]:
        return [
            label(tr("Who writes"), "section"),
            JobList(self),
            12,
            label(tr("Cloud models"), "section"),
            ProviderList(self),
            12,
            label(tr("Models on this computer"), "section"),
            card(ModelOffer(self.session)),
            ModelList(self.session),
        ]

    def _limits(self) -> list[Part]:
        minimal = tr("Uses only your rules, your voice in brief and two memories. The cheapest.")
        return [
            label(tr("Spending"), "section"),
            self._currency,
            self._caps,
            card(described(tr("Minimal drafts"), minimal, self._minimal)),
            12,
            label(tr("Privacy"), "section"),
            self._network,
        ]

    def _backups(self) -> list[Part]:
        return [
            label(tr("Backups"), "section"),
            BackupsCard(self.session),
            12,
            label(tr("Your vault"), "section"),
            VaultCard(self.session),
        ]

    def _tools(self) -> list[Part]:
        return [
            label(tr("Your voice in other tools"), "section"),
            ServerCard(self.session),
            12,
            label(tr("Advanced: an outside memory source"), "section"),
            OutsideCard(self.session),
        ]

    def _appearance(self) -> QWidget:
        prefer, now = self.session.prefer, self.session.preferences
        languages = {"system": tr("System"), "en": "English", "zh": "简体中文"}
        themes = {"system": tr("System"), "light": tr("Light"), "dark": tr("Dark")}
        sizes = {size: str(size) for size in TEXT_SIZES}
        return card(
            described(
                tr("Language"), "", Segments(languages, now.language, lambda v: prefer(language=v))
            ),
            described(tr("Colours"), "", Segments(themes, now.theme, lambda v: prefer(theme=v))),
            described(
                tr("Text size"), "", Segments(sizes, now.text_size, lambda v: prefer(text_size=v))
            ),
        )

    def _companion(self) -> QWidget:
        system = tr("It is also off when your system is set to reduce motion.")
        return card(
            described(self._shown.accessibleName(), "", self._shown),
            self._preference_row(tr("Turn off its animation"), system, "still"),
        )

    def _developer(self) -> QWidget:
        what = tr("Shows how Lime stores, finds and uses your memories, and lets you tune that.")
        return card(self._preference_row(tr("Developer panel"), what, "developer"))

    def _preference_row(self, title: str, detail: str, name: str) -> Part:
        is_on = getattr(self.session.preferences, name)
        return toggle_row(title, detail, is_on, lambda on: self.session.prefer(**{name: on}))

    def _refresh(self) -> None:
        self._minimal.setChecked(self.session.preferences.minimal)
        companion = self.session.presence.companion
        self._shown.setChecked(not (companion and companion.switches.off))
