"""Saying who a draft, or every draft of a space, is for."""

from collections.abc import Callable
from dataclasses import replace

from lime_desktop.app.drafts.open_draft import OpenDraft
from lime_desktop.app.vault import spaces
from lime_desktop.text.passages import truncated
from lime_desktop.ui.dialogs.edit_space import audience_field
from lime_desktop.ui.state.session import Session
from lime_desktop.ui.state.views import SessionSheet
from lime_desktop.ui.text.translation import tr
from lime_desktop.ui.widgets.basics import Button, column, tooltip
from lime_desktop.ui.widgets.choosers import Toggle
from lime_desktop.ui.widgets.sheets import described


class AudienceButton(Button):
    def __init__(self, session: Session, draft: Callable[[], OpenDraft]) -> None:
        super().__init__("", self._ask, "tiny")
        self._session, self._draft = session, draft
        session.space_changed.connect(self.refresh)
        self.refresh()

    @property
    def _audience(self) -> str:
        return self._draft().draft.audience or self._session.space.audience

    def refresh(self) -> None:
        said = self._audience
        shown = tr("For {readers}", readers=truncated(said, 8))
        self.rename(shown if said else tr("Who is it for?"))
        self.setAccessibleName(tr("Who is it for?"))
        self.setToolTip(tooltip(said) if said else "")

    def _ask(self) -> None:
        sheet = SessionSheet(self, self._session, tr("Who is it for?"), 480)
        field, name = audience_field(self._audience), tr("For every draft in this space")
        is_usual = Toggle(name, bool(self._audience) and not self._draft().draft.audience)

        def save() -> None:
            self._save(sheet, field.text(), is_usual.isChecked())

        field.returnPressed.connect(save)
        body = column(field, described(name, "", is_usual), sheet.notice, gap=14)
        sheet.present(body, Button(tr("Save"), save, "primary"))
        field.setFocus()

    def _save(self, sheet: SessionSheet, said: str, is_usual: bool) -> None:
        session, draft = self._session, self._draft()
        space = replace(session.space, audience=said) if is_usual else session.space

        def work() -> None:
            draft.set_audience("" if is_usual else said)
            if is_usual:
                spaces.save(session.lime, space)

        def saved(_: None) -> None:
            if is_usual:
                session.enter(space)
            self.refresh()
            sheet.accept()

        sheet.run.quick(work, saved)
