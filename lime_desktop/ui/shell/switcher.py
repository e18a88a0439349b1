"""The quick switcher: a few letters reach any draft, Library item, place or command."""

import heapq
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QAction, QMouseEvent
from PySide6.QtWidgets import QApplication, QFrame, QMenu, QWidget
from shiboken6 import isValid

from lime_desktop.app.drafts import listing
from lime_desktop.app.drafts.listing import Entry, Shelf, Wanted
from lime_desktop.app.library import library
from lime_desktop.text import matching
from lime_desktop.ui.drafts import names
from lime_desktop.ui.drafts.line_field import LineField
from lime_desktop.ui.shell.workspace import Workspace
from lime_desktop.ui.text.translation import day, dotted, tr
from lime_desktop.ui.widgets.basics import column, floating
from lime_desktop.ui.widgets.choosers import spelt_keys
from lime_desktop.ui.widgets.rows import Row, RowList

_Target = Row[Callable[[], object]]
"""Its key is the folded text by which it is found."""

_LISTED, _IN_SIGHT = 50, 7
_WIDTH, _TOP = 580, 72
_MNEMONIC = re.compile(r"\(&\w\)|&(.)")


def show_switcher(workspace: Workspace) -> None:
    if not any(one.isVisible() for one in workspace.findChildren(Switcher)):
        Switcher(workspace)


class Switcher(QWidget):
    """It covers the workspace, so that a click beside its card closes it."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._workspace, self._session = workspace, workspace.session
        self._run = self._session.runner(self, self._session.trouble.emit)
        self._return_to = QApplication.focusWidget()
        self._recent: list[_Target] = []
        self._targets: list[_Target] | None = None
        self._listed_for: str | None = None
        self._is_chosen = False
        self.field = LineField(tr("Go to"), tr("A draft, an item, a place or a command"))
        self.list = RowList[Callable[[], object]](tr("Matches"))
        self.list.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.list.hide()
        self._card = floating(QFrame(self), column(self.field, self.list, margins=10))
        self.field.textChanged.connect(self._find)
        self.field.stepped.connect(self._step)
        self.field.submitted.connect(self._choose)
        self.field.cancelled.connect(self._close)
        self.field.left.connect(self._close)
        self.list.clicked.connect(lambda _: self._choose())
        workspace.installEventFilter(self)
        self._fit()
        self._card.show()
        self.show()
        self.field.setFocus()
        self._run.quick(partial(self._saved, self._session.space.id), self._take)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self._fit()
        return False

    def focusNextPrevChild(self, forward: bool) -> bool:
        self._step(1 if forward else -1)
        return True

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if not self._card.geometry().contains(event.position().toPoint()):
            self._close()

    def _saved(self, space_id: str) -> tuple[list[_Target], list[_Target]]:
        """The current drafts, and then whatever else the space holds."""
        session = self._session
        current, archived = (
            [self._draft(entry) for entry in listing.arranged(session.lime, space_id, Wanted(on))]
            for on in (Shelf.CURRENT, Shelf.ARCHIVE)
        )
        items = (
            _target(
                item.title,
                dotted(tr("Library"), day(item.at)),
                partial(session.wants_item.emit, item),
            )
            for item in library.browse(session.lime, space_id)
        )
        return current, [*items, *archived]

    def _draft(self, entry: Entry) -> _Target:
        draft = entry.draft
        caption = dotted(
            names.target(draft) + names.number(entry) if entry.depth else tr("Draft"),
            names.statuses()[draft.status],
            tr("archived") if draft.archived else None,
        )
        title = names.title(draft) if entry.depth else names.name(entry) + names.number(entry)
        found = _target(title, caption, partial(self._session.wants_draft.emit, draft.id))
        also = f" {matching.folded(names.target(draft))}" if entry.depth else ""
        return replace(found, key=found.key + also, icon="pin" if draft.pinned else "")

    def _take(self, saved: tuple[list[_Target], list[_Target]]) -> None:
        self._recent, others = saved
        commands = {one.title: one for one in _commands(self._workspace.menus.actions(), "")}
        places = (
            _target(place.accessibleName(), tr("Place"), place.click)
            for place in self._workspace.sidebar.places.values()
            if not place.isHidden() and place.accessibleName() not in commands
        )
        self._targets = [*commands.values(), *places, *self._recent, *others]
        self._find()

    def _find(self) -> None:
        query, targets = self.field.text(), self._targets
        if targets is None:
            return
        show = self._run.latest(partial(self._show, query))
        if query.strip():
            self._run.long(partial(_best, targets, query), show)
        else:
            show((self._recent or targets)[:_LISTED])

    def _show(self, query: str, found: list[_Target]) -> None:
        if words := query.strip():
            search = partial(self._workspace.search_drafts, words)
            name = tr("Search the drafts for “{words}”", words=words)
            found = [*found, _target(name, tr("All drafts"), search)]
        self._listed_for = query
        self.list.show_rows(found, None)
        self.list.show()
        self._fit()
        if self._is_chosen:
            self._choose()

    def _fit(self) -> None:
        self.setGeometry(self._workspace.rect())
        rows = min(len(self.list.rows), _IN_SIGHT)
        self.list.setFixedHeight(rows * max(self.list.sizeHintForRow(0), 0))
        self._card.setFixedWidth(_WIDTH)
        self._card.adjustSize()
        self._card.move((self.width() - _WIDTH) // 2, _TOP)

    def _step(self, rows: int) -> None:
        place = min(max(self.list.currentIndex().row() + rows, 0), len(self.list.rows) - 1)
        self.list.setCurrentIndex(self.list.model().index(place, 0))

    def _choose(self) -> None:
        """Enter may come before the list for what was typed, and then waits for it."""
        self._is_chosen = True
        if self._listed_for == self.field.text() and (go := self.list.current):
            self._close()
            go()

    def _close(self) -> None:
        """The focus goes back first, since commands such as Copy act where it is."""
        self._is_chosen = False
        if self.field.hasFocus() and self._return_to and isValid(self._return_to):
            self._return_to.setFocus()
        self.hide()
        self.deleteLater()


def _target(title: str, caption: str, go: Callable[[], object], keys: str = "") -> _Target:
    return Row(go, matching.folded(title), title, caption, aside=keys)


def _commands(actions: Iterable[QAction], menu_name: str) -> Iterator[_Target]:
    for action in actions:
        name = _MNEMONIC.sub(r"\1", action.text())
        if isinstance(menu := action.menu(), QMenu):
            yield from _commands(menu.actions(), dotted(menu_name, name))
        elif name and action.isEnabled() and action.isVisible():
            yield _target(name, menu_name, action.trigger, spelt_keys(action.shortcut().toString()))


def _best(targets: Sequence[_Target], query: str) -> list[_Target]:
    """Equally good matches keep their order."""
    words = matching.folded(query).split()
    scored = (
        (one.key.split() != words, distance, place)
        for place, one in enumerate(targets)
        if (distance := matching.distance(one.key, words)) is not None
    )
    return [targets[place] for *_, place in heapq.nsmallest(_LISTED, scored)]
