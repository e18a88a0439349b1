"""Prepare: from what the writer asked to a frozen request with its destination and evidence.

It opens no connection and changes nothing that the writer made.
"""

from dataclasses import dataclass, replace

from lime_desktop.app.drafts.brief_building import build_brief
from lime_desktop.app.drafts.context import draft_material, outside_results, rules_in_force
from lime_desktop.app.drafts.context.rules_in_force import BindingRule
from lime_desktop.app.drafts.open_draft import OpenDraft
from lime_desktop.app.drafts.request import Ask, task_of
from lime_desktop.app.lime import Lime
from lime_desktop.app.models import cloud_requests, consent, routes, what_may_leave
from lime_desktop.brief import talk_or_change
from lime_desktop.brief.compiling import BASELINE, rules_left_out
from lime_desktop.brief.task import ModelLimits, Task, answer_tokens, likely_tokens, takes
from lime_desktop.brief.task_lines import frame_line, task_lines
from lime_desktop.brief.values import OF_THE_DRAFT, Brief, Line, Role
from lime_desktop.core.errors import LimeError
from lime_desktop.core.vocabulary import FOR_DRAFTING, Action, DataKind, Mode
from lime_desktop.drafts.authorship import Authored
from lime_desktop.inference.cloud.ledger import Purpose, SentText
from lime_desktop.inference.cloud.provider_store import CloudModel
from lime_desktop.inference.model_folder import LocalModel
from lime_desktop.inference.request import Request
from lime_desktop.inference.routing import Route
from lime_desktop.promptlets.calls import CloudRequest, RouteSubject
from lime_desktop.taste.checks import Banned
from lime_desktop.text.passages import Span, as_title
from lime_desktop.text.sensitive_details import Detail, find_details

_RULES_NAMED = 5
_EXPOSED = {
    Detail.KEY: "exposes_key",
    Detail.ID: "exposes_id",
    Detail.CARD: "exposes_card",
    Detail.PHONE: "exposes_phone",
    Detail.EMAIL: "exposes_email",
}
_NEVER_MASKED = (
    *(Role.REQUEST, Role.DRAFT, Role.STANDING),
    *(Role.NOTES, Role.CONVERSATION, Role.ORIGINAL),
)
# The line under the page always shows these, so they need no notice.
_ALWAYS_SHOWN = ("space_local_only", "draft_private")


@dataclass(frozen=True)
class Prepared:
    ask: Ask
    task: Task
    span: Span
    """The part of the draft that the answer replaces."""
    page: Authored
    """The draft as it stood."""
    brief: Brief
    request: Request
    route: Route
    """It has no model when none is set up; the brief can still be read."""
    bound: tuple[BindingRule, ...]
    cloud_request: CloudRequest | None = None
    """For a provider. The embedded model is sent nothing."""
    near_cap: bool = False
    over_cap: bool = False
    lacks_outside: bool = False
    """The outside source would be asked for a draft, and has not been."""
    crowded_out: tuple[Role, ...] = ()
    channel: str | None = None
    offered: frozenset[DataKind] = FOR_DRAFTING
    """The kinds of data to ask the writer about, if it awaits consent."""

    @property
    def writes_on_the_page(self) -> bool:
        return not (self.task.suggests or self.task.action.is_aside)

    @property
    def wants_replacements(self) -> bool:
        return self.task.wants_replacements(embedded=self.cloud_request is None)

    @property
    def is_read_afterwards(self) -> bool:
        """Whether one more request follows, for an editor's read of the answer."""
        return bool(self.takes and self.cloud_request)

    @property
    def candidates(self) -> int:
        """How many times the request is made."""
        return 1 + len(self.takes)

    @property
    def takes(self) -> list[str]:
        """What each further request adds to this one, to get a different draft."""
        is_premium_draft = self.brief.mode is Mode.PREMIUM and self.task.action is Action.DRAFT
        is_premium_draft &= self.writes_on_the_page
        samples = sum(influence.role is Role.SAMPLE for influence in self.brief.evidence)
        return takes(self.task.language, samples) if is_premium_draft else []

    @property
    def may_repair(self) -> bool:
        """Whether one more request may follow, with the answer and the rules that it broke."""
        is_rewritable = self.task.action is not Action.CONTINUE and bool(self.bound)
        is_rewritable &= not (self.task.action.is_aside or self.wants_replacements)
        return self.brief.mode in (Mode.BALANCED, Mode.PREMIUM) and is_rewritable

    @property
    def exposed(self) -> dict[str, Detail]:
        """Sensitive details that would leave in the request itself, where none is masked."""
        own = _NEVER_MASKED if self.route.leaves else ()
        texts = (line.sent for line in self.brief.lines if line.influence.role in own)
        return {text[f.start : f.end]: f.detail for text in texts for f in find_details(text)}

    def needs_a_look(self, let_through: frozenset[str], wanted: bool = False) -> bool:
        """Whether to show it to the writer first. `let_through` are details that they have sent."""
        is_new = self.route.awaits_consent or bool(self.exposed.keys() - let_through)
        return self.route.leaves and not self.route.is_barred and (is_new or wanted)

    @property
    def warnings(self) -> list[LimeError]:
        return [LimeError(_EXPOSED[detail]) for detail in dict.fromkeys(self.exposed.values())]

    @property
    def rules_left_out(self) -> list[str]:
        """The rules that did not fit, prohibitions first."""
        return rules_left_out(self.brief.lines)

    @property
    def notices(self) -> list[LimeError]:
        """How this will differ from what the writer expects."""
        model, cause, notices = self.route.model, self.route.passed_over, []
        if model and cause and cause.code not in _ALWAYS_SHOWN:
            notices.append(LimeError("drafting_locally", cause=cause, model=model.title))
        if self.brief.mode is not self.ask.mode:
            notices.append(LimeError("near_cap"))
        if isinstance(model, CloudModel) and self.crowded_out:
            notices.append(_crowding(model, self.crowded_out))
        if self.ask.outside and self.ask.outside.trouble:
            notices.append(LimeError("without_outside", cause=self.ask.outside.trouble))
        if self.lacks_outside:
            notices.append(LimeError("outside_not_asked"))
        is_reported = any(role in BASELINE for role in self.crowded_out)
        if (left_out := self.rules_left_out) and not is_reported:
            named = [f"“{as_title(rule)}”" for rule in left_out[:_RULES_NAMED]]
            rules = " ".join(named) + " …" * bool(left_out[_RULES_NAMED:])
            notices.append(LimeError("rules_left_out", count=len(left_out), rules=rules))
        if isinstance(model, LocalModel) and self.task.language not in model.languages:
            notices.append(LimeError("model_lacks_language", model=model.title))
        return notices


def prepare(
    lime: Lime, draft: OpenDraft, ask: Ask, squeeze: float = 1.0, setback: LimeError | None = None
) -> Prepared:
    """`squeeze` is the share of the model's context to count on.

    `setback` is why the writer's chosen model has just failed.
    """
    ask = replace(ask, plain=True) if draft.draft.has_another_narrator else ask
    prepared = _in_mode(lime, draft, ask, ask.mode, squeeze, setback)
    if (prepared.near_cap or prepared.over_cap) and ask.mode is not Mode.MINIMAL:
        smaller = _in_mode(lime, draft, ask, Mode.MINIMAL, squeeze, None)
        if not smaller.over_cap:
            return smaller
    if prepared.over_cap:
        return _in_mode(lime, draft, ask, ask.mode, squeeze, prepared.route.refusal)
    return prepared


def for_reading(lime: Lime, draft: OpenDraft, written: Prepared) -> Prepared:
    """The editor's read that follows a draft. It is sent nothing new but the draft itself."""
    assert written.cloud_request
    model, ask = written.cloud_request.model, replace(written.ask, request="", action=Action.READ)
    span, task = task_of(draft, replace(ask, selection=(0, 0)))
    limits = ModelLimits(model.context, model.tokens, embedded=False)
    shown = (line for line in written.brief.lines[1:] if line.influence.role is not Role.REQUEST)
    lines = (frame_line(task, limits, True), *shown, *task_lines(task, limits))
    brief = replace(written.brief, lines=lines, is_aside=True)
    request = Request(brief.messages, answer_tokens(task, (), limits))
    prepared = Prepared(ask, task, span, draft.content, brief, request, written.route, ())
    cloud_request, _ = cloud_requests.priced(
        lime,
        replace(written.cloud_request, request=request, sent_texts=_pieces(brief, draft.draft.id)),
        likely_tokens(task, (), limits),
    )
    return replace(prepared, request=cloud_request.request, cloud_request=cloud_request)


def warm_up(lime: Lime, space_id: str) -> None:
    """Start the embedder and fill the caches, which would otherwise hold up the first draft."""
    talk_or_change.warm_up()
    if prepare(lime, OpenDraft.new(lime, space_id), Ask("the weather")).cloud_request:
        cloud_requests.warm_up()


def _in_mode(
    lime: Lime, draft: OpenDraft, ask: Ask, mode: Mode, squeeze: float, setback: LimeError | None
) -> Prepared:
    with draft.lock:  # The writer may be typing.
        page, (span, task) = draft.content, task_of(draft, ask)
    with lime.vault.read() as db:
        attached = tuple(draft_material.attached(db, draft.draft, ask.given))
    subject = RouteSubject(draft.draft.space_id, draft.draft, attached)
    route = routes.route(lime, routes.drafting_demand(mode), mode, subject, ask.provider, setback)
    with lime.vault.read() as db:
        stamp, offered = what_may_leave.stamp(db), consent.offered_for_a_draft(db, route)
    if_allowed = consent.as_if_allowed(route, offered & (ask.kinds or offered))
    brief, compiled = build_brief(lime, draft, replace(ask, mode=mode), task, if_allowed, squeeze)
    requests, standing = [task.request, task.goal], draft.draft.standing
    with lime.vault.read() as db:
        bound = rules_in_force.bound(
            lime, db, draft.draft.space_id, brief.kind, requests, ask.plain, standing
        )
        lacks_outside = not ask.outside and bool(outside_results.due(lime, db, draft.draft, ask))
    checks = (check for rule in bound if not task.action.is_aside for check in rule.checks)
    request = Request(
        brief.messages,
        compiled.max_tokens,
        lime.random.randrange(1 << 31),
        brief.not_to_copy + task.not_to_copy,
        banned=tuple(c.phrase for c in checks if isinstance(c, Banned) and not c.instead),
    )
    prepared = Prepared(
        ask,
        task,
        span,
        page,
        brief,
        request,
        route,
        bound,
        lacks_outside=lacks_outside,
        channel=draft.draft.channel,
        offered=offered,
    )
    if isinstance(route.model, CloudModel):
        prepared = replace(prepared, crowded_out=compiled.crowded_out)
        return _with_cloud_request(
            lime, draft, prepared, route.model, compiled.likely_tokens, stamp
        )
    return prepared


def _crowding(model: CloudModel, lost: tuple[Role, ...]) -> LimeError:
    context = f"{model.context:,}"
    if count := sum(role in BASELINE for role in lost):
        return LimeError("rules_crowded_out", model=model.title, context=context, count=count)
    return LimeError("brief_shortened", model=model.title, context=context)


def _with_cloud_request(
    lime: Lime,
    draft: OpenDraft,
    prepared: Prepared,
    model: CloudModel,
    likely: int,
    stamp: int,
) -> Prepared:
    route, sent = prepared.route, [line for line in prepared.brief.lines if line.sent]
    unpriced = CloudRequest(
        Purpose.DRAFT,
        model,
        route.why,
        prepared.request,
        _pieces(prepared.brief, draft.draft.id),
        frozenset(line.influence.role.data_kind for line in sent),
        draft.draft.space_id,
        draft.draft,
        stamp=stamp,
    )
    priced, spending = cloud_requests.priced(lime, unpriced, likely)
    if route.leaves and not route.refusal and not priced.kinds <= model.provider.kinds:
        route = replace(route, refusal=LimeError("consent_needed", host=model.provider.host))
    prepared = replace(prepared, request=priced.request, cloud_request=priced, route=route)
    if route.is_barred:
        return prepared
    if over := spending.refusal(model, priced.estimate.most):
        return replace(prepared, route=replace(route, refusal=over), over_cap=True)
    return replace(prepared, near_cap=spending.is_nearly_spent and bool(priced.estimate.most))


def _pieces(brief: Brief, draft_id: str) -> tuple[SentText, ...]:
    def piece(line: Line) -> SentText:
        quotes = draft_id if line.influence.role in OF_THE_DRAFT else line.influence.edited_draft
        return SentText(line.speaker, line.sent, line.influence.sources, quotes)

    return tuple(piece(line) for line in brief.lines if line.sent)
