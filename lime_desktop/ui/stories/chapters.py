"""The book's chapters: arranging them, and composing each as a draft."""

from functools import partial

from PySide6.QtWidgets import QMenu, QWidget

from lime_desktop.app.stories import book, composing
from lime_desktop.app.stories.book import BookPart
from lime_desktop.drafts.store import Draft
from lime_desktop.ui.dialogs.edit_text import ask_for_words
from lime_desktop.ui.dialogs.helper_call import ask_helper
from lime_desktop.ui.state.page import Page
from lime_desktop.ui.state.views import SessionSheet
from lime_desktop.ui.text.translation import counted, dotted, in_a_row, tr
from lime_desktop.ui.widgets.basics import Button, column, label, refill
from lime_desktop.ui.widgets.choosers import MenuButton, add_item
from lime_desktop.ui.widgets.sheets import item_card, scrolling


class ChaptersSheet(SessionSheet):
    def __init__(self, page: Page) -> None:
        super().__init__(page, page.session, tr("Chapters"), 560, 600)
        self._page, self._space_id, self._cards = page, self.space_id, column()
        about = tr(
            "“Compose” turns a chapter’s stories into a draft in the narrator’s voice. The saved "
            "book then has that draft in their place."
        )
        self.present(
            column(label(about, "small"), scrolling(self._cards), self.notice),
            Button(tr("Order by years"), self._order_by_years),
            close=tr("Close"),
        )
        self.session.library_changed.connect(self._reload)
        self._reload()

    def _reload(self) -> None:
        self.run.quick(
            partial(book.contents, self.lime, self._space_id),
            lambda parts: refill(self._cards, *map(self._card, range(len(parts)), parts), None),
        )

    def _order_by_years(self) -> None:
        def ordered(has_moved: bool) -> None:
            self.session.library_changed.emit()
            self.notice.tell(
                tr("The book is now in order of years.")
                if has_moved
                else tr("Nothing moved. The stories that have a year were in order already.")
            )

        self.run.quick(partial(book.order_by_years, self.lime, self._space_id), ordered)

    def _card(self, place: int, part: BookPart) -> QWidget:
        title, years = part.chapter.title, sorted(set(part.years.values()))
        caption = dotted(
            "–".join(map(str, dict.fromkeys(years[:1] + years[-1:]))),
            counted("1 story", "{count} stories", len(part.stories)),
            tr("composed") if part.in_book else None,
            counted("1 fragment is not in it", "{count} fragments are not in it", part.uncited)
            if part.uncited
            else None,
        )
        if part.in_book:
            act = Button(tr("Open"), partial(self._open, part.in_book.draft_id))
            act.setAccessibleName(tr("Open “{title}”", title=title))
        else:
            act = Button(tr("Compose"), partial(self._compose, part))
            act.setAccessibleName(tr("Compose “{title}”", title=title))
            act.setEnabled(bool(part.stories))
        more = MenuButton(title, partial(self._fill, place, part), "icon", "more")
        return item_card(title, caption, act, more)

    def _fill(self, place: int, part: BookPart, menu: QMenu) -> None:
        session, chapter = self.session, part.chapter
        which = (session.lime, self._space_id, chapter.id)
        if part.drafts:
            add_item(menu, tr("Compose it again, as a new draft"), partial(self._compose, part))
            choose = partial(composing.choose, session.lime, chapter.id)
            as_told = partial(self.change, partial(choose, None))
            add_item(menu, tr("Use the stories as told"), as_told, not part.in_book)
            for number, one in enumerate(part.drafts, 1):
                use = partial(self.change, partial(choose, one.draft_id))
                add_item(menu, tr("Use draft {number}", number=number), use, one.in_book)
            menu.addSeparator()
        rename = partial(book.rename_chapter, *which)
        ask = partial(ask_for_words, self, session, tr("Title"), chapter.title, rename)
        add_item(menu, tr("Rename…"), ask)
        for text, work in (
            (tr("Move up"), partial(book.move_chapter, *which, place - 1)),
            (tr("Move down"), partial(book.move_chapter, *which, place + 1)),
            (tr("Remove it, and keep its stories"), partial(book.remove_chapter, *which)),
        ):
            add_item(menu, text, partial(self.change, work))

    def _open(self, draft_id: str) -> None:
        self.accept()
        self.session.wants_draft.emit(draft_id)

    def _compose(self, part: BookPart) -> None:
        """The callbacks must not use this sheet, which closes before the model answers."""
        page, session = self._page, self.session

        def composed(draft: Draft) -> None:
            session.drafts_changed.emit()
            session.library_changed.emit()
            open_it = partial(session.wants_draft.emit, draft.id)
            kept = tr("Your earlier draft is kept. Choose between them under Chapters.")
            told = [tr("“{title}” is composed.", title=draft.title), kept * bool(part.drafts)]
            if draft.space_id == session.space.id:
                page.notice.tell(in_a_row(told), (tr("Open"), open_it))
                if page.isVisible() and not part.drafts:
                    open_it()

        prepare = partial(composing.prepare, self.lime, self._space_id, part.chapter.id)
        what = tr("This chapter’s fragments go, except those of private stories.")
        self.accept()
        ask_helper(page, prepare, what, partial(composing.compose, session.lime), composed)
