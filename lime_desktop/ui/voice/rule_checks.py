"""Correcting what Lime looks for under a rule, and trying it on a sentence."""

from functools import partial

from PySide6.QtWidgets import QWidget

from lime_desktop import bundled
from lime_desktop.app.voice import rule_readings
from lime_desktop.app.voice.voice import ListedRule
from lime_desktop.core.errors import LimeError
from lime_desktop.taste.checks import Banned, Check
from lime_desktop.taste.counts import Counted, Place, countable
from lime_desktop.taste.layout import Layout
from lime_desktop.taste.readings import bans
from lime_desktop.ui.state.session import Session
from lime_desktop.ui.state.views import SessionSheet
from lime_desktop.ui.text.translation import language, listed, tr
from lime_desktop.ui.widgets.basics import Button, column, frame, label, refill, row, wide_row
from lime_desktop.ui.widgets.choosers import Choice, Tick
from lime_desktop.ui.widgets.fields import TextField, line_field

_ARROW = "→"


class ChecksSheet(SessionSheet):
    def __init__(self, parent: QWidget, session: Session, rule: ListedRule) -> None:
        super().__init__(parent, session, tr("What Lime looks for"), 640)
        self._rule, checks = rule, rule.reading.checks
        worded = [
            c
            for c in checks
            if isinstance(c, Banned) or (isinstance(c, Counted) and c.is_a_word_list)
        ]
        self._others = [check for check in checks if check not in worded]
        self._banned = TextField(
            tr("Words to mark"),
            tr("One to a line. Use … for a gap, and → before a replacement."),
            lines=(4, 4),
        )
        self._banned.setPlainText("\n".join(line for check in worded for line in _lines(check)))
        self._spared = TextField(
            tr("Except inside"), tr("Longer phrases that are fine, one to a line."), lines=(4, 4)
        )
        self._spared.setPlainText("\n".join(dict.fromkeys(e for c in worded for e in c.exceptions)))
        self._whole = Tick(tr("A draft that passes these has followed the whole rule"))
        self._whole.setChecked(rule.reading.is_whole)
        self._trial, self._verdict = (
            TextField(
                tr("Try it"), tr("Type a sentence, to see whether it is marked."), lines=(1, 3)
            ),
            label(look="small"),
        )
        self._counts = column(gap=2)
        for field in (self._banned, self._spared, self._trial):
            field.textChanged.connect(self._try)
        lists = (
            column(label(f.accessibleName(), "section"), f, gap=4)
            for f in (self._banned, self._spared)
        )
        afresh = partial(rule_readings.read_afresh, self.lime, rule.source.id)
        self.present(
            column(
                *(
                    label(rule.text, "quiet"),
                    row(*lists),
                    label(tr("Counts and other checks"), "section"),
                ),
                *(self._counts, self._new_count(), row(self._whole, None)),
                *(label(tr("Try it"), "section"), self._trial, self._verdict, self.notice),
            ),
            Button(tr("Start again"), partial(self.commit, afresh, self.accept), "ghost"),
            Button(tr("Save"), self._save, "primary"),
        )
        self._show_counts()

    def _new_count(self) -> QWidget:
        def add() -> None:
            low, high = (
                int(field.text()) if field.text().strip().isdecimal() else None
                for field in (least, most)
            )
            phrases = tuple(filter(None, [phrase.text().strip()])) if not thing.value else ()
            if (low is None and high is None) or not (thing.value or phrases):
                self.notice.tell(
                    tr("Say what to count, and give a number for at least or at most.")
                )
                return
            self._others.append(Counted(phrases, thing.value, place.value, low or 0, high))
            self._show_counts()

        words, spoken = bundled.table("rules"), language()
        things = {"": tr("A phrase")} | {name: words["nouns"][name][spoken] for name in countable()}
        places = {
            p: words["counted"][p][spoken] if p is not Place.PIECE else tr("the whole piece")
            for p in Place
        }
        phrase = line_field(tr("A phrase"), tr("A phrase"))
        thing = Choice[str](
            tr("What to count"), things, "", lambda name: phrase.setVisible(not name)
        )
        place = Choice[Place](tr("Where to count"), places, Place.PIECE)
        least, most = (line_field(name, name) for name in (tr("At least"), tr("At most")))
        for field in (least, most):
            field.setFixedWidth(80)
            field.setMaxLength(6)
        return frame(row(thing, phrase, place, least, most, Button(tr("Add"), add), gap=4))

    def _show_counts(self) -> None:
        def remove(check: Check) -> None:
            self._others.remove(check)
            self._show_counts()

        lines = (
            frame(
                wide_row(
                    label(one.as_rule(language())),
                    Button(tr("Remove"), partial(remove, one), "tiny_link"),
                )
            )
            for one in self._others
        )
        refill(self._counts, *lines)
        self._try()

    def _checks(self) -> list[Check]:
        spared = tuple(filter(None, map(str.strip, self._spared.text.splitlines())))
        found = []
        for line in filter(str.strip, self._banned.text.splitlines()):
            phrase, arrow, instead = map(str.strip, line.replace("->", _ARROW).partition(_ARROW))
            found += bans([phrase], spared, instead if arrow else None)
        return found + self._others

    def _try(self) -> None:
        checks, text = self._checks(), Layout(self._trial.text)
        try:
            rule_readings.require_usable(checks)
        except LimeError:  # Saving says what is wrong with it.
            checks = []
        spans = [span for check in checks for span in check.breaches(text)]
        marked = [f"“{text[span]}”" for span in spans if span]
        said = (
            tr("Marked: {words}", words=listed(marked))
            if marked
            else tr("It breaks the rule.")
            if spans
            else tr("Nothing is marked.")
        )
        self._verdict.setText(said if text.text.strip() else "")

    def _save(self) -> None:
        rule_id, is_whole = self._rule.source.id, self._whole.isChecked()
        self.commit(
            partial(rule_readings.correct, self.lime, rule_id, self._checks(), is_whole),
            self.accept,
        )


def _lines(check: Banned | Counted) -> tuple[str, ...]:
    if isinstance(check, Counted):
        return check.phrases
    return (check.phrase if check.instead is None else f"{check.phrase} {_ARROW} {check.instead}",)
