"""The Settings page."""

from PySide6.QtWidgets import QWidget

from lime_desktop.app import opening
from lime_desktop.app.preferences import TEXT_SIZES
from lime_desktop.ui.desk import Desk
from lime_desktop.ui.language import tr
from lime_desktop.ui.page import Page
from lime_desktop.ui.settings.models import ModelList, ModelOffer
from lime_desktop.ui.start.recovery import RecoveryKey
from lime_desktop.ui.widgets.basics import Button, centred, column, frame, label, scrolling
from lime_desktop.ui.widgets.choosers import Segments, Toggle
from lime_desktop.ui.widgets.sheets import Sheet, card, described, top_bar


class SettingsPage(Page):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._minimal = Toggle(tr("Minimal drafts"), False, lambda on: desk.prefer(minimal=on))
        minimal = tr("Uses only your rules, your voice in brief and two memories. The fastest.")
        place = tr("Everything you make is encrypted in {path}", path=desk.lime.places.home)
        key = Button(tr("Show recovery key"), self._show_key)
        body = column(
            self.notice,
            label(tr("Models on this computer"), "section"),
            card(ModelOffer(desk)),
            ModelList(desk),
            8,
            label(tr("Appearance"), "section"),
            self._appearance(),
            12,
            label(tr("Drafting"), "section"),
            card(described(tr("Minimal drafts"), minimal, self._minimal)),
            12,
            label(tr("Privacy"), "section"),
            card(described(tr("Your vault"), place, key)),
            None,
        )
        bar = top_bar(label(tr("Settings"), "title", wrap=False), None)
        self.setLayout(column(bar, scrolling(centred(frame(body), 760, 24)), gap=0))
        desk.preferences_changed.connect(self._refresh)
        self._refresh()

    def _appearance(self) -> QWidget:
        prefer, now = self.desk.prefer, self.desk.preferences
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

    def _refresh(self) -> None:
        self._minimal.setChecked(self.desk.preferences.minimal)

    def _show_key(self) -> None:
        def show(key: str) -> None:
            Sheet(self, tr("Your recovery key"), 580).present(
                column(RecoveryKey(key)), close=tr("Close")
            )

        self.run.quick(lambda: opening.recovery_key(self.desk.lime), show)
