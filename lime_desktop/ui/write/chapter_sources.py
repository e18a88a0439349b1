"""Under a composed chapter: the fragments behind the paragraph that the caret is in."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtGui import QTextBlock
from PySide6.QtWidgets import QFrame, QMenu, QWidget

from lime_desktop.app.stories import composing
from lime_desktop.app.stories.composing import ChapterSources
from lime_desktop.core.vocabulary import Kind
from lime_desktop.stories import composed
from lime_desktop.stories.composed import ComposedParagraph
from lime_desktop.stories.values import Fragment
from lime_desktop.text.passages import Span
from lime_desktop.ui.state.session import Session
from lime_desktop.ui.text.translation import counted, day, dotted, listed, tr
from lime_desktop.ui.widgets import theme
from lime_desktop.ui.widgets.basics import Button, column, frame, label, restyle, wide_row
from lime_desktop.ui.widgets.choosers import add_item
from lime_desktop.ui.widgets.sheets import Sheet, scrolling
from lime_desktop.ui.write.draft_session import DraftSession

_PAUSE_MS, _LONGEST_READ = 150, 5000


class ChapterSourcesBar(QFrame):
    def __init__(self, session: Session, draft_session: DraftSession) -> None:
        super().__init__()
        self._session, self._draft_session = session, draft_session
        self._editor, self._run = draft_session.editor, session.runner(self, session.trouble.emit)
        self._sources = ChapterSources((), {})
        self._said = label(look="small")
        self._open = Button(tr("Show the fragments"), self._open_at_caret, "tiny_link")
        self._next = Button(tr("Next to check"), self._go_to_doubt, "tiny_link")
        self.setLayout(wide_row(self._said, self._next, self._open, margins=(14, 0, 0, 0)))
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self._pause.timeout.connect(self._refresh)
        self._editor.cursorPositionChanged.connect(self._follow_caret)
        self._editor.menu_opening.connect(self._offer)
        draft_session.opened.connect(self._start_afresh)
        session.library_changed.connect(self._reload)
        self.hide()

    def _start_afresh(self) -> None:
        self._show(ChapterSources((), {}))
        self._read()

    def _reload(self) -> None:
        if self._sources.paragraphs:
            self._read()

    def _read(self) -> None:
        def show(found: ChapterSources) -> None:
            if draft is self._draft_session.draft:
                self._show(found)

        if (draft := self._draft_session.draft).draft.kind is Kind.STORY:
            self._run.long(partial(composing.sources_of, self._session.lime, draft.draft.id), show)

    def _show(self, sources: ChapterSources) -> None:
        self._sources = sources
        self.setVisible(bool(sources.paragraphs))
        self._refresh()

    def _follow_caret(self) -> None:
        if self._sources.paragraphs:
            self._pause.start()

    def _refresh(self) -> None:
        block = self._editor.textCursor().block()
        behind = self._behind(block)
        count = len(self._fragments(behind))
        lacking = [word for one in behind for word in one.unsupported if word in block.text()]
        if behind and not count:
            said = tr("The model cited no fragment for this paragraph. Check it.")
        elif lacking:
            said = tr("Not in its fragments: {words}", words=listed(lacking))
        elif count:
            said = counted(
                "This paragraph comes from 1 fragment.",
                "This paragraph comes from {count} fragments.",
                count,
            )
        else:
            said = tr("No fragment is behind this paragraph.") * bool(block.text().strip())
        self._said.setText(said)
        restyle(self._said, "warning" if lacking or (behind and not count) else "small")
        self._open.setEnabled(bool(count))
        self._next.setVisible(bool(self._doubts()))

    def _behind(self, block: QTextBlock) -> list[ComposedParagraph]:
        before, after = (_beside(block, step) for step in (QTextBlock.previous, QTextBlock.next))
        return composed.behind(
            self._sources.paragraphs, block.text()[:_LONGEST_READ], before, after
        )

    def _fragments(self, behind: Sequence[ComposedParagraph]) -> list[Fragment]:
        cited = dict.fromkeys(source_id for one in behind for source_id in one.source_ids)
        return [self._sources.fragments[source_id] for source_id in cited]

    def _doubts(self) -> list[Span]:
        """Where the page still has what code could not find in the fragments."""
        paragraphs = self._sources.paragraphs
        doubted = [
            (one, words)
            for one in paragraphs
            for words in (one.unsupported if one.source_ids else (one.text,))
        ]
        text, spans = self._editor.text if doubted else "", set()
        for paragraph, words in doubted:
            if (start := text.find(words, max(text.find(paragraph.text[:20]), 0))) >= 0:
                spans.add((start, start + len(words)))
        return sorted(spans)

    def _go_to_doubt(self) -> None:
        here = self._editor.span_of(self._editor.textCursor())
        if doubts := self._doubts():
            span = next((one for one in doubts if one > here), doubts[0])
            self._editor.setTextCursor(self._editor.cursor_over(span))
            self._editor.setFocus()

    def _offer(self, menu: QMenu, position: int) -> None:
        if fragments := self._fragments(self._behind(self._editor.document().findBlock(position))):
            add_item(
                menu, tr("Show the fragments"), partial(_Fragments, self, self._session, fragments)
            )

    def _open_at_caret(self) -> None:
        if fragments := self._fragments(self._behind(self._editor.textCursor().block())):
            _Fragments(self, self._session, fragments)


class _Fragments(Sheet):
    def __init__(self, parent: QWidget, session: Session, fragments: Sequence[Fragment]) -> None:
        height = min(200 + 120 * len(fragments), 620)
        super().__init__(parent, tr("Behind this paragraph"), 600, height)
        self._session = session
        cards = column(*map(self._card, fragments), None)
        self.present(column(scrolling(cards)), close=tr("Close"))

    def _card(self, fragment: Fragment) -> QWidget:
        def open_it() -> None:
            self.accept()
            self._session.wants_item.emit(fragment.source)

        text = label(fragment.approved, selectable=True)
        text.setFont(theme.serif(self._session.preferences.text_size))
        about = label(dotted(fragment.source.speaker, day(fragment.source.at)), "small")
        foot = wide_row(about, Button(tr("Open in the Library"), open_it, "tiny_link"))
        return frame(column(text, foot, margins=(14, 12, 10, 8)), "card")


def _beside(block: QTextBlock, step: Callable[[QTextBlock], QTextBlock]) -> str:
    """The nearest paragraph on one side."""
    while (block := step(block)).isValid() and not block.text().strip():
        pass
    return block.text()[:_LONGEST_READ]
