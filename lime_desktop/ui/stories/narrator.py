"""Whose life the book tells."""

from functools import partial

from lime_desktop.app.stories import narrator
from lime_desktop.stories.books import Narrator
from lime_desktop.ui.state.page import Page
from lime_desktop.ui.state.views import SessionSheet
from lime_desktop.ui.text.translation import tr
from lime_desktop.ui.widgets.basics import Button, column, label
from lime_desktop.ui.widgets.fields import amount_field, line_field
from lime_desktop.ui.widgets.sheets import described


class NarratorSheet(SessionSheet):
    def __init__(self, page: Page, who: Narrator) -> None:
        super().__init__(page, page.session, tr("Whose life is this?"), 520)
        self._space_id = self.space_id
        self._name = line_field(tr("Narrator"), tr("Me"), text=who.name)
        self._name.setFixedWidth(180)
        self._born = amount_field(tr("Year of birth"), "")
        self._born.setText(str(who.born or ""))
        for field in (self._name, self._born):
            field.returnPressed.connect(self._save)
        about = tr(
            "Someone else’s fragments never count as your voice, your views or your past. This "
            "goes for every story here, so keep another person’s book in another space."
        )
        body = column(
            described(tr("Narrator"), tr("Leave it empty if it is you."), self._name),
            described(tr("Year of birth"), tr("It lets Lime date “when I was seven”."), self._born),
            label(about, "small"),
            self.notice,
            gap=14,
        )
        self.present(body, Button(tr("Save"), self._save, "primary"))
        self._name.setFocus()

    def _save(self) -> None:
        typed = self._born.text().strip()
        born = None if not typed else int(typed[:9]) if typed.isdecimal() else 0
        wanted = Narrator(self._name.text(), born)
        self.commit(partial(narrator.change, self.lime, self._space_id, wanted), self.accept)
