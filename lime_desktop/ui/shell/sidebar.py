"""The sidebar: the current space, the places, and recent drafts."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QMenu

from lime_desktop.app.vault import spaces
from lime_desktop.memory.store.spaces import Space
from lime_desktop.ui.companion.corner import Corner
from lime_desktop.ui.dialogs.edit_space import SpaceSheet
from lime_desktop.ui.drafts.recent_list import RecentList
from lime_desktop.ui.state.session import Session
from lime_desktop.ui.text import names
from lime_desktop.ui.text.translation import dotted, tr
from lime_desktop.ui.widgets.basics import Button, Part, column, label, row, tooltip
from lime_desktop.ui.widgets.choosers import MenuButton, add_item, exclusive_group


class Sidebar(QFrame):
    def __init__(
        self,
        session: Session,
        leave: Callable[[Callable[[], object]], None],
        open_draft_id: Callable[[], str],
    ) -> None:
        super().__init__()
        self._session, self._leave = session, leave
        self._run = session.runner(self, session.trouble.emit)
        self.setProperty("look", "sidebar")
        self.setFixedWidth(216)
        self._space = MenuButton("", self._fill_spaces, "space", "leaf")
        titles = {
            "write": tr("Write"),
            "library": tr("Library"),
            "stories": tr("Stories"),
            "voice": tr("My voice"),
            "inbox": tr("Inbox"),
            "developer": tr("Developer"),
            "sent": tr("Sent"),
            "settings": tr("Settings"),
        }
        self.places = {
            name: Button(title, partial(session.wants_page.emit, name), "place", name)
            for name, title in titles.items()
        }
        self.places["drafts"] = Button(
            tr("All drafts"), partial(session.wants_page.emit, "drafts"), "place"
        )
        self.places["drafts"].setProperty("onward", True)
        self._group = exclusive_group(self, self.places.values())
        self._badge = label(look="badge", wrap=False)
        self._badge.hide()
        self.places["inbox"].setLayout(row(None, self._badge, margins=(0, 8, 10, 8)))
        self.recent = RecentList(session, open_draft_id)
        new = Button(tr("New draft"), lambda: session.wants_to_write.emit([], ""), "icon", "plus")
        heading = row(label(tr("Drafts"), "section", wrap=False), None, new, margins=(10, 0, 0, 0))
        *pages, developer, sent, settings, all_drafts = self.places.values()
        self.corner = Corner(session)
        top: list[Part] = [self._space, 12, *pages, 12, heading, self.recent, all_drafts]
        parts = column(
            *top, None, self.corner, developer, sent, settings, gap=2, margins=(12, 16, 12, 12)
        )
        parts.setStretchFactor(self.recent, 1000)
        self.setLayout(parts)
        session.drafts_changed.connect(self._reload)
        session.space_changed.connect(self._reload)
        session.importer.finished.connect(self._reload)  # An export brings spaces and drafts.
        session.inbox_state.changed.connect(self._count_cards)
        session.preferences_changed.connect(self._show_places)
        self._show_places()
        session.presence.reload()
        self._reload()

    def mark(self, place: str) -> None:
        """The companion's page has no place in the list."""
        self._group.setExclusive(False)
        for name, button in self.places.items():
            button.setChecked(name == place)
        self._group.setExclusive(True)

    def _show_places(self) -> None:
        self.places["developer"].setVisible(self._session.preferences.developer)

    def _count_cards(self) -> None:
        count = self._session.inbox_state.queue.total
        self._badge.setText(str(count))
        self._badge.setVisible(bool(count))
        self.places["inbox"].setAccessibleDescription(str(count or ""))

    def _reload(self) -> None:
        lime, space = self._session.lime, self._session.space
        name = names.space(space)
        self._space.rename(
            self._space.fontMetrics().elidedText(name, Qt.TextElideMode.ElideRight, 118)
        )
        self._space.setAccessibleName(tr("Space: {name}", name=_described(space)))
        self._space.setToolTip(tooltip(_described(space)))
        self._space.show_icon("lock" if space.local_only else "leaf")
        self._run.quick(lambda: spaces.every(lime), self._note_spaces)
        self.recent.reload()

    def _note_spaces(self, found: list[Space]) -> None:
        self._session.spaces = found

    def _fill_spaces(self, menu: QMenu) -> None:
        from lime_desktop.ui.dialogs.erase_space import EraseSheet
        from lime_desktop.ui.dialogs.export_space import ExportSpaceSheet

        session = self._session
        for space in session.spaces:
            enter = partial(self._leave, partial(session.enter, space))
            add_item(menu, _described(space), enter, space == session.space)
        menu.addSeparator()
        add_item(
            menu, tr("New space…"), lambda: self._leave(lambda: SpaceSheet(self, session, None))
        )
        add_item(menu, tr("Space settings…"), lambda: SpaceSheet(self, session, session.space))
        menu.addSeparator()
        for name, sheet in (
            (tr("Export…"), ExportSpaceSheet),
            (tr("Erase this space…"), EraseSheet),
        ):
            add_item(menu, name, partial(self._leave, partial(sheet, self, session)))


def _described(space: Space) -> str:
    return dotted(names.space(space), tr("This computer only") if space.local_only else None)
