"""Stories: the list, the open story, and the box in which the next fragment is jotted."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QMenu, QStackedWidget

from lime_desktop.app.stories import (
    book,
    model_router,
    narrator,
    stories,
)
from lime_desktop.app.stories.book import BookPart
from lime_desktop.stories.books import Narrator
from lime_desktop.stories.values import Story
from lime_desktop.ui.state.page import Page
from lime_desktop.ui.state.session import Session
from lime_desktop.ui.state.text_size import TextSize
from lime_desktop.ui.stories.book import ExportBookSheet
from lime_desktop.ui.stories.chapters import ChaptersSheet
from lime_desktop.ui.stories.fragment_box import FragmentBox
from lime_desktop.ui.stories.intake import Intake
from lime_desktop.ui.stories.move_fragment import MoveSheet, matching, story_row
from lime_desktop.ui.stories.narrator import NarratorSheet
from lime_desktop.ui.stories.question import QuestionCard
from lime_desktop.ui.stories.settings import SortingSheet
from lime_desktop.ui.stories.story import StoryView
from lime_desktop.ui.text.translation import counted, tr
from lime_desktop.ui.widgets.basics import Button, Elided, column, frame, label, row
from lime_desktop.ui.widgets.choosers import MenuButton, add_item
from lime_desktop.ui.widgets.fields import line_field
from lime_desktop.ui.widgets.notice import Remedy
from lime_desktop.ui.widgets.quotations import shortened
from lime_desktop.ui.widgets.rows import RowList
from lime_desktop.ui.widgets.sheets import centred, empty, scrolling, top_bar


class StoriesPage(Page):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._parts: list[BookPart] = []
        self._stories: list[Story] = []
        self._wanted: str | None = None
        """The story to open once the list has it."""
        self._revealed: str | None = None
        """The story that Lime last opened. If another is open, the writer has turned to that."""
        self._space_id = session.space.id
        self.list, self.search = RowList[Story](tr("My stories")), line_field(tr("Search"))
        self.fragment_box = FragmentBox()
        self.card = QuestionCard(self, lambda: bool(self.fragment_box.field.text.strip()))
        self.view = StoryView(self, self._offer_to_move, self.card.ask)
        self._intake = Intake(self, self.fragment_box, self.card, self._offer_to_move, self._reveal)
        self._narrator = Narrator()
        self._whose = Button(tr("Told by me"), lambda: NarratorSheet(self, self._narrator), "ghost")
        self._ask = Button(tr("Ask a question"), self.card.ask)
        self._chapters = Button(tr("Chapters…"), lambda: ChaptersSheet(self))
        self._count, self._right = Elided(look="small"), QStackedWidget()
        self._export = Button(tr("Export the book…"), lambda: ExportBookSheet(self, self._parts))
        TextSize(session, self.fragment_box.field)
        self._lay_out()
        self.fragment_box.submitted.connect(self._add)
        self.card.changed.connect(self._follow_question)
        self.card.asked.connect(self._turn_to)
        self.search.textChanged.connect(self._list_stories)
        self.list.selectionModel().currentChanged.connect(self._choose)
        session.library_changed.connect(self.reload)
        session.space_left.connect(self._follow_space)
        session.preferences_changed.connect(self._reopen)
        self.setFocusProxy(self.fragment_box.field)

    def leave(self, then: Callable[[], object]) -> None:
        """Add any text left in the box before leaving, since it is not saved anywhere else."""
        self.view.leave(partial(self._add, then))

    def begin_search(self) -> bool:
        self.search.setFocus()
        return self.search.isVisible()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._left.setFixedWidth(340 if self.width() >= 1000 else 250)

    def _lay_out(self) -> None:
        more = MenuButton(tr("More"), self._fill_menu, "icon", "more")
        bar = top_bar(
            label(tr("Stories"), "title", wrap=False),
            self._count,
            None,
            self._whose,
            self._ask,
            self._chapters,
            self._export,
            more,
        )
        self._left = frame(column(self.search, self.list, margins=(16, 12, 12, 8)))
        self._area = scrolling(centred(self.view, 660, (28, 20, 18, 12)))
        hint = tr(
            "Jot down a memory or a thought, in any order. Lime adds each to the story that it "
            "belongs to, or begins a new one, and tells you why."
        )
        self._right.addWidget(empty(tr("A life comes back in pieces"), hint))
        self._right.addWidget(self._area)
        below = centred(
            frame(column(self.notice, self.card, self.fragment_box)), 688, (14, 0, 14, 16)
        )
        right = column(self._right, below, gap=0)
        right.setStretch(0, 1)
        self.setLayout(column(bar, row(self._left, frame(right, "panel"), gap=0), gap=0))

    def _fill_menu(self, menu: QMenu) -> None:
        read = partial(model_router.settings, self.lime)
        add_item(menu, tr("Have a model sort and tidy earlier fragments"), self._intake.sort_again)
        add_item(menu, tr("Sorting…"), lambda: self.run.quick(read, partial(SortingSheet, self)))

    def _follow_space(self) -> None:
        self._space_id = self.space_id
        self.reload()

    def _read(self) -> None:
        self.run.quick(partial(book.contents, self.lime, self.space_id), self._show)
        self.run.quick(partial(narrator.of, self.lime, self.space_id), self._show_narrator)
        self.card.reload()

    def _show_narrator(self, who: Narrator) -> None:
        self._narrator = who
        told_by = tr("Told by {name}", name=shortened(who.name, 5))
        self._whose.rename(told_by if who.name else tr("Told by me"))

    def _follow_question(self) -> None:
        self.fragment_box.set_answering(self.card.question is not None)

    def _turn_to(self, story_id: str | None, is_unasked: bool) -> None:
        if is_unasked and self.view.story and self.view.story.id != self._revealed:
            return
        if story_id:
            self._reveal(story_id)
        if self.isVisible():
            self.fragment_box.field.setFocus()

    def _show(self, parts: list[BookPart]) -> None:
        self._parts = parts
        self._stories = list({s.id: s for part in parts for s in part.stories}.values())
        self._count.setText(counted("1 story", "{count} stories", len(self._stories)))
        self._left.setVisible(bool(self._stories))
        self._export.setEnabled(bool(self._stories))
        self._chapters.setEnabled(bool(parts))
        self._list_stories()

    def _list_stories(self) -> None:
        current = self.list.current
        if current and all(story.id != current.id for story in self._stories):
            # Sorting has emptied the open story, so the place is where its words went.
            current = next(
                (s for s in self._stories if current.source_ids[0] in s.source_ids), None
            )
        years = {story_id: year for part in self._parts for story_id, year in part.years.items()}
        found = matching(self._stories, self.search.text())
        rows = [story_row(story, years.get(story.id)) for story in found]
        self.list.show_rows(rows, self._wanted or (current.id if current else None))
        if self._wanted:
            self._wanted, bar = None, self._area.verticalScrollBar()
            self.list.scrollTo(self.list.currentIndex())
            QTimer.singleShot(60, self, lambda: bar.setValue(bar.maximum()))
        if not self._stories:
            self.view.story = None
            self._right.setCurrentIndex(0)

    def _choose(self) -> None:
        chosen, shown = self.list.current, self.view.story
        is_there = shown and any(story.id == shown.id for story in self._stories)
        if chosen and shown and is_there and chosen.id != shown.id:
            self._area.verticalScrollBar().setValue(0)
            self.view.leave(self._open)
        else:
            self._open()

    def _reopen(self) -> None:
        self._open(again=True)

    def _open(self, again: bool = False) -> None:
        if story := self.list.current:
            self.view.show_story(story, [part.chapter for part in self._parts], again)
            self._right.setCurrentWidget(self._area)

    def _add(self, then: Callable[[], object] | None = None) -> None:
        self._intake.add(self._space_id, self.view.story.id if self.view.story else None, then)

    def _reveal(self, story_id: str) -> None:
        self.search.clear()
        self._wanted = self._revealed = story_id
        self.session.library_changed.emit()

    def _offer_to_move(self, source_id: str) -> None:
        home = next((story for story in self._stories if source_id in story.source_ids), None)
        back = [(tr("Undo"), partial(self._move, source_id, [], home.id))] if home else []
        others = [story for story in self._stories if story is not home]
        MoveSheet(self, others, partial(self._move, source_id, back))

    def _move(self, source_id: str, remedies: Sequence[Remedy], story_id: str | None) -> None:
        def moved(story: Story) -> None:
            self.notice.tell(tr("Moved to “{title}”.", title=story.title), *remedies)
            self._reveal(story.id)

        self.run.quick(partial(stories.move, self.lime, source_id, story_id), moved)
