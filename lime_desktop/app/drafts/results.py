"""What generating a draft reports: the events while it streams, and its outcome."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from lime_desktop.app.drafts.answer_reader import Answer
from lime_desktop.app.drafts.follow_up_calls import FollowUpStarted
from lime_desktop.app.drafts.preparation import Prepared
from lime_desktop.core.errors import LimeError
from lime_desktop.drafts.suggestions import Suggestion
from lime_desktop.drafts.turn_store import Turn
from lime_desktop.drafts.version_store import Version
from lime_desktop.inference.request import Cost, Ending, News


@dataclass(frozen=True)
class Outcome:
    prepared: Prepared
    answer: str
    ending: Ending
    error: LimeError | None = None
    tokens: int = 0
    cost: float | None = 0
    """In dollars, with any follow-ups. None where the price is unknown."""
    answers: tuple[Answer, ...] = ()
    """The answer on the page, then any other candidates."""
    cut_short: LimeError | None = None
    """Why a follow-up was not made, or failed."""
    reverted: bool = False
    """Whether the page's text was restored, because the answer to replace it was unfinished."""
    rejected: Version | None = None
    """The page as it would be with a rejected reply, in case the writer wants it anyway."""
    turn: Turn | None = None
    """Its entry in the conversation."""
    suggestions: tuple[Suggestion, ...] = ()
    """For the page as it was prepared or, if the answer was written on it, as it now is."""
    held_back: tuple[Suggestion, ...] = ()
    """Those that a rejected reply would make, in case the writer wants them anyway."""

    @property
    def others(self) -> tuple[str, ...]:
        return tuple(answer.text for answer in self.answers[1:])

    @property
    def complete(self) -> bool:
        return self.ending is Ending.DONE and self.error is None

    @property
    def changed_nothing(self) -> bool:
        is_same = self.complete and self.answer == self.prepared.task.passage
        return is_same and self.prepared.writes_on_the_page

    @property
    def trouble(self) -> LimeError | None:
        """The error to show the writer. None if the answer is complete or they stopped it."""
        code = {Ending.LENGTH: "answer_cut_off", Ending.LOOP: "answer_looped"}.get(self.ending)
        return self.error or (LimeError(code) if code else None)


@dataclass(frozen=True)
class ReplacedText:
    """An event whose text replaces everything that has streamed so far."""

    answer: str


@dataclass(frozen=True)
class ReplySoFar:
    """An event with all that has streamed of an answer beside the page."""

    reply: str


def total_cost(costs: Sequence[Cost]) -> float | None:
    known = [cost.dollars for cost in costs if cost.dollars is not None]
    return sum(known) if len(known) == len(costs) else None


DraftEvent = Prepared | News | FollowUpStarted | ReplacedText | ReplySoFar | str
Listener = Callable[[DraftEvent], None]
"""Receives each prepared request, the events of its call, and each chunk of the answer."""
