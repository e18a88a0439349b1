"""The All drafts page: search and filter, the list, and how the chosen draft begins."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QLineEdit, QMenu, QStackedWidget, QWidget

from lime_desktop.app.drafts import listing, organising
from lime_desktop.app.drafts.listing import Entry, Shelf, Wanted
from lime_desktop.drafts.store import Draft, Status
from lime_desktop.ui.dialogs.forget_item import BackupsOffer
from lime_desktop.ui.drafts import names
from lime_desktop.ui.drafts.actions import DraftActions
from lime_desktop.ui.drafts.line_field import LineField
from lime_desktop.ui.drafts.reader import DraftReader
from lime_desktop.ui.drafts.rows import DraftRows, row_for
from lime_desktop.ui.state.page import Page
from lime_desktop.ui.state.session import Session
from lime_desktop.ui.text.translation import counted, tr
from lime_desktop.ui.widgets import theme
from lime_desktop.ui.widgets.basics import Button, Elided, column, frame, label, one_shot_timer, row
from lime_desktop.ui.widgets.choosers import Choice, Segments, add_item
from lime_desktop.ui.widgets.rows import Row
from lime_desktop.ui.widgets.sheets import Sheet, empty, top_bar


class DraftsPage(Page):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._actions, self.menu = DraftActions(self, session, opens_copies=False), QMenu(self)
        self.search = LineField(tr("Search the drafts"), tr("Search by title or words"))
        self.search.addAction(theme.icon("search"), QLineEdit.ActionPosition.LeadingPosition)
        shelves = {
            Shelf.CURRENT: tr("Current"),
            Shelf.ARCHIVE: tr("The archive"),
            Shelf.BIN: tr("The bin"),
        }
        self._shelf = Segments(shelves, Shelf.CURRENT, lambda _: self.reload())
        statuses: dict[Status | None, str] = dict(
            [(None, tr("Any status")), *names.statuses().items()]
        )
        self._status = Choice(tr("Show"), statuses, None, lambda _: self.reload(), "ghost")
        self.list, self._count = DraftRows(), Elided(look="small")
        self.reader = DraftReader(self, self._actions, self._open, self._offer_to_erase)
        self._empty_bin = Button(tr("Empty the bin…"), self._offer_to_empty, "danger")
        self._views = QStackedWidget()
        self._typing = one_shot_timer(self, 120, self.reload)
        self._shown = Wanted()
        self._lay_out()
        self._connect()
        self.setFocusProxy(self.search)

    def begin_search(self) -> bool:
        self.search.setFocus()
        self.search.selectAll()
        return True

    def search_for(self, query: str) -> None:
        self._shelf.buttons[Shelf.CURRENT].setChecked(True)
        self._status.show_value(None)
        self.search.setText(query)
        self.reload()

    def act_on_current(self, act: Callable[[DraftActions, Draft], object]) -> None:
        self._act(partial(act, self._actions))

    @property
    def _wanted(self) -> Wanted:
        return Wanted(self._shelf.value, self._status.value, self.search.text().strip())

    def _lay_out(self) -> None:
        start = partial(self.session.wants_to_write.emit, [], "")
        title, new = (
            label(tr("All drafts"), "title", wrap=False),
            Button(tr("New draft"), start, "primary", "plus"),
        )
        bar = top_bar(title, 8, self._shelf, 8, self._count, None, self._empty_bin, new)
        self._empty_bin.hide()
        self.search.setMaximumWidth(312)
        narrowing = row(self.search, self._status, None, gap=4, margins=(16, 8, 8, 8))
        narrowing.setStretch(0, 1000)
        left = frame(column(self.list, margins=(16, 12, 12, 8)))
        left.setFixedWidth(380)
        self._found = frame(row(left, self.reader, gap=0))
        self._no_matches = empty(
            tr("Nothing here matches"),
            tr("Try other words, or show everything."),
            Button(tr("Show all drafts"), partial(self.search_for, "")),
        )
        self._no_drafts = {
            Shelf.CURRENT: empty(
                tr("No drafts here yet"),
                tr("Whatever you write in this space is listed here."),
                Button(tr("Start a draft"), start),
            ),
            Shelf.ARCHIVE: empty(
                tr("Nothing is archived"),
                tr(
                    "Archive a draft that you are done with, from its More menu. "
                    "A search still finds it."
                ),
            ),
            Shelf.BIN: empty(
                tr("The bin is empty"),
                tr("A draft that you move here stays until you restore it or erase it."),
            ),
        }
        for view in (QWidget(), self._found, self._no_matches, *self._no_drafts.values()):
            self._views.addWidget(view)
        messages = column(self.notice, margins=(16, 8, 16, 8))
        page = column(bar, frame(narrowing, "bar"), self._views, messages, gap=0)
        page.setStretchFactor(self._views, 1)
        self.setLayout(page)

    def _connect(self) -> None:
        self.search.textChanged.connect(lambda: self._typing.start())
        self.search.submitted.connect(self.list.setFocus)
        self.search.stepped.connect(lambda _: self.list.setFocus())
        self.search.cancelled.connect(self.search.clear)
        self.list.selectionModel().currentChanged.connect(self._choose)
        self.list.activated.connect(lambda _: self._act(self._open))
        self.list.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.list.customContextMenuRequested.connect(self._offer_actions)
        delete = QShortcut(QKeySequence(QKeySequence.StandardKey.Delete), self.list)
        delete.setContext(Qt.ShortcutContext.WidgetShortcut)
        delete.activated.connect(lambda: self._act(self._delete))
        QShortcut(QKeySequence.StandardKey.Undo, self).activated.connect(self.notice.undo)
        self.session.drafts_changed.connect(self.reload)
        self.session.importer.finished.connect(self.reload)
        self.session.space_left.connect(self._forget_space)

    def _forget_space(self) -> None:
        self.list.show_all([], stays=False)
        self._views.setCurrentIndex(0)
        self.search_for("")

    def _read(self) -> None:
        lime, space_id, wanted = self.lime, self.space_id, self._wanted

        def find() -> list[Row[Entry]]:
            return [
                row_for(one, bool(wanted.query)) for one in listing.arranged(lime, space_id, wanted)
            ]

        self._typing.stop()
        # A search reads every draft, and must hold up no save.
        run = self.run.long if wanted.query else self.run.quick
        run(find, self.run.latest(partial(self._show, wanted)))

    def _show(self, wanted: Wanted, rows: list[Row[Entry]]) -> None:
        self.list.show_all(rows, stays=wanted == self._shown)
        self._shown = wanted
        self._count.setText(counted("1 draft", "{count} drafts", len(rows)))
        is_narrowed = wanted.query or wanted.status
        self._empty_bin.setVisible(wanted.shelf is Shelf.BIN and bool(rows) and not is_narrowed)
        nothing = self._no_matches if is_narrowed else self._no_drafts[wanted.shelf]
        self._views.setCurrentWidget(self._found if rows else nothing)

    def _choose(self) -> None:
        self._act(self.reader.show_draft)

    def _act(self, act: Callable[[Draft], object]) -> None:
        if entry := self.list.current:
            act(entry.draft)

    def _open(self, draft: Draft) -> None:
        if draft.binned_at:
            self.reader.body.setFocus()
        else:
            self.session.wants_draft.emit(draft.id)

    def _delete(self, draft: Draft) -> None:
        (self._offer_to_erase if draft.binned_at else self._actions.move_to_bin)(draft)

    def _offer_actions(self, point: QPoint) -> None:
        if not ((index := self.list.indexAt(point)).isValid()):
            return
        draft = self.list.rows[index.row()].value.draft
        self.menu.clear()
        if draft.binned_at:
            add_item(self.menu, tr("Restore"), partial(self._actions.restore, draft))
            add_item(self.menu, tr("Erase for good…"), partial(self._offer_to_erase, draft))
        else:
            self._actions.fill(self.menu, draft)
        self.menu.popup(self.list.viewport().mapToGlobal(point))

    def _offer_to_erase(self, draft: Draft) -> None:
        question = tr("Erase “{title}” for good?", title=names.title(draft))
        detail = tr(
            "Its versions, notes, conversation and pictures go too, and so do its linked versions "
            "in the bin. This cannot be undone."
        )
        self._confirm(question, detail, partial(organising.erase, self.lime, draft.id))

    def _offer_to_empty(self) -> None:
        detail = tr("Every draft in this space’s bin will be erased. This cannot be undone.")
        work = partial(organising.empty_bin, self.lime, self.space_id)
        self._confirm(tr("Empty the bin?"), detail, work)

    def _confirm(self, question: str, detail: str, erase: Callable[[], object]) -> None:
        def go() -> None:
            self.notice.hide()  # Its Undo may be for a draft that is about to be erased.
            older.erase(erase)
            self.session.announce(self.session.drafts_changed)

        sheet, older = Sheet(self, question, 460), BackupsOffer(self.session)
        sheet.accepted.connect(go)
        erasing = Button(tr("Erase for good"), sheet.accept, "danger")
        sheet.present(column(label(detail), older, gap=14), erasing)
