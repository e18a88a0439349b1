"""Correcting the date of a Library item."""

from datetime import date

from PySide6.QtCore import QDate
from PySide6.QtWidgets import QDateEdit, QWidget

from lime_desktop.app.library import library
from lime_desktop.memory.store.sources import Source
from lime_desktop.ui.state.session import Session
from lime_desktop.ui.state.views import SessionSheet
from lime_desktop.ui.text.translation import tr
from lime_desktop.ui.widgets.basics import Button, column


def offer_to_redate(parent: QWidget, session: Session, source: Source) -> None:
    def save() -> None:
        day = date.fromisoformat(field.date().toString("yyyy-MM-dd"))
        sheet.commit(lambda: library.redate(session.lime, source.id, day), sheet.accept)

    sheet = SessionSheet(parent, session, tr("When was it written?"), 380)
    field = QDateEdit(QDate(source.at.year, source.at.month, source.at.day))
    field.setAccessibleName(tr("When was it written?"))
    field.setDisplayFormat("yyyy-MM-dd")
    field.setButtonSymbols(QDateEdit.ButtonSymbols.NoButtons)
    sheet.present(column(field, sheet.notice), Button(tr("Save"), save, "primary"))
    field.setFocus()
