"""Narrowing the Library by subject and by time."""

from dataclasses import replace
from datetime import date, datetime

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame, QLineEdit, QMenu

from lime_desktop.core.clock import parse_deadline
from lime_desktop.core.errors import LimeError
from lime_desktop.core.vocabulary import Lens, Nature
from lime_desktop.memory.search.queries import EVERYTHING, Filter
from lime_desktop.ui.text.translation import full_day, tr
from lime_desktop.ui.widgets.basics import Button, column, label, restyle, row
from lime_desktop.ui.widgets.choosers import Choice, MenuButton, add_item
from lime_desktop.ui.widgets.fields import line_field
from lime_desktop.ui.widgets.notice import Notice
from lime_desktop.ui.widgets.sheets import Sheet

UNFILTERED = replace(EVERYTHING, switched_off=True)


class FilterBar(QFrame):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.value = UNFILTERED
        subjects: dict[Nature | Lens | None, str] = {
            None: tr("Any subject"),
            Nature.FACT: tr("Facts about me"),
            Lens.FEELING: tr("Feelings"),
            Lens.BOND: tr("People close to me"),
            Lens.STORY: tr("Experiences"),
            Nature.INSIGHT: tr("Views I have confirmed"),
        }
        self._subject = Choice(tr("Subject matter"), subjects, None, self._choose_subject, "ghost")
        self._when = MenuButton(tr("When"), self._fill_times, "ghost")
        self.setLayout(row(self._subject, self._when, gap=0))
        self._show_time()

    def clear(self) -> None:
        self._subject.show_value(None)
        self._set(UNFILTERED)

    def _choose_subject(self, subject: Nature | Lens | None) -> None:
        natures = frozenset([subject]) if isinstance(subject, Nature) else EVERYTHING.natures
        lens = subject if isinstance(subject, Lens) else None
        self._set(replace(self.value, natures=natures, lens=lens))

    def _set_time(
        self, as_of: datetime | None = None, since: date | None = None, until: date | None = None
    ) -> None:
        self._set(replace(self.value, as_of=as_of, since=since, until=until))

    def _set(self, value: Filter) -> None:
        self.value = value
        self._show_time()
        restyle(self._subject, "link" if self._subject.value else "ghost")
        self.changed.emit()

    def _show_time(self) -> None:
        now = self.value
        text = tr("Any time")
        if now.as_of:
            text = tr("As of {day}", day=full_day(now.as_of))
        elif now.since or now.until:
            text = " – ".join(full_day(end) if end else "…" for end in (now.since, now.until))
        self._when.rename(text)
        self._when.setAccessibleName(f"{tr('When')}: {text}")
        restyle(self._when, "link" if now.as_of or now.since or now.until else "ghost")

    def _fill_times(self, menu: QMenu) -> None:
        add_item(menu, tr("Any time"), self._set_time)
        add_item(menu, tr("As of a date…"), self._ask_as_of)
        add_item(menu, tr("Between two dates…"), self._ask_period)

    def _ask_as_of(self) -> None:
        why = tr("See only what you had written by then, with each fact as it stood.")
        sheet = _DateSheet(self, tr("As of a date"), why, tr("Date"))
        sheet.accepted.connect(lambda: self._set_time(as_of=sheet.moments[0]))

    def _ask_period(self) -> None:
        why = tr("See what you wrote then, or wrote about then. Either date may be left empty.")
        sheet = _DateSheet(self, tr("Between two dates"), why, tr("From"), tr("Until"))
        sheet.accepted.connect(
            lambda: self._set_time(None, *(end.date() if end else None for end in sheet.moments))
        )


class _DateSheet(Sheet):
    def __init__(self, parent: QFrame, title: str, why: str, *names: str) -> None:
        super().__init__(parent, title, 440)
        self.moments: list[datetime | None] = []
        self._notice = Notice()
        self._fields: list[QLineEdit] = [line_field(name, "2024-05-08") for name in names]
        for field in self._fields:
            field.returnPressed.connect(self._submit)
        fields = (column(label(f.accessibleName(), "small"), f, gap=4) for f in self._fields)
        body = column(label(why, "quiet"), row(*fields), self._notice, gap=12)
        self.present(body, Button(tr("Apply"), self._submit, "primary"))
        self._fields[0].setFocus()

    def _submit(self) -> None:
        try:
            texts = (field.text().strip() for field in self._fields)
            self.moments = [parse_deadline(text) if text else None for text in texts]
        except LimeError as error:
            self._notice.fail(error)
        else:
            self.accept()
