"""Suggestions as marks in the page's document.

The words that a suggestion would add stand in the document, but are no part of the draft's text.
All that is known of a suggestion's place is in the formats of its characters, so Qt's own undo
takes back an accept, a reject or a lapse.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import groupby

from PySide6.QtGui import QTextBlock, QTextCharFormat, QTextCursor, QTextDocument

from lime_desktop.drafts.authorship import Change
from lime_desktop.drafts.suggestions import Decisions, Suggestion
from lime_desktop.text.passages import Span
from lime_desktop.text.replacements import Replacement, by_word
from lime_desktop.ui.editor.paragraph import CHANGE_PROPERTY
from lime_desktop.ui.widgets.fields import fragments, source_text
from lime_desktop.ui.widgets.utf16 import Utf16Offsets

_ID_PROPERTY = CHANGE_PROPERTY + 1
_MOSTLY = 0.65

_Pieces = list[tuple[Change, str]]


@dataclass(frozen=True)
class _Run:
    id: str
    change: Change
    start: int
    end: int
    """Both are positions in the document, which count UTF-16 units."""


class PageText:
    """The document at one moment: its text, and the way between offsets in that and positions."""

    def __init__(self, shown: str, runs: Sequence[_Run]) -> None:
        self._units, self.runs = shown.encode("utf-16-le", "surrogatepass"), runs
        self._hidden = [(run.start, run.end) for run in runs if run.change is Change.ADDED]
        self.text = self.between(0, len(self._units) // 2) if self._hidden else shown

    def shown(self, start: int, end: int) -> str:
        return self._units[2 * start : 2 * end].decode("utf-16-le", "surrogatepass")

    def between(self, start: int, end: int) -> str:
        """The draft's own text between two positions."""
        parts = []
        for first, last in (span for span in self._hidden if span[1] > start and span[0] < end):
            parts.append(self.shown(start, first))
            start = last
        return "".join([*parts, self.shown(start, end)])

    def offset(self, position: int) -> int:
        return len(self.between(0, position))

    def positions(self, span: Span) -> Span:
        """They leave out any added words at either end."""
        start, end = map(self._offsets.units, span)
        for first, last in self._hidden:
            start += (last - first) * (first <= start)
            end += (last - first) * (first < end)
        return start, max(start, end)

    @cached_property
    def _offsets(self) -> Utf16Offsets:
        return Utf16Offsets(self.text)


class SuggestionMarks:
    def __init__(self, document: QTextDocument) -> None:
        self._document = document
        self._known: dict[str, tuple[Suggestion, _Pieces]] = {}
        self._decided: dict[str, bool] = {}
        """Whether each was last accepted or rejected. Redo can make that so again."""
        self._page: PageText | None = None
        self._runs: list[_Run] = []
        self._length = document.characterCount()
        document.contentsChange.connect(self._note_change)

    @property
    def page(self) -> PageText:
        if self._page is None:
            self._page = PageText(source_text(self._document), self._runs)
        return self._page

    @property
    def is_in_use(self) -> bool:
        return bool(self._known)

    def forget(self) -> None:
        self._known, self._decided, self._page, self._runs = {}, {}, None, []

    def places(self) -> dict[str, Span]:
        """The positions of the suggestions that wait, by id, in reading order."""
        whole = (runs for runs in self._by_suggestion().values() if self._is_whole(runs))
        return {runs[0].id: (runs[0].start, runs[-1].end) for runs in whole}

    def shown(self, start: int, end: int) -> str:
        """Unlike `page`, it does not read the whole document."""
        return self._over(start, end).selectedText().replace("\u2029", "\n")

    def suggestion(self, suggestion_id: str) -> Suggestion:
        return self._known[suggestion_id][0]

    def decisions(self) -> Decisions:
        places, page, waiting = self.places(), self.page, []
        position = offset = 0
        for one, (start, _) in places.items():
            position, offset = start, offset + len(page.between(position, start))
            waiting.append(replace(self.suggestion(one), start=offset))
        gone = {one: is_made for one, is_made in self._decided.items() if one not in places}
        accepted = {one for one, is_made in gone.items() if is_made}
        return Decisions(tuple(waiting), accepted, gone.keys() - accepted)

    def place(self, new: Sequence[Suggestion]) -> None:
        """As one step of undo. Any earlier suggestion for the same words lapses."""
        old = [s for s in self.decisions().waiting if any(s.overlaps(other) for other in new)]
        cursor = self._at(min((self.page.positions(one.span)[0] for one in new), default=0))
        cursor.beginEditBlock()
        if old:
            self._unmark(one.id for one in old)
            cursor.endEditBlock()  # Qt reports a change only when the step ends.
            cursor.joinPreviousEditBlock()
        page = self.page
        for one in sorted(new, key=lambda one: one.span, reverse=True):
            self._known[one.id] = one, (pieces := _pieces(one))
            self._mark(one.id, pieces, page.positions(one.span)[0])
        cursor.endEditBlock()

    def decide(self, ids: Iterable[str], accept: bool) -> None:
        """As one step of undo, which brings the caret back to the first of them."""
        places = self.places()
        last_first = sorted(ids, key=places.__getitem__, reverse=True)
        cursor = self._at(places[last_first[-1]][0] if last_first else 0)
        cursor.beginEditBlock()
        for one in last_first:
            suggestion = self.suggestion(one)
            words = suggestion.after if accept else suggestion.before
            self._over(*places[one]).insertText(words, QTextCharFormat())
            self._decided[one] = accept
        cursor.endEditBlock()

    def with_new_words_at(self, start: int, end: int) -> str | None:
        """The suggestion whose added words an edit between these positions would be inside."""
        for run in (run for run in self._runs if run.change is Change.ADDED):
            is_inside = run.start <= start < end <= run.end or run.start < start == end < run.end
            if is_inside and run.id in self.places():
                return run.id
        return None

    def once_accepted(self, suggestion_id: str, position: int) -> int:
        """Where a position among a suggestion's words will be."""
        runs = self._by_suggestion()[suggestion_id]
        removed = (run for run in runs if run.change is Change.REMOVED and run.end <= position)
        return position - sum(run.end - run.start for run in removed)

    def is_near(self, start: int, end: int) -> bool:
        return any(run.start <= end and start <= run.end for run in self._runs)

    def claim(self, start: int, end: int) -> None:
        """Make typed characters the writer's. Qt gives them the format of their neighbour."""
        if any(run.start < end and start < run.end for run in self._runs):
            cursor = self._over(start, end)
            cursor.joinPreviousEditBlock()
            cursor.setCharFormat(QTextCharFormat())
            cursor.endEditBlock()

    def lapse_edited(self) -> None:
        """Within the undo step of the edit that changed their words."""
        if edited := self._by_suggestion().keys() - self.places().keys():
            cursor = QTextCursor(self._document)
            cursor.joinPreviousEditBlock()
            self._unmark(edited)
            cursor.endEditBlock()

    def _mark(self, suggestion_id: str, pieces: _Pieces, position: int) -> None:
        for change, text in pieces:
            style = QTextCharFormat()
            style.setProperty(_ID_PROPERTY, suggestion_id)
            style.setProperty(CHANGE_PROPERTY, change.value)
            end = position + Utf16Offsets.length(text)
            if change is Change.ADDED:
                self._at(position).insertText(text, style)
            else:
                self._over(position, end).setCharFormat(style)
            position = end

    def _unmark(self, ids: Iterable[str]) -> None:
        wanted = set(ids)
        for run in (run for run in reversed(self.page.runs) if run.id in wanted):
            self._decided.pop(run.id, None)
            if run.change is Change.ADDED:
                self._over(run.start, run.end).removeSelectedText()
            else:
                self._over(run.start, run.end).setCharFormat(QTextCharFormat())

    def _at(self, position: int) -> QTextCursor:
        return self._over(position, position)

    def _over(self, start: int, end: int) -> QTextCursor:
        cursor = QTextCursor(self._document)
        cursor.setPosition(start)
        cursor.setPosition(end, QTextCursor.MoveMode.KeepAnchor)
        return cursor

    def _by_suggestion(self) -> dict[str, list[_Run]]:
        found: dict[str, list[_Run]] = {}
        for run in self._runs:
            found.setdefault(run.id, []).append(run)
        return found

    def _is_whole(self, runs: Sequence[_Run]) -> bool:
        shown = _merged((run.change, self.shown(run.start, run.end)) for run in runs)
        is_unbroken = sum(run.end - run.start for run in runs) == runs[-1].end - runs[0].start
        return is_unbroken and shown == self._known[runs[0].id][1]

    def _runs_from(self, block: QTextBlock, end: int) -> Iterator[_Run]:
        while block.isValid() and block.position() <= end:
            at = block.position()
            # A block's own format is that of the line break before it.
            ranges = [(at - 1, 1, block.charFormat())] if at else []
            ranges += [(one.position(), one.length(), one.charFormat()) for one in fragments(block)]
            for start, length, style in ranges:
                if (one := style.stringProperty(_ID_PROPERTY)) in self._known:
                    change = Change(style.stringProperty(CHANGE_PROPERTY))
                    yield _Run(one, change, start, start + length)
            block = block.next()

    def _note_change(self, position: int, removed: int, added: int) -> None:
        """Only the paragraphs that changed are read again."""
        length = self._document.characterCount()
        self._page, shift, self._length = None, length - self._length, length
        if not self._known:
            return
        first, last = (
            self._document.findBlock(min(at, length - 1)) for at in (position, position + added)
        )
        start, end = first.position() - 1, last.position() + last.length() - 1
        later = (run for run in self._runs if run.start + shift >= end and run.start >= start)
        self._runs = [
            *(run for run in self._runs if run.end <= start),
            *self._runs_from(first, end),
            *(replace(run, start=run.start + shift, end=run.end + shift) for run in later),
        ]


def _pieces(suggestion: Suggestion) -> _Pieces:
    """What the page shows for it. A change of paragraphs alone gets a mark that can be seen."""
    pieces, done, parts = [], 0, by_word(suggestion.before, suggestion.after)
    # Words that a rewrite shares with the old text would only break up both.
    if len(parts) > 1 and sum(len(part.after) for part in parts) > _MOSTLY * len(suggestion.after):
        parts = [Replacement(0, suggestion.before, suggestion.after)]
    for part in parts:
        is_unseen = not (part.before + part.after).strip("\n ") and "\n" in part.before + part.after
        pieces += [
            (Change.KEPT, suggestion.before[done : part.start]),
            (Change.REMOVED, part.before),
            (Change.ADDED, "¶" * is_unseen + re.sub("\r\n?|[\u2028\u2029]", "\n", part.after)),
        ]
        done = part.end
    return _merged([*pieces, (Change.KEPT, suggestion.before[done:])])


def _merged(pieces: Iterable[tuple[Change, str]]) -> _Pieces:
    runs = groupby((piece for piece in pieces if piece[1]), key=lambda piece: piece[0])
    return [(change, "".join(text for _, text in run)) for change, run in runs]
