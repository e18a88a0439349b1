"""Prints a draft as it streams in, holding back text that may still change."""

import re

from lime_desktop.app.drafts.answer_reader import AnswerReader
from lime_desktop.app.drafts.follow_up_calls import FollowUpStarted
from lime_desktop.app.drafts.preparation import Prepared
from lime_desktop.app.drafts.results import DraftEvent, ReplacedText, ReplySoFar
from lime_desktop.cli.terminal import Terminal
from lime_desktop.core.errors import LimeError
from lime_desktop.drafts.chatter import LONGEST_CHATTER
from lime_desktop.inference.request import InputCut, LowQuota, News, RateLimited
from lime_desktop.publishing.channel_limits import THREAD
from lime_desktop.text.passages import sentence_spans


def tell_left_out(terminal: Terminal, prepared: Prepared) -> None:
    """Lists every rule that there was no room for, since the notice names only a few."""
    for rule in prepared.rules_left_out:
        terminal.tell(f"Left out: {' '.join(rule.split())}")


class Printer:
    """Prints only text that cleaning and repairs cannot change. Waits if more calls may follow."""

    def __init__(self, terminal: Terminal) -> None:
        self._terminal = terminal
        self._reader: AnswerReader | None = None
        self._waits = False
        self._received = self._printed = ""
        self._model = ""
        self.news: list[News] = []
        self.warnings: list[LimeError] = []

    def on_event(self, event: DraftEvent) -> None:
        terminal = self._terminal
        if isinstance(event, str):
            self._received += event
            self._print(self._stable_text())
        elif isinstance(event, Prepared):
            self._model = event.route.model.title if event.route.model else ""
            self._reader = AnswerReader(event)
            self._waits = terminal.as_json or event.candidates > 1 or event.may_repair
            self._waits |= event.channel == THREAD
            for told in event.notices + ([] if event.route.refusal else event.warnings):
                terminal.tell(str(told))
            tell_left_out(terminal, event)
        elif isinstance(event, FollowUpStarted):
            other = "Reading it as an editor" if event.is_a_read else "Mending a broken rule"
            terminal.status(f"Drafting number {event.candidate}" if event.candidate else other)
        elif isinstance(event, ReplacedText):
            if not event.answer:
                self._start_again()
        elif not isinstance(event, ReplySoFar):
            self.news.append(event)
            if isinstance(event, RateLimited):
                terminal.tell(f"The provider is busy. Trying again in {event.seconds:.0f} s.")
            elif isinstance(event, LowQuota):
                terminal.tell(f"{event.share_left:.0%} of your allowance at the provider is left.")
            elif isinstance(event, InputCut) and not self.warnings:
                self.warnings.append(event.warning(self._model))

    def finish(self, answer: str | None) -> None:
        """`answer` is None where none was to be written on the page."""
        if not self._terminal.as_json:
            self._terminal.status("")
        if not self._terminal.as_json and answer is not None:
            self._print(answer)
            print()
            if answer and self._printed != answer:
                self._terminal.tell("That was changed once printed: see `lime draft show`.")
        for warning in self.warnings:
            self._terminal.tell(str(warning))

    def _start_again(self) -> None:
        if self._printed:
            print("\n", flush=True)
            self._terminal.tell("That was the model's reasoning. The draft follows.")
        self._received = self._printed = ""

    def _stable_text(self) -> str:
        if self._waits or self._reader is None:
            return ""
        # The last line may be a sign-off, and the one before it a rule or a closing fence.
        rest, _, last = self._received.rpartition("\n")
        may_end = rest.strip() and len(last) < LONGEST_CHATTER
        text = re.sub(r"\n[-*`~\s]*\Z|\s+\Z", "", rest) if may_end else self._received
        if not self._reader.rules:
            return text
        # A repair can reach into the next sentence, for its capital or for the space before it.
        repaired, _ = self._reader.repaired(text)
        ends = [end for _, end in sentence_spans(repaired)]
        return repaired[: ends[-3]] if len(ends) > 2 else ""

    def _print(self, text: str) -> None:
        if text.startswith(self._printed) and text != self._printed:
            print(text.removeprefix(self._printed), end="", flush=True)
            self._printed = text
