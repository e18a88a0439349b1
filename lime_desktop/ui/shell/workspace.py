"""The sidebar and the pages. Only Write is built at first, so that the window opens fast."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QMimeData, QTimer
from PySide6.QtWidgets import QMenuBar, QStackedWidget, QWidget

from lime_desktop.core.errors import LimeError
from lime_desktop.drafts.store import Draft
from lime_desktop.memory.store.sources import Source
from lime_desktop.ui.drafts.actions import DraftActions
from lime_desktop.ui.drafts.page import DraftsPage
from lime_desktop.ui.shell.sidebar import Sidebar
from lime_desktop.ui.state.page import Page
from lime_desktop.ui.state.session import Session
from lime_desktop.ui.widgets.basics import column, row
from lime_desktop.ui.widgets.drops import accept_drops
from lime_desktop.ui.widgets.notice import Remedy
from lime_desktop.ui.write.page import WritePage

_TABS = {
    "study": "voice",
    **dict.fromkeys(("limits", "backups", "tools", "appearance"), "settings"),
    "rules": "voice",
}


class Workspace(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self.write = WritePage(session)
        self.sidebar = Sidebar(session, self.leave, lambda: self.write.draft_session.draft.draft.id)
        self.pages: dict[str, Page] = {}
        self._stack = QStackedWidget()
        self.menus = QMenuBar()
        self.setLayout(column(self.menus, row(self.sidebar, self._stack, gap=0), gap=0))
        self._adopt("write", self.write)
        accept_drops(self, self._offer_to_add)
        session.wants_page.connect(self.go)
        session.wants_item.connect(self._open_item)
        session.wants_draft.connect(self._open_draft)
        session.wants_to_write.connect(self.start_draft)
        session.wants_to_attach.connect(self._attach)
        session.wants_guide_read.connect(self._read_guide)
        session.wants_notice.connect(self._show_notice)
        session.trouble.connect(self._show_trouble)
        self.write.focus_changed.connect(self.sidebar.setHidden)
        self.write.focus_changed.connect(self.menus.setHidden)
        QTimer.singleShot(1000, self, session.start_background_work)

    def go(self, name: str) -> None:
        """Show a page or a part of one, or with "add" the sheet that adds to the Library."""
        if name == "add":
            self._offer_to_add(None)
            return
        place = _TABS.get(name, name)
        self.write.focus(self.write.is_focused and place == "write")
        self._stack.setCurrentWidget(self._page(place))
        self.sidebar.mark("voice" if place == "themes" else place)
        self.pages[place].show_tab(name)
        self.pages[place].setFocus()

    def in_the_draft(self, act: Callable[[], object]) -> None:
        if not self.write.isVisible():
            self.go("write")
        act()

    def find_here(self) -> None:
        """On a page with nothing of its own to search, it searches the Library."""
        if not self._current.begin_search():
            self.go("library")

    def search_drafts(self, query: str) -> None:
        self.go("drafts")
        page = self._current
        assert isinstance(page, DraftsPage)
        page.search_for(query)

    def rename_here(self) -> None:
        if self.sidebar.recent.hasFocus() or isinstance(self._current, DraftsPage):
            self.act_here(DraftActions.rename)
        else:
            self.write.focus(False)
            self.in_the_draft(self.write.bar.title.edit)

    def act_here(self, act: Callable[[DraftActions, Draft], object]) -> None:
        """On the draft that is chosen in a list, or else on the open one."""
        if self.sidebar.recent.hasFocus():
            self.sidebar.recent.act_on_current(act)
        elif isinstance(page := self._current, DraftsPage):
            page.act_on_current(act)
        else:
            self.in_the_draft(partial(self.write.bar.act_on_current, act))

    @property
    def _current(self) -> Page:
        page = self._stack.currentWidget()
        assert isinstance(page, Page)
        return page

    def switch_focus(self) -> None:
        self.in_the_draft(lambda: self.write.focus(not self.write.is_focused))

    def _offer_to_add(self, dropped: QMimeData | None) -> None:
        from lime_desktop.ui.library.add_items import AddSheet

        self._page("library")  # Built now, and not while the import competes for the cores.
        sheet = AddSheet(self, self.session)
        sheet.accepted.connect(partial(self.go, "library"))
        if dropped:
            sheet.form.take(dropped)

    def leave(self, then: Callable[[], object]) -> None:
        """Have each page save in turn. One that cannot is shown, and `then` waits on the writer."""
        self._leave_each(list(self.pages), then)

    def _leave_each(self, names: list[str], then: Callable[[], object]) -> None:
        if not names:
            then()
            return
        page, has_left = self.pages[names[0]], False

        def onward() -> None:
            nonlocal has_left
            has_left = True
            self._leave_each(names[1:], then)

        def show_if_stuck(_: None) -> None:
            if not has_left and not page.notice.isHidden():
                self.go(names[0])

        page.leave(onward)
        page.run.quick(lambda: None, show_if_stuck)  # Queued behind the page's own save.

    def _page(self, name: str) -> Page:
        if name not in self.pages:
            self._adopt(name, self._build(name))
        return self.pages[name]

    def _build(self, name: str) -> Page:
        if name == "drafts":  # It need not wait for the other pages' modules to load.
            return DraftsPage(self.session)
        from lime_desktop.ui.companion.page import CompanionPage
        from lime_desktop.ui.developer.page import DeveloperPage
        from lime_desktop.ui.inbox.page import InboxPage
        from lime_desktop.ui.library.page import LibraryPage
        from lime_desktop.ui.sent.page import SentPage
        from lime_desktop.ui.settings.page import SettingsPage
        from lime_desktop.ui.stories.page import StoriesPage
        from lime_desktop.ui.themes.page import ThemesPage
        from lime_desktop.ui.voice.page import VoicePage

        pages: dict[str, type[Page]] = {
            "library": LibraryPage,
            "stories": StoriesPage,
            "voice": VoicePage,
            "themes": ThemesPage,
            "inbox": InboxPage,
            "companion": CompanionPage,
            "developer": DeveloperPage,
            "sent": SentPage,
            "settings": SettingsPage,
        }
        return pages[name](self.session)

    def _adopt(self, name: str, page: Page) -> None:
        self.pages[name] = page
        self._stack.addWidget(page)

    def _open_draft(self, draft_id: str) -> None:
        self.go("write")
        self.write.open(draft_id)

    def _open_item(self, source: Source) -> None:
        from lime_desktop.ui.library.page import LibraryPage

        self.go("library")
        page = self.pages["library"]
        assert isinstance(page, LibraryPage)
        page.open(source)

    def start_draft(self, given: Sequence[Source] = (), request: str = "") -> None:
        self.go("write")
        self.write.start(given, request)

    def _read_guide(self, guide: Source) -> None:
        from lime_desktop.ui.dialogs.style_guide import read_style_guide

        self.go("rules")
        read_style_guide(self.pages["voice"], guide)

    def _attach(self, source: Source) -> None:
        self.go("write")
        self.write.composer.attachments.attach([source])

    def _show_notice(self, text: str, remedies: Sequence[Remedy]) -> None:
        self._current.notice.tell(text, *remedies)

    def _show_trouble(self, error: LimeError) -> None:
        self._current.notice.fail(error)
