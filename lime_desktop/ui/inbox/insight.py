"""An insight as a card: what Lime took from the writer's words, and why it is worth a look."""

from functools import partial

from PySide6.QtCore import Qt

from lime_desktop.app.inbox.card import Acceptance
from lime_desktop.app.inbox.insight_cards import InsightCard
from lime_desktop.claims.values import Insight, Label
from lime_desktop.text.passages import one_line
from lime_desktop.ui.inbox.answers import Answers
from lime_desktop.ui.inbox.card import CardWidget, RewordingField
from lime_desktop.ui.text import names
from lime_desktop.ui.text.translation import counted, dotted, full_day, tr
from lime_desktop.ui.widgets.basics import Button, Part, label, row
from lime_desktop.ui.widgets.quotations import QuotationView

_QUOTED = 3


class InsightCardWidget(CardWidget):
    def __init__(self, card: InsightCard, answers: Answers) -> None:
        insight, session = card.insight, answers.session
        super().__init__(card, answers, insight.text)
        text = label(one_line(insight.text), "lead")
        wording = RewordingField(tr("In your words"), insight.text, text)

        def confirm() -> None:
            message = tr("Drafts can now draw on it. It is in My voice, under What I think.")
            answers.accept(card, Acceptance(wording.text), message)

        wording.submitted.connect(confirm)
        self.keys |= {Qt.Key.Key_Y: confirm, Qt.Key.Key_R: wording.open}
        parts: list[Part] = [label(_question(insight), "section"), text, wording]
        # One sentence that is its own only quotation is not shown twice.
        is_bare = [said.words for said in insight.quotations] == [insight.text]
        grounds: list[Part] = [label(_grounds(insight, is_bare), "small", wrap=False)]
        if is_bare:
            opened = partial(session.wants_item.emit, insight.sources[-1])
            grounds.append(Button(tr("Open the whole item"), opened, "tiny_link"))
        parts.append(row(*grounds, None))
        parts += [
            QuotationView(
                said.words,
                dotted(full_day(said.source.at), names.title_beside(said)),
                partial(session.wants_item.emit, said.source),
            )
            for said in insight.quotations[-_QUOTED:]
            if not is_bare
        ]
        buttons = [
            Button(tr("Yes, that is me"), confirm, "primary"),
            Button(tr("Correct it"), wording.open),
            Button(tr("No, it is not"), self.decline, "ghost"),
        ]
        self.lay_out(
            *parts, label(_reason(card), "warning" if card.against else "quiet"), buttons=buttons
        )


def _question(insight: Insight) -> str:
    return {
        Label.EXTRACTED: tr("You said this. Is it what you think?"),
        Label.INFERRED: tr("Lime inferred this. Is it so?"),
        Label.AMBIGUOUS: tr("Lime cannot tell whether you mean this. Do you?"),
    }[insight.label]


def _grounds(insight: Insight, is_bare: bool) -> str:
    count = len(insight.quotations)
    return dotted(
        full_day(insight.at) if is_bare else counted("1 quotation", "{count} quotations", count),
        tr("private") if insight.is_private else None,
    )


def _reason(card: InsightCard) -> str:
    """The strongest of the reasons for asking."""
    insight, surprise = card.insight, card.insight.surprise
    if card.against:
        return tr("It goes against what you say in About me: “{text}”", text=card.against)
    if insight.label is Label.AMBIGUOUS:
        return tr("You did not sound sure when you wrote it.")
    if insight.label is Label.INFERRED:
        return tr("Several of your notes point to it.")
    usual = tr(
        "It reads as a view of yours. Say yes, and drafts are told that it is what you think. "
        "Either way, they may still quote the note."
    )
    reasons = (
        (0, usual),
        (surprise.time, tr("You came back to this idea more than a month later.")),
        (surprise.themes, tr("It links two subjects that you have views on.")),
        (surprise.rarity, tr("It adds something new to one of your main views.")),
    )
    return max(reasons, key=lambda reason: reason[0])[1]
