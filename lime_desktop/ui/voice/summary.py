"""The summaries of the writer's voice and taste, and correcting them."""

from functools import partial

from PySide6.QtWidgets import QLineEdit, QWidget

from lime_desktop.app.voice import voice
from lime_desktop.app.voice.voice import ListedRule, VoiceOverview
from lime_desktop.ui.state.session import Session
from lime_desktop.ui.state.views import Section, SessionSheet, SessionView
from lime_desktop.ui.text.translation import dotted, in_a_row, language, tr
from lime_desktop.ui.widgets.basics import Button, Elided, Part, column, frame, label, row
from lime_desktop.ui.widgets.fields import line_field
from lime_desktop.ui.widgets.sheets import scrolling


class SummaryPanel(Section):
    def __init__(self, host: SessionView) -> None:
        super().__init__(host)
        self._overview: VoiceOverview | None = None
        self._voice, self._taste = label(look="lead"), label(look="quiet")
        self._quote = Elided(look="quiet")
        correct = Button(tr("Correct…"), self._correct, "tiny_link")
        self._tools = frame(
            row(correct, Button(tr("Measure again"), self._measure, "tiny_link"), None, gap=0)
        )
        texts = column(self._voice, self._quote, self._taste, gap=6, margins=(7, 0, 7, 0))
        self._tools.hide()
        self.setLayout(column(texts, self._tools, gap=6))

    def show_overview(self, overview: VoiceOverview) -> None:
        self._overview = overview
        # One for each language, since what is so of one need not be so of the other.
        paragraphs = (
            in_a_row(trait.wording[language()] for trait in summary.traits)
            for summary in overview.habit_summaries
        )
        nothing = tr("There is too little of your writing to tell yet.")
        self._voice.setText("\n\n".join(filter(None, paragraphs)) or nothing)
        quotes = (
            g.example
            for summary in overview.habit_summaries
            for g in summary.gauges[:1]
            if g.example
        )
        quote = next(quotes, None)
        hint = tr("Add a few pieces, and Lime will describe how you write.")
        self._quote.setText(
            dotted(f"“{quote.text}”", overview.titles.get(quote.source_id)) if quote else hint
        )
        self._taste.setText(overview.taste)
        self._taste.setVisible(bool(overview.taste))
        self._tools.setVisible(bool(overview.habit_summaries or overview.taste))

    def _correct(self) -> None:
        assert self._overview
        CorrectionSheet(self, self.session, self._overview)

    def _measure(self) -> None:
        self.change(partial(voice.measure_again, self.lime, self.space_id))


class CorrectionSheet(SessionSheet):
    def __init__(self, parent: QWidget, session: Session, overview: VoiceOverview) -> None:
        super().__init__(parent, session, tr("Correct the summary"), 620, 600)
        traits = [trait for summary in overview.habit_summaries for trait in summary.traits]
        rules = [r for r in overview.rules if r.on and r.source.space_id == session.space.id]
        self._traits = {trait.name: _field(trait.wording[language()]) for trait in traits}
        self._rules: dict[ListedRule, QLineEdit] = {
            rule: _field(" ".join(rule.text.split())) for rule in rules
        }
        lines: list[Part] = [label(tr("Voice"), "section")] if traits else []
        for trait in traits:
            lines += [
                self._traits[trait.name],
                *([Elided(f"“{trait.example.text}”", "small")] if trait.example else []),
            ]
        lines += [8, label(tr("Rules"), "section"), *self._rules.values()] if rules else []
        about = tr(
            "Reword a line, or clear it to keep it out of drafts. A correction lasts until "
            "you remove the writing that the line came from."
        )
        self.present(
            column(label(about, "quiet"), scrolling(column(*lines, None, gap=4)), self.notice),
            Button(tr("Save"), self._save, "primary"),
        )

    def _save(self) -> None:
        lime, space_id = self.lime, self.space_id
        traits = {name: field.text() for name, field in self._traits.items() if field.isModified()}
        rules = {
            rule.source: field.text() for rule, field in self._rules.items() if field.isModified()
        }

        self.commit(partial(voice.correct, lime, space_id, traits, rules), self.accept)


def _field(text: str) -> QLineEdit:
    field = line_field(text or tr("Left out"), tr("Left out"), text=text)
    field.setCursorPosition(0)
    return field
