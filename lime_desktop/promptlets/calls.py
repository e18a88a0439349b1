"""The values that describe a call to a model, for the runner and for drafting alike."""

from collections.abc import Collection
from dataclasses import dataclass, field

from lime_desktop.core.vocabulary import DataKind, Why
from lime_desktop.drafts.store import Draft
from lime_desktop.inference.cloud.ledger import Purpose, SentText
from lime_desktop.inference.cloud.provider_store import CloudModel
from lime_desktop.inference.request import Estimate, Request


@dataclass(frozen=True)
class RouteSubject:
    """What a piece of work is about, which decides whether it may leave."""

    space_id: str | None
    draft: Draft | None = None
    source_ids: Collection[str] = ()
    provider: str | None = None
    """The only one to ask, if the writer named one."""


@dataclass(frozen=True)
class CloudRequest:
    """A request as it will be sent, and as the writer is shown it."""

    purpose: Purpose
    model: CloudModel
    why: Why
    request: Request
    sent_texts: tuple[SentText, ...]
    kinds: frozenset[DataKind]
    space_id: str | None = None
    draft: Draft | None = None
    once: bool = False
    """The writer allowed this request, whatever the provider's grant."""
    stamp: int | None = None
    """what_may_leave's stamp when it was prepared. None if it holds none of the writer's text."""
    estimate: Estimate = field(default=Estimate(None, None))
    """Unknown until it is priced."""

    @property
    def source_ids(self) -> frozenset[str]:
        return frozenset(source for part in self.sent_texts for source in part.sources)

    @property
    def drafts(self) -> list[Draft]:
        """The draft that it is for, and those that it quotes. A deleted one counts as private."""
        quoted = {part.draft_id for part in self.sent_texts if part.draft_id} - {self.draft_id}
        others = [Draft(str(draft_id), self.space_id or "", private=True) for draft_id in quoted]
        return [self.draft, *others] if self.draft else others

    @property
    def draft_id(self) -> str | None:
        return self.draft.id if self.draft else None
