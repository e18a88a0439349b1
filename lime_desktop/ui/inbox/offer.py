"""Another program's offer as a card: something to remember, a rule, or a request to forget."""

from functools import partial

from PySide6.QtCore import Qt

from lime_desktop.app.inbox.card import Acceptance
from lime_desktop.app.inbox.offer_cards import OfferCard
from lime_desktop.importers.offer_store import Offer, OfferKind
from lime_desktop.memory.store.sources import Source
from lime_desktop.ui.dialogs.forget_item import offer_to_forget
from lime_desktop.ui.inbox.answers import Answers
from lime_desktop.ui.inbox.card import CardWidget, RewordingField
from lime_desktop.ui.text.translation import full_day, tr
from lime_desktop.ui.widgets.basics import Button, Part, label
from lime_desktop.ui.widgets.quotations import QuotationView


class OfferCardWidget(CardWidget):
    def __init__(self, card: OfferCard, answers: Answers) -> None:
        offer = card.offer
        question = {
            OfferKind.MEMORY: tr("From {origin}. Should Lime remember it?", origin=offer.origin),
            OfferKind.RULE: tr(
                "From {origin}. Should it be a rule for drafts?", origin=offer.origin
            ),
            OfferKind.FORGET: tr("{origin} asks Lime to forget this.", origin=offer.origin),
        }[offer.sort]
        super().__init__(card, answers, question)
        shown, buttons = self._to_forget(offer, card.item) if card.item else self._to_save(offer)
        no = Button(tr("Keep it") if card.item else tr("No"), self.decline, "ghost")
        self.lay_out(label(question, "section"), *shown, buttons=[*buttons, no])

    def _to_save(self, offer: Offer) -> tuple[list[Part], list[Button]]:
        text, is_rule = label(offer.text, "words"), offer.sort is OfferKind.RULE
        wording = RewordingField(tr("In your words"), offer.text, text, most_lines=6)

        def accept() -> None:
            message = tr("It is now a rule.") if is_rule else tr("It is saved as a note.")
            self.answers.accept(self.card, Acceptance(wording.text), message)

        wording.submitted.connect(accept)
        self.keys |= {Qt.Key.Key_Y: accept, Qt.Key.Key_R: wording.open}
        yes = Button(tr("Yes, make it a rule") if is_rule else tr("Remember it"), accept, "primary")
        return [text, wording], [yes, Button(tr("Reword"), wording.open)]

    def _to_forget(self, offer: Offer, item: Source) -> tuple[list[Part], list[Button]]:
        """Forgetting asks first, as it does everywhere. The offer goes with its item."""
        session = self.answers.session
        forget = partial(offer_to_forget, self, session, session.run, item)
        self.keys[Qt.Key.Key_Y] = forget
        shown: list[Part] = [
            QuotationView(item.title, full_day(item.at), partial(session.wants_item.emit, item))
        ]
        if offer.text:
            shown.append(label(tr("Its reason: {text}", text=offer.text), "small"))
        return shown, [Button(tr("Forget…"), forget)]
