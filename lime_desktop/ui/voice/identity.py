"""About me: the statements that only the writer changes."""

from functools import partial

from PySide6.QtWidgets import QMenu, QWidget

from lime_desktop.app.library import library, privacy
from lime_desktop.app.voice import identity
from lime_desktop.app.voice.profiles import SourceText
from lime_desktop.ui.dialogs.edit_text import ask_for_words
from lime_desktop.ui.dialogs.forget_item import offer_to_forget
from lime_desktop.ui.state.views import Section, SessionView
from lime_desktop.ui.text.translation import tr
from lime_desktop.ui.widgets.basics import Button, column, label, refill, wide_row
from lime_desktop.ui.widgets.choosers import MenuButton, Toggle, add_item
from lime_desktop.ui.widgets.fields import RequestField
from lime_desktop.ui.widgets.sheets import item_card


class IdentityPanel(Section):
    def __init__(self, host: SessionView) -> None:
        super().__init__(host)
        self._shown: list[SourceText] | None = None
        hint = tr("For example: I am a home baker, never an expert")
        self.field = RequestField(tr("A statement of who you are"), hint, lines=(1, 3))
        self.field.submitted.connect(self._add)
        self._cards = column()
        about = tr("The model reads this before every draft. Only you can change it.")
        heading = label(tr("About me"), "section")
        self._button = Button(tr("Add"), self._add)
        foot = wide_row(label(about, "small"), self._button)
        self.setLayout(column(heading, self._cards, self.field, foot))

    def reload(self) -> None:
        self.run.quick(partial(identity.every, self.lime, self.space_id), self._show)

    def _show(self, stated: list[SourceText]) -> None:
        if stated != self._shown:
            self._shown = stated
            refill(self._cards, *map(self._card, stated))
            for control in (self.field, self._button):
                control.setVisible(len(stated) < identity.MOST)

    def _add(self) -> None:
        if self.field.text.strip():
            add = partial(identity.add, self.lime, self.space_id, self.field.text)
            self.commit(add, self.field.clear)

    def _card(self, stated: SourceText) -> QWidget:
        session, source = self.session, stated.source

        def fill(menu: QMenu) -> None:
            reword = partial(identity.reword, session.lime, source.id)
            add_item(
                menu,
                tr("Reword…"),
                lambda: ask_for_words(self, session, tr("About me"), stated.text, reword),
            )
            private = partial(privacy.set_private, session.lime, source.id, not source.private)
            add_item(menu, tr("Private"), partial(self.change, private), source.private)
            add_item(menu, tr("Forget…"), lambda: offer_to_forget(self, session, self.run, source))

        def switch(on: bool) -> None:
            self.change(partial(library.flag, session.lime, source.id, "disabled", not on))

        toggle = Toggle(tr("Use “{title}”", title=source.title), not source.disabled, switch)
        detail = tr("private") if source.private else ""
        return item_card(stated.text, detail, MenuButton(tr("More"), fill, "icon", "more"), toggle)
