"""What an MCP client may ask about writing: a brief for a task, and a check of a text."""

from collections.abc import Iterator
from dataclasses import asdict, dataclass, replace
from typing import Literal

from lime_desktop.app.drafts.context import gathering, rules_in_force
from lime_desktop.app.drafts.context.kind_of_writing import classify
from lime_desktop.app.drafts.context.scope import BriefScope
from lime_desktop.app.library import searching
from lime_desktop.app.lime import Lime
from lime_desktop.app.tools.client_calls import ToolCall, client_call
from lime_desktop.app.voice import measurements
from lime_desktop.brief.budget import budget_for
from lime_desktop.brief.intent import topic_of
from lime_desktop.brief.task import ModelLimits, Task
from lime_desktop.brief.values import Influence, Role, Verdict
from lime_desktop.core.errors import LimeError
from lime_desktop.core.vocabulary import Action, DataKind, Kind, Mode
from lime_desktop.importers.intake import storable
from lime_desktop.memory.store import sources
from lime_desktop.taste.cliches_and_inventions import OwnPhrases
from lime_desktop.taste.layout import Layout
from lime_desktop.taste.model_habits import OwnHabits
from lime_desktop.taste.readings import RuleReading
from lime_desktop.taste.rule_parser import checks_by_precedence
from lime_desktop.text.measure import estimate_tokens
from lime_desktop.text.passages import Span
from lime_desktop.vault.database import Db
from lime_desktop.voice.stretches import stretches

_MODEL_LIMITS = ModelLimits(128_000, estimate_tokens, embedded=False)
_PASSAGES = 96
_MOST_MARKS = 200

MarkKind = Literal["rule", "copied", "cliche"]


@dataclass(frozen=True)
class CitedItem:
    id: str
    role: str


@dataclass(frozen=True)
class Briefing:
    space: str
    kind: Kind
    brief: str
    """All that Lime would tell a model, but for the task itself."""
    evidence: list[CitedItem]


@dataclass(frozen=True)
class RuleStatus:
    id: str
    text: str
    status: Literal["followed", "broken", "unchecked"]


@dataclass(frozen=True)
class MarkedSpan:
    kind: MarkKind
    rule_id: str | None
    start: int | None
    end: int | None
    text: str | None
    """These three are None when it is about the text as a whole."""


@dataclass(frozen=True)
class VoiceScore:
    band: str
    score: float


@dataclass(frozen=True)
class TextCheck:
    space: str
    voice: VoiceScore
    rules: list[RuleStatus]
    marks: list[MarkedSpan]
    guide: list[str]
    """The traits of the writer's voice, for the client to judge the text by."""


def brief(lime: Lime, call: ToolCall, request: str, kind: Kind | None, mode: Mode) -> Briefing:
    with client_call(lime, call) as client:
        task = Task(Action.DRAFT, storable(request).strip())
        if not task.request:
            raise LimeError("empty_task")
        (kind, _), topic = classify(lime, task.request, kind), topic_of(task.request)
        query = searching.query_for_request(lime, client.space.id, topic) if topic else None
        with lime.vault.read() as db:
            scope = client.scope(lime, db, task.language, budget_for(mode), query, kind)
            influences = gathering.influences(lime, db, scope, task)
        wanted = [i for i in influences if i.switch not in scope.muted and i.verdict.is_sent]
        compiled = scope.compile(task, wanted, _MODEL_LIMITS).lines
        lines = [line for line in compiled if line.sent and line.influence.role is not Role.REQUEST]
        client.log({"space": client.space.name, "kind": kind})
        for line in lines:
            used = line.influence
            client.log_text(line.sent, *used.sources, draft_id=used.edited_draft)
        cited = (line.influence for line in lines)
        evidence = [CitedItem(i.switch, i.role) for i in cited if i.switch and i.is_evidence]
        client.log_text("\n")
        for one in evidence:
            client.log_text(f"{one.role}: {one.id}\n", *([] if one.role == Role.EDIT else [one.id]))
    return Briefing(client.space.name, kind, "".join(line.sent for line in lines), evidence)


def check(lime: Lime, call: ToolCall, text: str, kind: Kind | None) -> TextCheck:
    """Nothing private takes part, so that no score or mark can tell what it says."""
    from lime_desktop.voice.voice_score import Voiceprint  # numpy is slow to load.

    with client_call(lime, call, DataKind.VOICE) as client:
        if not text.strip():
            raise LimeError("nothing_to_check")
        layout = Layout(storable(text))
        with lime.vault.read() as db:
            scope = client.scope(lime, db, layout.language, budget_for(Mode.ECONOMY))
            stated, own = list(_rules(lime, db, scope, kind)), _own_pieces(lime, db, scope)
            found_guide = gathering.guide_traits(db, replace(scope, kind=kind or scope.kind))
        guide = [
            one for one in found_guide if one.verdict.is_sent and one.switch not in scope.muted
        ]
        rules, marks = [], []
        for rule, reading in stated:
            spans = [span for one in reading.checks for span in one.breaches(layout)]
            marks += [_mark("rule", layout, span, rule.sources[0]) for span in spans]
            found = RuleStatus(rule.sources[0], rule.text, "broken" if spans else "followed")
            rules.append(found if spans or reading.is_whole else replace(found, status="unchecked"))
        likeness = Voiceprint(own, [], layout.language).judge(layout.text)
        marks += [_mark("copied", layout, span) for span in likeness.copied]
        cliches = OwnPhrases("\n".join(own)).cliches_in(layout)
        marks += [_mark("cliche", layout, span) for span in cliches]
        marks += [_mark("cliche", layout, span) for _, span in OwnHabits(own).overdone_in(layout)]
        traits = [trait for one in guide for trait in one.text.splitlines()]
        voice = VoiceScore(likeness.band, round(likeness.score, 2))
        answer = TextCheck(client.space.name, voice, rules, marks[:_MOST_MARKS], traits)
        client.log({"space": answer.space, **asdict(voice)})
        for one in guide:
            client.log_text(f"{one.text}\n", *one.sources)
        for found in rules:
            client.log(asdict(found), found.id)
        for mark in answer.marks:  # The client's own words are not kept: nothing could erase them.
            client.log(asdict(replace(mark, text=None)))
    return answer


def _rules(
    lime: Lime, db: Db, scope: BriefScope, kind: Kind | None
) -> Iterator[tuple[Influence, RuleReading]]:
    """A rule with a detail held back is not checked: a guess could be tried against it."""
    found = rules_in_force.instructions(lime, db, scope.space, kind, scope.muted)
    screened = (
        (scope.screen(Influence(role, one.text, (one.source.id,)), one.source), one.reading)
        for one, role in sorted(found, key=lambda pair: pair[1].precedence)
    )
    rules = [(rule, reading) for rule, reading in screened if rule.verdict is Verdict.USED]
    standing = checks_by_precedence((rule.text, reading.checks) for rule, reading in rules)
    for (rule, reading), checks in zip(rules, standing, strict=True):
        is_checked = checks and not rule.held_back
        yield rule, replace(reading, checks=checks) if is_checked else RuleReading()


def _own_pieces(lime: Lime, db: Db, scope: BriefScope) -> list[str]:
    texts = [
        scope.screen(Influence(Role.SAMPLE, text), source).text
        for source_id, text in measurements.own_texts(lime, db, scope.space).items()
        if not scope.clearance.item_bar(source := sources.get(db, source_id), Role.SAMPLE)
    ]
    each = _PASSAGES // max(len(texts), 1)
    return [
        "\n\n".join(passage for passage in piece if not scope.clearance.text_bar(passage))
        for piece in (stretches(text, max(each, 1)) for text in texts)
    ]


def _mark(
    sort: MarkKind, layout: Layout, span: Span | None, rule_id: str | None = None
) -> MarkedSpan:
    if span is None:
        return MarkedSpan(sort, rule_id, None, None, None)
    return MarkedSpan(sort, rule_id, *span, layout[span])
