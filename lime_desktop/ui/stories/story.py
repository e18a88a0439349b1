"""One story, open: its title, summary, category and chapters above its fragments."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QMenu

from lime_desktop.app.stories import book, model_edits, stories
from lime_desktop.core.errors import LimeError
from lime_desktop.stories.fragment_features import Category
from lime_desktop.stories.values import Chapter, Story
from lime_desktop.ui.dialogs.edit_text import ask_for_words
from lime_desktop.ui.dialogs.forget_item import confirm_forgetting
from lime_desktop.ui.dialogs.helper_call import ask_helper
from lime_desktop.ui.dialogs.unsaved_text import report_unsaved
from lime_desktop.ui.state.page import Page
from lime_desktop.ui.state.text_size import TextSize
from lime_desktop.ui.state.views import Section
from lime_desktop.ui.stories.fragment import FragmentView
from lime_desktop.ui.stories.versions import StoryVersionsSheet
from lime_desktop.ui.text import names
from lime_desktop.ui.text.translation import counted, listed, tr
from lime_desktop.ui.widgets.basics import Button, column, label, refill, row, tooltip
from lime_desktop.ui.widgets.choosers import Choice, MenuButton, Toggle, add_item
from lime_desktop.ui.widgets.fields import RequestField
from lime_desktop.ui.widgets.quotations import shortened

_LATEST_SHOWN = 40


class StoryView(Section):
    def __init__(
        self, page: Page, move: Callable[[str], object], ask: Callable[[str], object]
    ) -> None:
        super().__init__(page)
        self._page, self._move, self._ask = page, move, ask
        self.story: Story | None = None
        self._chapters: list[Chapter] = []
        self.title = RequestField(tr("Title"), look="bare", lines=(1, 3))
        TextSize(page.session, self.title, larger_by=6)
        self.summary = RequestField(tr("Summary"), tr("Add a summary…"), "bare", lines=(1, 5))
        self.summary.setProperty("quiet", True)
        for field in (self.title, self.summary):
            field.setToolTip(
                tooltip(tr("Change it, and it is yours. Empty it, and Lime keeps it current."))
            )
            field.left.connect(partial(self.leave, bool))
            field.submitted.connect(field.clearFocus)
        self._category = Choice(
            tr("Category"), names.categories(), Category.FAMILY, self._recategorise, "ghost"
        )
        self._filed = MenuButton(tr("Chapters"), self._list_chapters, "ghost")
        self._private = Toggle(tr("Private story"), False, self._set_private)
        self._private.setToolTip(tooltip(tr("A private item never leaves this computer.")))
        self._fragments = column(gap=14)
        write = Button(tr("Write from this"), self._write_from)
        more = MenuButton(tr("This story"), self._fill_menu, "icon", "more")
        category = label(tr("Category"), "small", False)
        private = label(tr("Private"), "small", False)
        controls = row(
            category, self._category, self._filed, None, private, self._private, more, gap=6
        )
        self.setLayout(
            column(self.title, self.summary, controls, 12, self._fragments, row(write, None), None)
        )

    def show_story(self, story: Story, chapters: list[Chapter], again: bool = False) -> None:
        """What is being typed into the same story's title or summary is left alone."""
        was, self._chapters = self.story, chapters
        typed = self._changes() if was and was.id == story.id else {}
        self.story = story
        for name, field in (("title", self.title), ("summary", self.summary)):
            if name not in typed and field.text != _shown(story)[name]:
                field.setPlainText(_shown(story)[name])
        self._category.show_value(story.category)
        filed = listed(chapter.title for chapter in story.chapters)
        self._filed.rename(tr("Chapter: {title}", title=shortened(filed, 8)))
        self._filed.setAccessibleName(f"{tr('Chapters')}: {filed}")
        self._private.setChecked(story.private)
        if again or not was or was.fragments != story.fragments:
            self._show_fragments(_LATEST_SHOWN)

    def leave(self, then: Callable[[], object]) -> None:
        story, changes = self.story, self._changes()
        if not (story and changes):
            then()
            return

        def saved(now: Story) -> None:
            if self.story and self.story.id == now.id and self._changes() == changes:
                self.story = None
                self.show_story(now, self._chapters)
            self.session.library_changed.emit()
            then()

        def discard() -> None:
            self.story = None
            self.show_story(story, self._chapters)
            then()

        def failed(error: LimeError) -> None:
            typed = "\n\n".join(changes.values())
            report_unsaved(self, error, typed, discard)

        title, summary = changes.get("title"), changes.get("summary")
        describe = partial(stories.describe, self.lime, story.id, title, summary)
        self.run.quick(describe, saved, failed)

    def _changes(self) -> dict[str, str]:
        typed = {"title": self.title.text, "summary": self.summary.text}
        story = self.story
        return {n: t for n, t in typed.items() if story and t.split() != _shown(story)[n].split()}

    def _show_fragments(self, most: int) -> None:
        assert self.story
        fragments = self.story.fragments
        earlier = Button(tr("Show earlier fragments"), partial(self._show_fragments, 3 * most))
        views = (FragmentView(self._page, one, self._move) for one in fragments[-most:])
        refill(self._fragments, *[earlier] * (len(fragments) > most), *views)

    def _change(self, work: Callable[..., object], *more: object, **named: object) -> None:
        assert self.story
        self.change(partial(work, self.lime, self.story.id, *more, **named))

    def _recategorise(self, category: Category) -> None:
        self._change(stories.describe, category=category)

    def _set_private(self, private: bool) -> None:
        self._change(stories.set_private, private)

    def _list_chapters(self, menu: QMenu) -> None:
        assert self.story
        own = [chapter.id for chapter in self.story.chapters]
        also = QMenu(tr("Also in"), menu)
        for chapter in self._chapters:
            move = partial(self._change, book.file_under, [chapter.id])
            add_item(menu, chapter.title, move, chapter.id in own)
            if chapter.id not in own:
                add_item(
                    also, chapter.title, partial(self._change, book.file_under, [*own, chapter.id])
                )
        menu.addSeparator()
        if not also.isEmpty():
            menu.addMenu(also)
        file_under = partial(book.file_under, self.lime, self.story.id)
        ask = partial(ask_for_words, self, self.session, tr("A new chapter"), "")
        add_item(menu, tr("A new chapter…"), lambda: ask(lambda title: file_under([title])))

    def _write_from(self) -> None:
        def start(usable: tuple[str, ...]) -> None:
            given = [one.source for one in story.fragments if one.source.id in usable]
            self.session.wants_to_write.emit(given, "")

        assert self.story
        story = self.story
        self.run.quick(partial(stories.material, self.lime, [story.id]), start)

    def _fill_menu(self, menu: QMenu) -> None:
        assert self.story
        story, page, session = self.story, self._page, self.session

        def ask_model() -> None:
            prepare = partial(model_edits.prepare_description, self.lime, story.id)
            describe, what = partial(model_edits.describe, self.lime), tr("This story goes.")
            ask_helper(page, prepare, what, describe, lambda _: session.library_changed.emit())

        versions = counted("1 version…", "{count} versions…", story.versions)
        add_item(menu, versions, lambda: StoryVersionsSheet(page, story))
        if not {"title", "summary"} <= story.own:
            add_item(menu, tr("Have a model write the title and summary"), ask_model)
        add_item(menu, tr("Ask more about this story"), partial(self._ask, story.id))
        menu.addSeparator()
        for text, by in ((tr("Earlier in its chapter"), -1), (tr("Later in its chapter"), 1)):
            add_item(menu, text, partial(self._change, book.move_story, by, is_relative=True))
        menu.addSeparator()
        erase = partial(stories.forget, session.lime, story.id)
        detail = tr(
            "Lime will erase its fragments and everything made from them. Drafts stay, and so do "
            "items that were in your Library first. This cannot be undone."
        )
        title = tr("Forget “{title}”?", title=story.title)
        add_item(
            menu, tr("Forget…"), lambda: confirm_forgetting(page, session, title, detail, erase)
        )


def _shown(story: Story) -> dict[str, str]:
    """Lime's own summary is left out while it only repeats the story's one fragment."""
    repeats = len(story.fragments) == 1 and story.summary.rstrip("…") in story.text
    is_idle = repeats and "summary" not in story.own
    return {"title": story.title, "summary": "" if is_idle else story.summary}
