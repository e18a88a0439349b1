"""The card that says how close a draft is to the writer's voice and rules, and why."""

from collections.abc import Iterator
from functools import partial
from itertools import cycle

from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QFrame, QWidget

from lime_desktop.app.drafts.draft_check import Mark, Review
from lime_desktop.text.passages import one_line, truncated
from lime_desktop.ui.text import names
from lime_desktop.ui.text.translation import dotted, in_a_row, language, listed, tr
from lime_desktop.ui.widgets import theme
from lime_desktop.ui.widgets.basics import Button, Part, column, frame, label, refill, wide_row

_BANDS = ("too_little", "unlike", "somewhat", "close", "very_close")
_MOST_LISTED = 100


class _Meter(QWidget):
    def __init__(self, lit: int, name: str) -> None:
        super().__init__()
        self._lit = lit
        self.setFixedHeight(6)
        self.setAccessibleName(name)

    def paintEvent(self, event: QPaintEvent) -> None:
        step = (self.width() + 3) / 4
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            for place in range(4):
                painter.setBrush(theme.colour("series_1" if place < self._lit else "line"))
                painter.drawRoundedRect(QRectF(place * step, 0, step - 3, 6), 3, 3)


class VerdictCard(QFrame):
    wants_adjustment = Signal(str)
    points_at = Signal(object)
    dismissed = Signal(object)
    """Carries the span of a mark that the writer calls fine."""
    wants_own_words = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.setProperty("look", "card")
        self._lines = column(gap=6, margins=12)
        self._shown: object = None
        self.setLayout(self._lines)
        self.hide()

    def show_review(self, review: Review | None) -> None:
        self.setVisible(review is not None)
        if review is None or review == self._shown:
            return
        self._shown, lit = review, _BANDS.index(review.likeness.band)
        title = (
            tr("Too little to judge the voice"),
            tr("Not much like you"),
            tr("Somewhat like you"),
            tr("Close to your voice"),
            tr("Very close to your voice"),
        )[lit]
        parts: list[Part] = [label(title, "title"), *([_Meter(lit, title)] if lit else [])]
        parts += [
            label(text, "small")
            for text in (in_a_row(_reasons(review)), _rules_kept(review))
            if text
        ]
        if review.breached - review.broken and not review.holds_own_words:
            parts.append(Button(tr("Mark them in my own words too"), self.wants_own_words.emit))
        parts += map(self._entry, grouped_marks(review)[:_MOST_LISTED])
        if adjustment := review.adjustment:
            parts.append(
                Button(tr("Suggest fixes"), partial(self.wants_adjustment.emit, adjustment))
            )
        refill(self._lines, *parts)

    def _entry(self, marks: list[Mark]) -> QWidget:
        review, first = self._shown, marks[0]
        assert isinstance(review, Review)
        quoted = dict.fromkeys(
            one_line(review.text[slice(*mark.span)]) for mark in marks if mark.span
        )
        words = " ".join(f"“{truncated(text, 8)}”" for text in list(quoted)[:3] if text)
        text = column(
            *([label(words, "quoted")] if words else []),
            label(_about(marks), "small" if words else "quoted"),
            gap=0,
        )
        spans = cycle([mark for mark in marks if mark.span])
        show = Button(tr("Show"), lambda: self.points_at.emit(next(spans)), "tiny_link")
        leave = Button(tr("Leave it"), partial(self.dismissed.emit, first.span), "tiny_link")
        # One of several is left from the page's own menu.
        line = wide_row(
            text, *([show, leave][: 1 if marks[1:] else 2] if first.span else []), gap=0
        )
        return frame(column(line, margins=(0, 2, 0, 2)))


def grouped_marks(review: Review) -> list[list[Mark]]:
    groups: dict[object, list[Mark]] = {}
    for mark in review.marks:
        groups.setdefault((mark.doubt, mark.about, mark.said), []).append(mark)
    return list(groups.values())


def _reasons(review: Review) -> Iterator[str]:
    if not review.knows_the_voice:
        yield tr("Add a few more pieces of yours in this language, and Lime can judge.")
        return
    if flaw := review.likeness.flaw:
        yield {
            "short": tr("The draft is too short to judge."),
            "not_prose": tr("The draft has too little prose to judge."),
            "copied": tr("Most of the draft is copied from your earlier writing."),
            "jumbled": tr("Its words do not read as sentences."),
            "disjointed": tr("Its sentences follow on from each other less than yours do."),
        }[flaw]
        return
    for contrast in [c for c in review.contrasts if not c.matches][:2]:
        if contrast.name == "length":
            more = tr("Its sentences are longer than yours.")
            less = tr("Its sentences are shorter than yours.")
        else:
            habit = names.habit(contrast.name, review.language)
            more = tr("{habit}: more than you use.", habit=habit)
            less = tr("{habit}: less than you use.", habit=habit)
        yield more if contrast.theirs > contrast.own else less
    if alike := [
        names.habit(c.name, review.language).lower() for c in review.contrasts if c.matches
    ]:
        yield tr("Like you in {habits}.", habits=listed(alike[:3]))
    elif not review.contrasts:
        yield tr("Judged by its small words and turns of phrase.")


def _about(marks: list[Mark]) -> str:
    """Of several counts, the worst. A mark with no words to point at adds what is wanted."""
    mark = max(marks, key=lambda one: abs(one.tally.count - one.tally.aim) if one.tally else 0)
    said = names.doubt(mark)
    if mark.span or mark.tally or not mark.check:
        return said
    wanted = mark.check.as_rule(language()).rstrip(".。")
    return said if wanted in said else dotted(said, wanted)


def _rules_kept(review: Review) -> str:
    rules = {rule.text for rule in review.checked if rule.source}
    followed, broken = len(rules & review.followed), len(rules & review.breached)
    left = review.rule_count - followed - broken
    said = (
        tr("{count} broken", count=broken) if broken else None,
        tr("{count} followed", count=followed) if followed else None,
        tr("{count} that only an editor can judge", count=left) if left > 0 else None,
    )
    return tr("Your rules: {counts}", counts=dotted(*said)) if any(said) else ""
