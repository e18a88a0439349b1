"""A space's rules, each with what Lime looks for, and the ways to add more."""

from functools import partial

from PySide6.QtWidgets import QMenu, QWidget

from lime_desktop.app.library import library, privacy
from lime_desktop.app.voice import rule_readings, voice
from lime_desktop.app.voice.voice import ListedRule
from lime_desktop.text.passages import truncated
from lime_desktop.ui.dialogs.edit_rule import RuleForm, offer_to_reword
from lime_desktop.ui.dialogs.forget_item import offer_to_forget
from lime_desktop.ui.dialogs.helper_call import ask_helper
from lime_desktop.ui.dialogs.style_guide import pick_style_guide
from lime_desktop.ui.state.page import Page
from lime_desktop.ui.state.views import Section
from lime_desktop.ui.text import names
from lime_desktop.ui.text.check_names import looked_for
from lime_desktop.ui.text.translation import counted, dotted, language, listed, tr
from lime_desktop.ui.voice.rule_checks import ChecksSheet
from lime_desktop.ui.widgets.basics import (
    Button,
    Part,
    column,
    frame,
    label,
    refill,
    tooltip,
    wide_row,
)
from lime_desktop.ui.widgets.choosers import MenuButton, Toggle, add_item
from lime_desktop.ui.widgets.flow import Flow
from lime_desktop.ui.widgets.sheets import Sheet, described

_MOST_CHIPS = 8


class RulesPanel(Section):
    def __init__(self, page: Page) -> None:
        super().__init__(page)
        self._page, self._has_editor = page, False
        self._shown: object = None
        self._title, self._cards = label(look="section"), column(gap=6)
        self.form = RuleForm(page)
        self._compile = Button(
            tr("Have a model work out the checks"), self._ask_for_checks, "tiny_link"
        )
        more = Flow(
            Button(tr("Read a style guide…"), partial(pick_style_guide, page), "tiny_link"),
            self._compile,
            Button(tr("Check Chinese advertising words…"), self._offer_advertising, "tiny_link"),
        )
        self.setLayout(column(self._title, self.form, frame(more), self._cards))

    def show_rules(self, rules: tuple[ListedRule, ...], has_editor: bool) -> None:
        if (rules, has_editor, self.space_id) == self._shown:
            return
        self._shown, self._has_editor = (rules, has_editor, self.space_id), has_editor
        is_personal = self.session.space.is_personal
        self._title.setText(tr("My rules") if is_personal else tr("Rules of this space"))
        own = [rule for rule in rules if rule.source.space_id == self.space_id]
        personal = [rule for rule in rules if rule not in own]
        self._compile.setVisible(any(rule.on and not rule.reading.is_settled for rule in own))
        cards: list[Part] = [self._card(rule, editable=True) for rule in own]
        if not own:
            cards.append(
                label(
                    tr(
                        "Say it as you would to an editor, or paste a list. Rules go into "
                        "every draft."
                    ),
                    "small",
                )
            )
        if personal:
            cards += [12, label(tr("Personal rules that also apply here"), "section")]
        refill(self._cards, *cards, *(self._card(rule, editable=False) for rule in personal))

    def _card(self, rule: ListedRule, editable: bool) -> QWidget:
        source = rule.source
        switch = partial(voice.switch, self.lime, self.space_id, source.id)
        toggle = Toggle(
            tr("Use “{title}”", title=source.title),
            rule.on,
            lambda on: self.change(partial(switch, on)),
        )
        menu = (
            [MenuButton(tr("More"), partial(self._fill, rule), "icon", "more")] if editable else []
        )
        scope = names.kinds_or(tr("Every kind of writing"))[source.kind]
        detail = dotted(
            scope, names.rule_origin(rule.origin), tr("private") if source.private else None
        )
        lines = (described(rule.text, detail, *menu, toggle), *self._checking(rule))
        return frame(column(*lines, gap=4, margins=(12, 10, 10, 10)), "card")

    def _checking(self, rule: ListedRule) -> list[Part]:
        found, parts = looked_for(rule.reading.checks), list[Part]()
        correct = partial(ChecksSheet, self, self.session, rule)
        if found:
            chips = [Button(truncated(name, 14), correct, "chip") for name in found[:_MOST_CHIPS]]
            for chip, name in zip(chips, found, strict=False):
                chip.setToolTip(tooltip(name))
            chips += (
                [Button(f"+{len(found) - _MOST_CHIPS}", correct, "chip")]
                if found[_MOST_CHIPS:]
                else []
            )
            parts += [label(tr("Lime looks for:"), "small"), frame(Flow(*chips))]
        if suggested := rule.suggested_checks:
            agree = partial(rule_readings.correct, self.lime, rule.source.id, suggested, False)
            asked = label(tr("Look for {words}?", words=listed(looked_for(suggested))), "small")
            parts.append(
                wide_row(
                    asked, Button(tr("Look for these"), partial(self.change, agree), "tiny_link")
                )
            )
        if rule.reading.is_whole:
            return parts
        if self._has_editor:
            said = (
                tr("An editor’s read checks the rest")
                if found
                else tr("Checked when an editor reads the draft")
            )
        else:
            said = (
                tr("The rest is not checked")
                if found
                else tr("The model is told, but Lime cannot check it")
            )
        return [*parts, label(said, "small")]

    def _fill(self, rule: ListedRule, menu: QMenu) -> None:
        session, lime, source = self.session, self.lime, rule.source
        add_item(menu, tr("Reword…"), lambda: offer_to_reword(self, session, rule))
        add_item(menu, tr("What Lime looks for…"), partial(ChecksSheet, self, session, rule))
        private = partial(privacy.set_private, lime, source.id, not source.private)
        add_item(menu, tr("Private"), partial(self.change, private), source.private)
        if source.shares_details:
            hold = partial(library.flag, lime, source.id, "shares_details", False)
            add_item(menu, tr("Hold its details back"), partial(self.change, hold))
        add_item(menu, tr("Forget…"), lambda: offer_to_forget(self, session, self.run, source))

    def _ask_for_checks(self) -> None:
        def finished(count: int) -> None:
            self.session.library_changed.emit()
            self.notice.tell(
                counted(
                    "Of the rules that it read, 1 has checks.",
                    "Of the rules that it read, {count} have checks.",
                    count,
                )
            )

        prepare = partial(rule_readings.prepare, self.lime, self.space_id)
        what = tr("Lime sends the rules that no model has read yet. Private ones stay here.")
        ask_helper(
            self._page, prepare, what, partial(rule_readings.compile_rules, self.lime), finished
        )

    def _offer_advertising(self) -> None:
        add = partial(rule_readings.add_advertising_rule, self.lime, self.space_id, language())
        sheet = Sheet(self, tr("Chinese advertising words"), 480)
        about = tr(
            "This adds a rule that marks superlatives such as 最, 第一 and 顶级, and leaves 最近 "
            "and 第一次 alone. The list is not complete, and it is not legal advice."
        )
        sheet.accepted.connect(partial(self.change, add))
        sheet.present(column(label(about)), Button(tr("Add the checks"), sheet.accept, "primary"))
