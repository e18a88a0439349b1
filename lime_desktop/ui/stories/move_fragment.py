"""Choosing the story that a fragment is to move to."""

from collections.abc import Callable, Sequence

from PySide6.QtWidgets import QWidget

from lime_desktop.stories.values import Story
from lime_desktop.ui.text.translation import counted, dotted, listed, tr
from lime_desktop.ui.widgets.basics import Button, column
from lime_desktop.ui.widgets.fields import line_field
from lime_desktop.ui.widgets.rows import Row, RowList
from lime_desktop.ui.widgets.sheets import Sheet


def story_row(story: Story, year: int | None = None) -> Row[Story]:
    caption = dotted(
        listed(chapter.title for chapter in story.chapters),
        counted("1 fragment", "{count} fragments", len(story.fragments)),
        tr("private") if story.holds_private else None,
    )
    return Row(story, story.id, story.title, caption, aside=str(year or ""))


def matching(among: Sequence[Story], query: str) -> list[Story]:
    words = query.casefold().split()
    texts = ((story, f"{story.title} {story.summary} {story.text}".casefold()) for story in among)
    return [story for story, text in texts if all(word in text for word in words)]


class MoveSheet(Sheet):
    def __init__(
        self, parent: QWidget, others: Sequence[Story], chosen: Callable[[str | None], object]
    ) -> None:
        """`chosen` gets a story's id, or None for a new story."""
        super().__init__(parent, tr("Move it to which story?"), 520, 520)
        self._others, self._chosen = others, chosen
        self.search, self.list = line_field(tr("Search")), RowList[Story](tr("Stories"))
        self._go = Button(tr("Move"), self._move, "primary")
        self.search.textChanged.connect(self._filter)
        self.search.returnPressed.connect(self._move)
        self.list.activated.connect(self._move)
        self._filter()
        new = Button(tr("As a new story"), lambda: self._answer(None))
        self.present(column(self.search, self.list), new, self._go)

    def _filter(self) -> None:
        found = matching(self._others, self.search.text())
        self.list.show_rows([story_row(story) for story in found], None)
        self._go.setEnabled(bool(found))

    def _move(self) -> None:
        if story := self.list.current:
            self._answer(story.id)

    def _answer(self, story_id: str | None) -> None:
        self.accept()
        self._chosen(story_id)
