"""The runner: consent, cost, caching, validation and fallback for every model-backed step."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from threading import Event
from typing import Any, Generic, Protocol, cast

from lime_desktop.brief.privacy_fence import Fence
from lime_desktop.core.errors import Cancelled, LimeError
from lime_desktop.core.vocabulary import DataKind, Message, Speaker, Why
from lime_desktop.inference import cpu_check
from lime_desktop.inference.cloud.ledger import SentText
from lime_desktop.inference.cloud.provider_store import CloudModel
from lime_desktop.inference.model_folder import LocalModel
from lime_desktop.inference.request import Ending, Finished, Request, answer_in
from lime_desktop.inference.request import Event as ModelEvent
from lime_desktop.inference.routing import Ability, Model, ModelNeeds, Route
from lime_desktop.promptlets.cache import AnswerCache
from lime_desktop.promptlets.calls import CloudRequest, RouteSubject
from lime_desktop.promptlets.declarations import Output, Trigger, Way
from lime_desktop.promptlets.questions import Input, ModelStep
from lime_desktop.promptlets.router import PromptletRouter


@dataclass(frozen=True)
class PreparedCall(Generic[Input, Output]):
    """A question as it will be sent. Preparing it opens no connection."""

    step: ModelStep[Input, Output]
    given: Input
    subject: RouteSubject
    route: Route
    model: Model
    request: Request
    cloud_request: CloudRequest | None = None
    """For a provider. The local model is sent nothing."""


class ModelAccess(Protocol):
    """What the runner needs from the open vault. app/models/helper_calls.py supplies it."""

    def local_model(self) -> LocalModel | None: ...

    def route(self, needs: ModelNeeds, subject: RouteSubject) -> Route: ...

    def clear(self, space_id: str, leaves: bool, sent_texts: Sequence[SentText]) -> int:
        """Raises if a text may not be given. Returns the stamp under which it may."""

    def stamp(self) -> int: ...

    def priced(self, cloud_request: CloudRequest, likely_tokens: int) -> CloudRequest:
        """Raises if it would go over a cap."""

    def stream(
        self, call: PreparedCall[Any, Any], cancel: Event, gives_way: bool
    ) -> Iterator[ModelEvent]: ...


class PromptletRunner:
    def __init__(self, router: PromptletRouter, models: ModelAccess, cache: AnswerCache) -> None:
        self._router, self._models, self._cache = router, models, cache
        self._is_asked = router.trigger in (Trigger.ASKED, Trigger.SETUP)

    def route(
        self, step: ModelStep[Any, Any], subject: RouteSubject, may_ask: bool = True
    ) -> Route:
        """A route that has a model, and lacks consent only if the writer can be asked for it."""
        ways, kinds = self._ways(step), step.promptlet.sends
        ability = Ability.SEEING if DataKind.IMAGES in kinds else Ability.WRITING
        local = Route(self._models.local_model(), Why.DEFAULT)
        needs = ModelNeeds(ability, step.job, kinds)
        route = self._models.route(needs, subject) if Way.CAPABLE in ways else local
        if route.refusal and not (may_ask and self._is_asked):
            route = local
        if route.refusal and route.is_barred:
            raise route.refusal
        model = route.model
        is_unfit = isinstance(model, LocalModel) and not (Way.LOCAL in ways and step.suits(model))
        if model is None or is_unfit:
            if ability is Ability.SEEING:
                raise LimeError("no_vision_model")
            if Way.LOCAL not in step.promptlet.ways:
                raise route.passed_over or LimeError("needs_a_capable_model")
            raise cpu_check.shortfall_or("no_writer")
        return route

    def prepare(
        self,
        step: ModelStep[Input, Output],
        given: Input,
        subject: RouteSubject,
        route: Route | None = None,
    ) -> PreparedCall[Input, Output]:
        """Pass the `route` if the input depends on it, as on whether it leaves the computer."""
        self._ways(step)
        route, kinds = route or self.route(step, subject), step.promptlet.sends
        model = route.model
        assert model
        question, stamp = step.question(given, model), None
        sent_texts = tuple(question.sent_texts)
        if any(part.sources or part.draft_id for part in sent_texts):
            assert subject.space_id, "The writer's text is cleared for one space."
            stamp = self._models.clear(subject.space_id, route.leaves, sent_texts)
        if route.leaves:
            fence = Fence(kinds, question.language)
            sent_texts = tuple(
                replace(one, text=fence.masked(one.text or "")[0]) for one in sent_texts
            )
        request = replace(question.request, messages=_messages(sent_texts))
        call = PreparedCall(step, given, subject, route, model, request)
        if not isinstance(model, CloudModel):
            return call
        unpriced = CloudRequest(
            step.purpose,
            model,
            route.why,
            request,
            question.attached + sent_texts,
            kinds,
            subject.space_id,
            subject.draft,
            stamp=stamp,
        )
        priced = self._models.priced(unpriced, question.likely_tokens)
        return replace(call, request=priced.request, cloud_request=priced)

    def run(
        self,
        call: PreparedCall[Input, Output],
        cancel: Event,
        listen: Callable[[ModelEvent], object] = bool,
    ) -> Output:
        """The validated answer. What the writer asks for is always asked afresh."""
        step = call.step
        cached = {} if self._is_asked else self._cache.answers(self._models.stamp())
        asked = (call.request.messages, call.request.image, call.request.seed)
        key = (step.promptlet.name, call.model.title, frozenset(call.subject.source_ids), asked)
        answer = cached.get(key) or self._answer(call, cancel, listen)
        if (output := step.read(answer, call.given)) is None:
            raise LimeError(step.rejection, model=call.model.title)
        cached[key] = answer
        return output

    def run_or_fall_back(
        self, step: ModelStep[Input, Output], given: Input, subject: RouteSubject, cancel: Event
    ) -> tuple[Output, Model | None]:
        """Asks for no consent and reports no fault. Returns the model too, if one answered."""
        assert step.fallback
        try:
            call = self.prepare(step, given, subject, self.route(step, subject, may_ask=False))
            return self.run(call, cancel), call.model
        except (Cancelled, LimeError):
            if cancel.is_set():
                raise Cancelled from None
            return step.fallback(given), None

    def _ways(self, step: ModelStep[Any, Any]) -> frozenset[Way]:
        if not (ways := self._router.ways(step.promptlet) - {Way.CODE}):
            raise LimeError("minimal_has_no_helper")
        return ways

    def _answer(
        self, call: PreparedCall[Any, Any], cancel: Event, listen: Callable[[ModelEvent], object]
    ) -> str:
        events = []
        for event in self._models.stream(call, cancel, gives_way=not self._is_asked):
            listen(event)
            events.append(event)
        endings = {event.ending for event in events if isinstance(event, Finished)}
        if Ending.STOPPED in endings:
            raise Cancelled
        if call.step.needs_whole_answer and endings != {Ending.DONE}:
            raise LimeError(call.step.rejection, model=call.model.title)
        return answer_in(events)


def _messages(sent_texts: Sequence[SentText]) -> tuple[Message, ...]:
    return tuple(
        Message(cast(Speaker, speaker), "".join(part.text or "" for part in own))
        for speaker, own in groupby(sent_texts, key=lambda part: part.speaker)
    )
