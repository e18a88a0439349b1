"""Gives the promptlet runner its models, the clearance and the caps of the open vault."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from threading import Event
from typing import Any

from lime_desktop.app.lime import Lime
from lime_desktop.app.models import cloud_requests, job_models, model_calls, routes, what_may_leave
from lime_desktop.app.models.what_may_leave import Clearance
from lime_desktop.core.vocabulary import Mode
from lime_desktop.inference import request
from lime_desktop.inference.cloud.ledger import SentText
from lime_desktop.inference.model_folder import LocalModel
from lime_desktop.inference.routing import ModelNeeds, Route
from lime_desktop.promptlets.calls import CloudRequest, RouteSubject
from lime_desktop.promptlets.declarations import Trigger
from lime_desktop.promptlets.router import PromptletRouter
from lime_desktop.promptlets.runner import PreparedCall, PromptletRunner


def runner(lime: Lime, trigger: Trigger = Trigger.ASKED, key: str | None = None) -> PromptletRunner:
    """`key` is one that the writer has typed and not yet saved."""
    router = PromptletRouter(trigger, mode=lime.preferences.current.drafting_mode)
    return PromptletRunner(router, _VaultModels(lime, key), lime.answers)


@dataclass(frozen=True)
class _VaultModels:
    lime: Lime
    key: str | None = field(repr=False)

    def local_model(self) -> LocalModel | None:
        return job_models.local_writer(self.lime)

    def route(self, needs: ModelNeeds, subject: RouteSubject) -> Route:
        # The promptlet router has already applied the mode, and allowed a capable model.
        return routes.route(self.lime, needs, Mode.PREMIUM, subject, subject.provider)

    def clear(self, space_id: str, leaves: bool, sent_texts: Sequence[SentText]) -> int:
        with self.lime.vault.read() as db:
            Clearance(self.lime, db, space_id, leaves).require_sent_texts(sent_texts)
            return what_may_leave.stamp(db)

    def stamp(self) -> int:
        with self.lime.vault.read() as db:
            return what_may_leave.stamp(db)

    def priced(self, cloud_request: CloudRequest, likely_tokens: int) -> CloudRequest:
        priced, spending = cloud_requests.priced(self.lime, cloud_request, likely_tokens)
        if refusal := spending.refusal(priced.model, priced.estimate.most):
            raise refusal
        return priced

    def stream(
        self, call: PreparedCall[Any, Any], cancel: Event, gives_way: bool
    ) -> Iterator[request.Event]:
        return model_calls.stream(
            self.lime, call.model, call.request, call.cloud_request, cancel, self.key, gives_way
        )
