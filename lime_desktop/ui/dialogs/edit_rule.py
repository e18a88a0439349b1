"""Typing a rule, and rewording one."""

from PySide6.QtWidgets import QWidget

from lime_desktop.app.voice import voice
from lime_desktop.ui.state.session import Session
from lime_desktop.ui.state.views import Section, SessionSheet, SessionView
from lime_desktop.ui.text import names
from lime_desktop.ui.text.translation import tr
from lime_desktop.ui.widgets.basics import Button, column, row
from lime_desktop.ui.widgets.choosers import Choice
from lime_desktop.ui.widgets.fields import RequestField
from lime_desktop.ui.widgets.sheets import Sheet


class RuleForm(Section):
    """Adds a rule or, given one, rewords it."""

    def __init__(self, host: SessionView, rule: voice.ListedRule | None = None) -> None:
        super().__init__(host)
        self._rule = rule
        self.field = RequestField(tr("Rule"), tr("For example: No exclamation marks"), lines=(1, 4))
        self.field.setPlainText(rule.text if rule else "")
        self.field.submitted.connect(self.submit)
        kind = rule.source.kind if rule else None
        self._kind = Choice(
            tr("Where it applies"), names.kinds_or(tr("Every kind of writing")), kind
        )
        self.button = Button(tr("Save") if rule else tr("Add rule"), self.submit)
        self.setLayout(column(self.field, row(self._kind, None, self.button), gap=6))

    def submit(self) -> None:
        lime, space_id, rule = self.lime, self.space_id, self._rule
        text, kind = self.field.text, self._kind.value
        if rule:
            self.commit(lambda: voice.reword_rule(lime, rule.source, text, kind), self._saved)
        elif text.strip():
            self.commit(lambda: voice.add_rules(lime, space_id, text, kind), self._saved)
        else:
            self.field.setFocus()

    def _saved(self) -> None:
        self.field.clear()
        if isinstance(sheet := self.window(), Sheet):
            sheet.accept()


def offer_to_reword(parent: QWidget, session: Session, rule: voice.ListedRule) -> None:
    sheet = SessionSheet(parent, session, tr("Reword this rule"), 600)
    form = RuleForm(sheet, rule)
    sheet.present(column(form, sheet.notice), form.button)
    form.field.setFocus()
