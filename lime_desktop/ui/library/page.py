"""The Library page: search and filter, the list, and the open item."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QLineEdit, QMenu, QStackedWidget, QWidget

from lime_desktop.app.library import item_history, library, searching
from lime_desktop.core.vocabulary import Authorship
from lime_desktop.memory.search.queries import Hit
from lime_desktop.memory.store.sources import Source
from lime_desktop.ui.dialogs.export_space import ExportSpaceSheet
from lime_desktop.ui.library.filters import UNFILTERED, FilterBar
from lime_desktop.ui.library.import_status import ImportStatus
from lime_desktop.ui.library.past_imports import PastImportsSheet
from lime_desktop.ui.library.reader import ItemView
from lime_desktop.ui.library.timeline import Timeline
from lime_desktop.ui.state.page import Page
from lime_desktop.ui.state.session import Session
from lime_desktop.ui.text import names
from lime_desktop.ui.text.translation import counted, day, dotted, tr
from lime_desktop.ui.widgets import theme
from lime_desktop.ui.widgets.basics import Button, Elided, column, frame, label, one_shot_timer, row
from lime_desktop.ui.widgets.choosers import Choice, MenuButton, Segments, add_item
from lime_desktop.ui.widgets.fields import line_field
from lime_desktop.ui.widgets.rows import Row, RowList
from lime_desktop.ui.widgets.sheets import empty, top_bar

_RESULTS = 50
_ARCHIVE = "archive"


class LibraryPage(Page):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._total = 0
        self.search = line_field(tr("Search"), tr("Search by words or meaning"))
        self.search.addAction(theme.icon("search"), QLineEdit.ActionPosition.LeadingPosition)
        filters: dict[str | None, str] = dict(
            [(None, tr("Everything")), *names.authorships().items(), (_ARCHIVE, tr("The archive"))]
        )
        self._filter = Choice(tr("Whose"), filters, None, lambda _: self._query_changed(), "ghost")
        self.list, self.reader = RowList[Source](tr("Items"), self.reload), ItemView(self)
        self.imports = ImportStatus(session)
        self._count = Elided(look="small")
        self._right, self._views = QStackedWidget(), QStackedWidget()
        self.filters, self.timeline = FilterBar(), Timeline(session)
        self._view = Segments({False: tr("Items"), True: tr("Timeline")}, False, self._show_view)
        self._opened: Source | None = None
        """Asked for from elsewhere. It is listed until the writer chooses another."""
        self._lay_out()

        self._typing = one_shot_timer(self, 120, self._query_changed)
        self.search.textChanged.connect(lambda: self._typing.start())
        self.filters.changed.connect(self._query_changed)
        self.list.selectionModel().currentChanged.connect(self._choose)
        session.library_changed.connect(self._follow_library)
        session.space_changed.connect(self.filters.clear)
        session.space_left.connect(self.search.clear)
        session.indexer.changed.connect(self._show_count)
        self.search.returnPressed.connect(self.list.setFocus)
        down = QShortcut(QKeySequence("Down"), self.search)
        down.setContext(Qt.ShortcutContext.WidgetShortcut)
        down.activated.connect(self.list.setFocus)
        self.list.activated.connect(lambda _: self.reader.body.setFocus())
        self.setFocusProxy(self.search)

    def open(self, source: Source) -> None:
        """Show an item, whether or not the list would have it."""
        self._view.buttons[False].click()
        self.reader.show_text()
        self._opened = source

    def leave(self, then: Callable[[], object]) -> None:
        self.reader.leave(then)

    def begin_search(self) -> bool:
        self.search.setFocus()
        self.search.selectAll()
        return True

    def _lay_out(self) -> None:
        add = partial(self.session.wants_page.emit, "add")
        title = label(tr("Library"), "title", wrap=False)
        self.more = MenuButton(tr("Imports and export"), self._fill_menu, "icon", "more")
        adding = Button(tr("Add"), add, "primary", "plus")
        bar = top_bar(title, 8, self._view, 8, self._count, None, self.more, adding)
        self.search.setMaximumWidth(312)
        narrowing = row(self.search, self._filter, self.filters, None, gap=4, margins=(16, 8, 8, 8))
        narrowing.setStretch(0, 1000)
        left = frame(column(self.list, margins=(16, 12, 12, 8)))
        left.setFixedWidth(340)
        self._no_items = empty(
            tr("Lime learns your voice from what you have written"),
            tr("Add a few pieces of your own. Three is enough to begin."),
            Button(tr("Add my writing"), add),
        )
        self._no_matches = empty(
            tr("Nothing here matches"),
            tr("Try other words, or show everything."),
            Button(tr("Add my writing"), add),
        )
        for view in (QWidget(), self._no_items, self._no_matches, self.reader):
            self._right.addWidget(view)
        messages = column(self.imports, self.notice, margins=(16, 0, 16, 8))
        right = column(self._right, messages, gap=0)
        right.setStretch(0, 1)
        self._views.addWidget(frame(row(left, frame(right, "panel"), gap=0)))
        self._views.addWidget(self.timeline)
        self.setLayout(column(bar, frame(narrowing, "bar"), self._views, gap=0))

    def _fill_menu(self, menu: QMenu) -> None:
        add_item(menu, tr("Past imports…"), partial(PastImportsSheet, self, self.session))
        add_item(
            menu, tr("Export…"), partial(self.leave, partial(ExportSpaceSheet, self, self.session))
        )

    def _show_view(self, is_timeline: bool) -> None:
        self._views.setCurrentIndex(is_timeline)
        for control in (self.search, self._filter):
            control.setVisible(not is_timeline)
        self._query_changed()

    def _query_changed(self) -> None:
        self.reader.is_being_edited, self._opened = False, None
        self.reload()

    def _follow_library(self) -> None:
        self._opened = None  # It may be the one that was forgotten.
        self.reload()

    def _read(self) -> None:
        among = self.filters.value
        if self._view.value:
            self.timeline.reload(among)
            return
        lime, space_id, limit = self.lime, self.space_id, self.list.limit
        query, shown = self.search.text().strip(), self._filter.value
        whose = None if shown in (None, _ARCHIVE) else Authorship(shown)

        def wanted(source: Source) -> bool:
            return source.archived if shown == _ARCHIVE else whose in (None, source.authorship)

        def find(by_meaning: bool) -> list[Row[Source]]:
            hits = searching.search(
                lime, space_id, query, _RESULTS, among, wanted=wanted, by_meaning=by_meaning
            )
            return [_row(hit.source, searching.excerpt(hit, query), hit) for hit in hits]

        def browse() -> list[Row[Source]]:
            if among != UNFILTERED:
                months = item_history.timeline(lime, space_id, among, limit)
                hits = (moment.hit for month in months for moment in month.moments)
                return [_row(hit.source, hit=hit) for hit in hits if wanted(hit.source)]
            return [
                _row(s) for s in library.browse(lime, space_id, whose, shown == _ARCHIVE, limit)
            ]

        def by_words_then_meaning(rows: list[Row[Source]]) -> None:
            self._show_rows(rows)
            self.run.long(partial(find, True), self.run.latest(self._show_rows))

        self.run.quick(
            lambda: library.count(lime, space_id, archived=shown == _ARCHIVE), self._note_total
        )
        if query:
            self.run.quick(partial(find, False), self.run.latest(by_words_then_meaning))
        else:
            self.run.quick(browse, self.run.latest(self._show_rows))

    def _show_rows(self, rows: list[Row[Source]]) -> None:
        current = self._opened or self.list.current
        if current and current.id not in {r.key for r in rows}:
            if self._opened:
                rows = [_row(self._opened), *rows]
            elif self.reader.is_being_edited:
                place = self.list.currentIndex().row()
                rows = [*rows[:place], self.list.rows[place], *rows[place:]]
        self.list.show_rows(rows, current.id if current else None)
        if self._opened:
            self.list.scrollTo(self.list.currentIndex())
        if not rows:
            self.reader.leave(self._show_empty)

    def _show_empty(self) -> None:
        is_narrowed = self._filter.value or self.filters.value != UNFILTERED
        has_items = self._total or self.search.text().strip() or is_narrowed
        self._right.setCurrentWidget(self._no_matches if has_items else self._no_items)

    def _choose(self) -> None:
        def opened(entry: library.ItemDetails) -> None:
            if self.list.current and self.list.current.id == entry.source.id:
                self.reader.show_entry(entry)
                self._right.setCurrentWidget(self.reader)

        def load() -> None:
            if source := self.list.current:
                self.run.quick(lambda: library.show(self.lime, source.id), opened)

        source, entry = self.list.current, self.reader.entry
        if source and self._opened and source.id != self._opened.id:
            self._opened = None
        if source and entry and source.id == entry.source.id:
            load()
        else:
            self.reader.leave(load)

    def _note_total(self, total: int) -> None:
        self._total = total
        self._show_count()

    def _show_count(self) -> None:
        indexer = self.session.indexer
        state = None
        if indexer.progress and indexer.progress.left:
            state = tr(
                "learning their meaning, {count} passages to go", count=f"{indexer.progress.left:,}"
            )
        elif indexer.error or not self.lime.models.embedder_name():
            state = tr("search by meaning needs its model, in Settings")
        self._count.setText(dotted(counted("1 item", "{count} items", self._total), state))


def _row(source: Source, excerpt: str = "", hit: Hit | None = None) -> Row[Source]:
    whose = source.speaker or names.authorships()[source.authorship]
    caption = dotted(
        tr("An image") if source.is_image else whose,
        day(source.at),
        tr("has since changed") if hit and hit.outdated else None,
        tr("private") if source.private else None,
        tr("switched off") if source.disabled else None,
        tr("archived") if source.archived else None,
    )
    pin = "pin" if source.pinned else ""
    return Row(source, source.id, source.title, caption, excerpt, icon=pin, faded=source.disabled)
