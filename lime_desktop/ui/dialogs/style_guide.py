"""Reading a style guide, and going through all that it proposes in one sheet."""

from collections.abc import Sequence
from functools import partial
from itertools import groupby

from PySide6.QtWidgets import QWidget

from lime_desktop.app.inbox import queue, style_guides
from lime_desktop.app.inbox.card import Acceptance
from lime_desktop.app.inbox.style_guide_cards import StyleGuideCard
from lime_desktop.app.vault import spaces
from lime_desktop.memory.store.sources import Source
from lime_desktop.memory.store.spaces import Space
from lime_desktop.taste.proposed_rules import ProposalKind
from lime_desktop.text.passages import one_line
from lime_desktop.ui.dialogs.helper_call import ask_helper
from lime_desktop.ui.state.page import Page
from lime_desktop.ui.state.session import Session
from lime_desktop.ui.state.views import SessionSheet
from lime_desktop.ui.text import names
from lime_desktop.ui.text.translation import counted, dotted, in_a_row, tr
from lime_desktop.ui.widgets import pickers
from lime_desktop.ui.widgets.basics import Button, Part, column, label, wide_row
from lime_desktop.ui.widgets.choosers import Toggle
from lime_desktop.ui.widgets.fields import TextField
from lime_desktop.ui.widgets.sheets import scrolling


def pick_style_guide(page: Page) -> None:
    for path in pickers.pick_files(page, tr("Read a style guide…"), "")[:1]:
        save = partial(style_guides.save, page.lime, page.space_id, path)
        page.run.long(save, partial(read_style_guide, page))


def read_style_guide(page: Page, guide: Source) -> None:
    lime = page.lime

    def finished(count: int, by_model: bool = True) -> None:
        page.notice.hide()
        page.session.library_changed.emit()
        if count:
            review(page, page.session, guide.id, by_model)
        else:
            page.notice.tell(tr("Lime found nothing new to propose in it."))

    def read_here() -> None:
        cancel = page.notice.tell_busy(tr("Reading…"))
        page.run.long(
            partial(style_guides.read_here, lime, guide, cancel), partial(finished, by_model=False)
        )

    def prepared(call: "style_guides.GuideCall | None") -> None:
        if call is None:
            read_here()
            return
        what = tr("Lime sends the whole style guide.")
        ask_helper(
            page,
            lambda: call,
            what,
            partial(style_guides.read_with_model, lime),
            finished,
            keep=read_here,
        )

    page.run.long(partial(style_guides.prepare, lime, guide), prepared)


def review(parent: QWidget, session: Session, guide_id: str, by_model: bool = True) -> None:
    def show(waiting: queue.CardQueue) -> None:
        cards = [c for c in waiting.cards if isinstance(c, StyleGuideCard) and c.group == guide_id]
        ReviewSheet(parent, session, cards, by_model)

    session.runner(parent, session.trouble.emit).quick(
        partial(queue.waiting, session.lime, session.space.id), show
    )


class ReviewSheet(SessionSheet):
    def __init__(
        self, parent: QWidget, session: Session, cards: Sequence[StyleGuideCard], by_model: bool
    ) -> None:
        super().__init__(parent, session, tr("From the style guide"), 760, 720)
        self._rows: dict[str, tuple[TextField, Toggle]] = {}
        self._accept = Button("", self._save, "primary")
        lines: list[Part] = []
        for sort, some in groupby(cards, lambda card: card.proposal.sort):
            lines += [6, label(_heading(sort), "section"), *map(self._row, some)]
        about = [tr("Reword any of them, and switch off those that you do not want.")]
        if not by_model:
            about.append(
                tr("It was read on this computer, which finds only plain rules and terms.")
            )
        body = column(
            label(in_a_row(about), "quiet"),
            scrolling(column(*lines, None, gap=8, margins=(0, 0, 8, 0))),
            self.notice,
        )
        self.present(body, self._accept, close=tr("Later"))
        self._count()

    def _row(self, card: StyleGuideCard) -> Part:
        proposal = card.proposal
        field = TextField(proposal.text, lines=(1, 4))
        field.setPlainText(proposal.text)
        toggle = Toggle(tr("Use “{title}”", title=proposal.text), True, lambda _: self._count())
        self._rows[card.id] = field, toggle
        quote = one_line(proposal.evidence[0].before)
        detail = dotted(
            proposal.kind and names.kinds()[proposal.kind],
            f"“{quote}”" if quote != proposal.text else None,
        )
        return wide_row(column(field, *([label(detail, "small")] if detail else []), gap=2), toggle)

    def _count(self) -> None:
        count = sum(toggle.isChecked() for _, toggle in self._rows.values())
        self._accept.rename(
            counted("Accept 1", "Accept {count}", count) if count else tr("Decline all")
        )

    def _save(self) -> None:
        answers = {
            card_id: Acceptance(field.text) if toggle.isChecked() and field.text.strip() else None
            for card_id, (field, toggle) in self._rows.items()
        }

        def answer() -> Space:
            queue.answer_together(lime, answers)
            return spaces.named(lime, space_id)

        def answered(space: Space) -> None:
            self.session.enter(space)  # It may have a new audience.
            self.session.library_changed.emit()
            self.accept()

        lime, space_id = self.lime, self.space_id
        self.run.quick(answer, answered)


def _heading(sort: ProposalKind) -> str:
    return {
        ProposalKind.GUIDE_VOICE: tr("Voice, in place of this space’s description"),
        ProposalKind.GUIDE_AUDIENCE: tr("Readers, in place of this space’s"),
        ProposalKind.GUIDE_RULE: tr("Rules"),
        ProposalKind.GUIDE_TERM: tr("Terms"),
        ProposalKind.GUIDE_FACT: tr("Facts, saved as notes"),
    }[sort]
