"""The box in which a fragment is jotted, pasted or dictated."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame

from lime_desktop.app.stories.fragments import NewFragment
from lime_desktop.stories.fragment_features import Category
from lime_desktop.ui.text import names
from lime_desktop.ui.text.translation import tr
from lime_desktop.ui.widgets.basics import Button, column, row
from lime_desktop.ui.widgets.choosers import Choice, Tick
from lime_desktop.ui.widgets.fields import RequestField

_HERE, _NEW = "here", "new"


class FragmentBox(QFrame):
    submitted = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.setProperty("look", "composer")
        self._is_answer = False
        self.field = RequestField(tr("A fragment"), "", "bare", lines=(2, 8))
        self.field.submitted.connect(self.submitted)
        self.field.textChanged.connect(self._refresh)
        places: dict[str | None, str] = {
            None: tr("Lime picks the category"),
            _HERE: tr("In this story"),
        }
        places[_NEW] = tr("As a new story")
        places |= {category.value: name for category, name in names.categories().items()}
        self._where = Choice(tr("Where it goes"), places, None)
        self._apart = Tick(tr("A fragment a paragraph"))
        self._private = Tick(tr("Private"))
        self._add = Button(tr("Add"), self.submitted.emit, "primary")
        controls = row(self._where, self._private, self._apart, None, self._add, gap=4)
        self.setLayout(column(self.field, controls, margins=(14, 14, 14, 10)))
        self._refresh()

    @property
    def is_apart(self) -> bool:
        return self._apart.isChecked() and not self._apart.isHidden()

    def new_fragment(self, open_story_id: str | None) -> NewFragment:
        where = self._where.value
        return NewFragment(
            self.field.text,
            Category(where) if where and where not in (_HERE, _NEW) else None,
            self._private.isChecked(),
            open_story_id if where == _HERE else None,
            is_new=where == _NEW,
        )

    def set_busy(self, busy: bool) -> None:
        """Lock the field, keeping its text until it is saved."""
        self.field.setReadOnly(busy)
        self._refresh()

    def set_answering(self, is_answer: bool) -> None:
        self._is_answer = is_answer
        self._refresh()

    def clear(self) -> None:
        self.field.clear()
        if self._where.value != _HERE:
            self._where.show_value(None)

    def give_back(self, text: str) -> None:
        self.field.setPlainText("\n\n".join(filter(None, (text, self.field.text))))
        self.field.setFocus()

    def _refresh(self) -> None:
        text = self.field.text.strip()
        self._add.setEnabled(bool(text) and not self.field.isReadOnly())
        self._apart.setVisible("\n" in text and not self._is_answer)
        self._where.setVisible(not self._is_answer)
        if self._is_answer:
            name, hint = tr("Answer"), tr("Answer in your own words…")
        else:
            name, hint = tr("Add"), tr("Jot, paste or dictate a memory or a thought…")
        self._add.rename(tr("Adding…") if self.field.isReadOnly() else name)
        self.field.setPlaceholderText(hint)
