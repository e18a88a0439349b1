"""The Sent page: each request that left Lime, with its time, destination, content and cost."""

from functools import partial

from PySide6.QtWidgets import QStackedWidget

from lime_desktop.app.models import spending
from lime_desktop.app.models.spending import Spending
from lime_desktop.app.tools.client_calls import REFUSED
from lime_desktop.core.money import Currency
from lime_desktop.inference.cloud.ledger import UNSETTLED, LedgerEntry, Purpose
from lime_desktop.inference.request import Ending
from lime_desktop.ui.sent.chart import SpendingCard
from lime_desktop.ui.state.page import Page
from lime_desktop.ui.state.session import Session
from lime_desktop.ui.text import names
from lime_desktop.ui.text.translation import day, dotted, tr
from lime_desktop.ui.widgets.basics import column, frame, label, row
from lime_desktop.ui.widgets.fields import read_only_field
from lime_desktop.ui.widgets.rows import Row, RowList
from lime_desktop.ui.widgets.sheets import empty, top_bar


class SentPage(Page):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.spending = SpendingCard(session)
        self.list = RowList[LedgerEntry](tr("Requests"), self.reload)
        self._title, self._facts = label(look="title"), label(look="small")
        self.words = read_only_field(tr("Word for word"), look="verbatim")
        self._lower = QStackedWidget()
        self._lay_out()
        self.list.selectionModel().currentChanged.connect(self._choose)
        for changed in (session.cloud_changed, session.library_changed, session.drafts_changed):
            changed.connect(self.reload)
        self.setFocusProxy(self.list)

    def _lay_out(self) -> None:
        hint = tr("Whatever you let Lime send is listed here, word for word.")
        self.list.setFixedWidth(320)
        self._lower.addWidget(empty(tr("Nothing has been sent"), hint))
        detail = column(self._title, self._facts, 4, self.words, gap=4, margins=(0, 8, 0, 0))
        self._lower.addWidget(frame(row(self.list, detail, gap=16)))
        body = column(self.notice, self.spending, self._lower, gap=16, margins=(24, 16, 24, 20))
        body.setStretch(2, 1)
        self.setLayout(column(top_bar(label(tr("Sent"), "title", wrap=False), None), body, gap=0))

    def _read(self) -> None:
        lime, limit = self.lime, self.list.limit
        self.run.quick(
            lambda: (spending.spending(lime), spending.sent(lime, None, limit)), self._show
        )

    def _show(self, found: tuple[Spending, list[LedgerEntry]]) -> None:
        spent, entries = found
        self.spending.show_spending(spent)
        current = self.list.current if self.list.currentIndex().row() else None
        rows = [_row(entry, self.session.currency) for entry in entries]
        self.list.show_rows(rows, current.id if current else None)
        self._lower.setCurrentIndex(bool(entries))

    def _choose(self) -> None:
        if entry := self.list.current:
            gap = tr("[forgotten]") + "\n"
            read = partial(spending.content, self.lime, entry.id, gap)
            self.run.quick(read, partial(self._show_entry, entry))

    def _show_entry(self, entry: LedgerEntry, messages: list[tuple[str, str]]) -> None:
        if entry != self.list.current:
            return
        self._title.setText(
            dotted(entry.provider if entry.purpose is Purpose.MCP else entry.model, entry.address)
        )
        cost = _cost(entry, self.session.currency)
        if entry.cost and entry.usage.estimated:
            cost = tr("{cost}, estimated", cost=cost)
        self._facts.setText(
            dotted(
                _when(entry),
                names.space_by_id(self.session.spaces, entry.space_id),
                _outcome(entry) or tr("answered"),
                cost,
                names.reasons()[entry.why]
                if entry.why and entry.purpose is not Purpose.TEST
                else None,
            )
        )
        shown = (
            tr("[the image “{title}”]", title=text.strip()) if speaker == "image" else text.strip()
            for speaker, text in messages
        )
        text = "\n\n".join(shown) or tr("Only your key was sent.")
        if text != self.words.text:
            self.words.setPlainText(text)


def _row(entry: LedgerEntry, currency: Currency) -> Row[LedgerEntry]:
    what = {
        Purpose.DRAFT: entry.draft_title or tr("Writing"),
        Purpose.EDITS: tr("Your edits"),
        Purpose.STUDY: tr("A study of your writing"),
        Purpose.RULES: tr("Your rules"),
        Purpose.IMAGE: tr("An image"),
        Purpose.COMPANION: tr("A message to the companion"),
        Purpose.SOUL: tr("A personality for the companion"),
        Purpose.STORIES: tr("Your stories"),
        Purpose.HELPER: tr("Analysis"),
        Purpose.TEST: tr("A test"),
        Purpose.MODELS: tr("The list of models"),
        Purpose.LINK: tr("A link"),
        Purpose.MCP: tr("Another tool: {name}", name=entry.address.partition("/")[2]),
        Purpose.OUTSIDE: tr("Outside source"),
    }[entry.purpose]
    caption = dotted(entry.provider, _when(entry), _outcome(entry))
    return Row(entry, entry.id, what, caption, aside=_cost(entry, currency))


def _when(entry: LedgerEntry) -> str:
    return f"{day(entry.at)} {entry.at:%H:%M}"


def _cost(entry: LedgerEntry, currency: Currency) -> str:
    if entry.cost is None:
        return tr("price unknown")
    return currency.show(entry.cost) if entry.model else ""


def _outcome(entry: LedgerEntry) -> str | None:
    """None when all went well."""
    known: dict[str, str | None] = {
        Ending.DONE: None,
        UNSETTLED: tr("no answer recorded"),
        Ending.STOPPED: tr("stopped"),
        Ending.LENGTH: tr("cut off"),
        "rate_limited": tr("asked to wait"),
        "provider_busy": tr("asked to wait"),
        "bad_key": tr("key refused"),
        "no_balance": tr("no credit"),
        REFUSED: tr("refused"),
        "provider_refused": tr("refused"),
        "outside_slow": tr("no answer in time"),
        "link_moved": tr("moved"),
        "redirected": tr("moved"),
    }
    return known.get(entry.outcome, tr("failed"))
