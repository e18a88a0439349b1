"""Searching the Library for something to attach to a draft."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from lime_desktop.app.library import library, searching
from lime_desktop.drafts.attachment_store import Use
from lime_desktop.memory.store.sources import Form, Source
from lime_desktop.ui.state.session import Session
from lime_desktop.ui.state.views import SessionSheet
from lime_desktop.ui.text import names
from lime_desktop.ui.text.translation import day, dotted, tr
from lime_desktop.ui.widgets.basics import Button, column, label, one_shot_timer, row
from lime_desktop.ui.widgets.choosers import Segments
from lime_desktop.ui.widgets.fields import line_field
from lime_desktop.ui.widgets.rows import Row, RowList

_MOST = 30


class AttachSheet(SessionSheet):
    def __init__(
        self, parent: QWidget, session: Session, attach: Callable[[Source, Use], object]
    ) -> None:
        super().__init__(parent, session, tr("Attach from the Library"), 560, 560)
        self._attach = attach
        self._query = line_field(tr("Search the Library"))
        self._found = RowList[Source](tr("Items to attach"))
        self._nothing = label(tr("Nothing in the Library matches."), "quiet")
        self._use = Segments(names.uses(), Use.FACTS)
        self._button = Button(tr("Attach"), self._take, "primary")
        pause = one_shot_timer(self, 200, self._search)
        self._query.textChanged.connect(lambda: pause.start())
        self._query.returnPressed.connect(self._take)
        self._found.activated.connect(self._take)
        body = column(self._query, self._nothing, self._found, row(self._use, None), self.notice)
        self._nothing.hide()
        self.present(body, self._button)
        self._query.setFocus()
        self._search()

    def _search(self) -> None:
        lime, space_id, query = self.lime, self.space_id, self._query.text().strip()

        def is_usable(source: Source) -> bool:
            return source.form is Form.PIECE and not source.disabled

        def find() -> list[Source]:
            if not query:
                return [*filter(is_usable, library.browse(lime, space_id, None, False, _MOST))]
            search = partial(searching.search, lime, space_id, query, _MOST, wanted=is_usable)
            return [hit.source for hit in search()]

        self.run.long(find, self.run.latest(self._show))

    def _show(self, found: list[Source]) -> None:
        whose = names.authorships()
        rows = [
            Row(s, s.id, s.title, dotted(s.speaker or whose[s.authorship], day(s.at)))
            for s in found
        ]
        self._found.show_rows(rows, None)
        self._nothing.setVisible(not found)
        self._button.setEnabled(bool(found))

    def _take(self) -> None:
        if source := self._found.current:
            self._attach(source, self._use.value)
            self.accept()
