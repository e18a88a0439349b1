"""Gives the model router the writer's choices, and what each model may be sent."""

from dataclasses import dataclass, replace
from functools import partial

from lime_desktop.app.drafts.context import draft_material, outside_results
from lime_desktop.app.drafts.open_draft import OpenDraft
from lime_desktop.app.drafts.request import Ask
from lime_desktop.app.lime import Lime
from lime_desktop.app.models import consent, job_models, providers, spending, what_may_leave
from lime_desktop.app.models.job_models import Option
from lime_desktop.brief.budget import PREMIUM_CANDIDATES
from lime_desktop.core.errors import LimeError
from lime_desktop.core.vocabulary import DataKind, Job, Mode, Why
from lime_desktop.drafts import store as draft_store
from lime_desktop.inference import routing
from lime_desktop.inference.cloud import provider_store
from lime_desktop.inference.cloud.provider_store import LOCAL, CloudModel
from lime_desktop.inference.request import Usage
from lime_desktop.inference.routing import Ability, Choices, ModelNeeds, Route
from lime_desktop.memory.store import sources
from lime_desktop.promptlets.calls import RouteSubject
from lime_desktop.text.measure import estimate_tokens
from lime_desktop.vault.database import Db


@dataclass(frozen=True)
class RouteForecast:
    """Where a draft's next request would go."""

    route: Route
    option: Option
    draft_id: str
    private: bool
    asks_outside: bool


def route(
    lime: Lime,
    needs: ModelNeeds,
    mode: Mode,
    subject: RouteSubject,
    named: str | None = None,
    setback: LimeError | None = None,
) -> Route:
    """A provider that is `named` is the only candidate."""
    embedded = job_models.local_writer(lime)
    if named and named.casefold() == LOCAL:
        return Route(embedded, Why.NAMED)
    provider = providers.named(lime, named) if named is not None else None
    with lime.vault.read() as db:
        refusal = partial(_refusal, lime, db, needs, subject)
        if provider:
            model = provider_store.model_of(db, provider)
            return Route(model, Why.NAMED, setback or refusal(model))
        return routing.route(
            needs, mode, Choices(provider_store.jobs(db), embedded), refusal, setback
        )


def drafting_demand(mode: Mode) -> ModelNeeds:
    job = Job.PREMIUM if mode is Mode.PREMIUM else Job.DRAFTING
    return ModelNeeds(Ability.WRITING, job, frozenset({DataKind.REQUEST}))


def forecast(lime: Lime, opened: OpenDraft, mode: Mode) -> RouteForecast:
    draft = opened.draft
    with lime.vault.read() as db:
        given = draft_material.attached(db, draft)
    needs, subject = drafting_demand(mode), RouteSubject(draft.space_id, draft, given)
    found = route(lime, needs, mode, subject)
    most = found.model.context // 2 if found.model else 0
    with lime.vault.read() as db:
        private = draft_store.is_private(db, draft)
        spending_status = spending.spending_status(lime, db, draft.id)
        asks_outside = outside_results.is_on(lime, db, draft, Ask(mode=mode))
        texts = (sources.text_of(db, item) for item in given)
        attached = min(sum(estimate_tokens(text[: 4 * most]) for text in texts), most)
    length = estimate_tokens(opened.text)
    (option,) = job_models.describe_option(
        lime, [found.model], mode, Usage(length + attached + estimate_tokens(draft.notes), length)
    )
    if option.remote and (over := spending_status.refusal(option.remote, option.cost)):
        found = route(
            lime, needs, mode, subject, setback=found.refusal if found.is_barred else over
        )
    if option.cost and mode is Mode.PREMIUM and not opened.text:
        option = replace(option, cost=option.cost * PREMIUM_CANDIDATES)
    return RouteForecast(found, option, draft.id, private, asks_outside)


def _refusal(
    lime: Lime, db: Db, needs: ModelNeeds, subject: RouteSubject, model: CloudModel
) -> LimeError | None:
    about = [subject.draft] if subject.draft else []
    confinement = what_may_leave.confinement(db, subject.space_id, about, subject.source_ids)
    policy = consent.policy(lime, db, model.grant, confinement)
    return policy.refusal(model.provider.address, needs.kinds)
