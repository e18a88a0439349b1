"""Compiling a task and its influences into a brief that fits the mode and the model."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from lime_desktop.brief.budget import Budget
from lime_desktop.brief.demands import Demand, demands_in, is_prohibition
from lime_desktop.brief.pasted_text import instructions_in
from lime_desktop.brief.personality_boundary import as_data
from lime_desktop.brief.precedence import resolve
from lime_desktop.brief.task import (
    ModelLimits,
    Task,
    answer_tokens,
    likely_tokens,
    wording,
)
from lime_desktop.brief.task_lines import frame_line, task_lines
from lime_desktop.brief.values import (
    ATTACHED,
    OF_THE_WRITER,
    QUOTED,
    RULES,
    Influence,
    Line,
    Role,
    Verdict,
)
from lime_desktop.core.errors import LimeError
from lime_desktop.core.vocabulary import Speaker
from lime_desktop.text.measure import estimate_tokens
from lime_desktop.text.passages import opening

_INSTRUCTIONS = (Role.CONSTRAINT, Role.BRAND_VOICE, Role.VOICE, Role.RULE, Role.HABITS, Role.GUIDE)
_WRITTEN_FROM = (*ATTACHED, Role.NOTES)
_BACKGROUND = (
    *(*OF_THE_WRITER, Role.MATERIAL, Role.OUTSIDE, *_WRITTEN_FROM),
    *(Role.CONVERSATION, Role.HISTORY, Role.STANDING),
)
# What changes least comes first, so that a model can reuse its reading of the last brief.
_LAYOUT: dict[Role, Speaker] = {
    **dict.fromkeys((*_INSTRUCTIONS, Role.AUDIENCE, Role.TEMPLATE, Role.SAMPLE), "system"),
    **dict.fromkeys((Role.EDIT, *_BACKGROUND), "user"),
}
# A provider caches the system message, which is then the same for a draft and for its rewrites.
_LAYOUT_FOR_PROVIDERS: dict[Role, Speaker] = {
    **dict.fromkeys((*_INSTRUCTIONS, Role.SAMPLE), "system"),
    **dict.fromkeys((Role.EDIT, Role.AUDIENCE, Role.TEMPLATE, *_BACKGROUND), "user"),
}
# Under pressure memories go first, then samples, identity, rules that forbid nothing and the
# voice. Prohibitions go last: only what makes up the task comes before them.
_OF_THE_TASK = (Role.STANDING, *_WRITTEN_FROM, Role.AUDIENCE, Role.TEMPLATE)
_NEED = (
    *(*_OF_THE_TASK, Role.BRAND_VOICE, Role.VOICE, Role.HABITS),
    *(*RULES, Role.CONVERSATION, Role.IDENTITY, Role.HISTORY, Role.SAMPLE, Role.EDIT),
    *(Role.GUIDE, Role.INSIGHT, Role.STATE, Role.MATERIAL, Role.OUTSIDE),
)
BASELINE = (Role.BRAND_VOICE, Role.VOICE, Role.HABITS, Role.CONSTRAINT, Role.RULE)
"""The rules and the voice, which are the last to go."""
_FIRST = (Role.STANDING, Role.AUDIENCE, Role.TEMPLATE, *BASELINE)
_DATA = (Role.GUIDE, *QUOTED, *_WRITTEN_FROM, Role.OUTSIDE, Role.CONVERSATION, Role.HISTORY)
_CHAT_OVERHEAD = 48
_LEAST_ANSWER = 128


@dataclass(frozen=True)
class Compiled:
    lines: tuple[Line, ...]
    max_tokens: int
    likely_tokens: int
    crowded_out: tuple[Role, ...] = ()
    """One for each influence that the mode allowed and the model's context cut or left out."""


@dataclass(frozen=True)
class Resolved:
    candidates: list[Influence]
    """Each with its verdict."""
    standing: list[Demand]
    """What the instructions still demand, strongest first."""


def resolve_conflicts(task: Task, influences: Sequence[Influence]) -> Resolved:
    # A question sets no rule aside, and a standing instruction outranks the first request.
    asked = "" if task.action.is_aside else task.instructions
    first = Influence(Role.REQUEST, instructions_in(task.goal))
    stated = [i for i in influences if i.role not in _DATA]
    is_outdated = any(_clash(first, i) for i in stated if i.role is Role.STANDING)
    requests = [Influence(Role.REQUEST, asked), *([] if is_outdated else [first])]
    judged, standing = resolve(requests + stated)
    candidates = [
        *_joined(i for i in judged if i.role is not Role.REQUEST),
        *(i for i in influences if i.role in _DATA),
    ]
    return Resolved(candidates, standing)


def compile_brief(task: Task, resolved: Resolved, budget: Budget, limits: ModelLimits) -> Compiled:
    words, candidates, standing = wording(task.language), resolved.candidates, resolved.standing
    has_samples = any(i.role is Role.SAMPLE and i.verdict.is_sent for i in candidates)
    frame, asked = frame_line(task, limits, has_samples), task_lines(task, limits)
    rewritten = 0 if task.action.is_aside else limits.tokens(task.passage)
    fixed = _CHAT_OVERHEAD + sum(limits.tokens(line.sent) for line in (frame, *asked))
    spare = limits.context - fixed
    if spare < max(_LEAST_ANSWER, rewritten):
        raise LimeError("context_full", needed=fixed, context=limits.context)
    answer, likely = answer_tokens(task, standing, limits), likely_tokens(task, standing, limits)

    # A small model imitates what it takes for its own earlier answers, and only recites what is
    # quoted to it. That would lead a rewrite astray, where the passage is the thing to follow.
    in_turns = limits.embedded and not (task.passage or task.action.is_aside)
    whole = budget.whole - estimate_tokens(frame.sent)
    # The room for a long answer, and for what is attached, gives way to the rules and the voice.
    trial = _Fitting(words, whole, spare, limits, in_turns)
    trial.place([influence for influence in candidates if influence.role in _FIRST])
    least = max(likely * 3 // 2, 2 * _LEAST_ANSWER)
    reserved = min(answer, spare // 2, max(trial.context_left, least))
    reserved = max(reserved, rewritten)
    fitting = _Fitting(words, whole, spare - reserved, limits, in_turns)
    placed = fitting.place(candidates, kept_for_baseline=spare - trial.context_left)
    most = min(answer, reserved + fitting.context_left)
    return Compiled((frame, *placed, *asked), most, min(likely, most), tuple(fitting.crowded_out))


def rules_left_out(lines: Iterable[Line]) -> list[str]:
    """The rules for which there was no room, prohibitions first."""
    rules = (line.influence for line in lines if line.influence.role in RULES)
    left_out = (rule for rule in rules if rule.verdict is Verdict.NO_ROOM)
    return [rule.text for rule in sorted(left_out, key=_need)]


class _Fitting:
    """Admits influences, the most needed first, while both the budget and the context last."""

    def __init__(
        self, words: dict[str, str], budget: int, context: int, limits: ModelLimits, in_turns: bool
    ) -> None:
        self._words, self._limits, self._in_turns = words, limits, in_turns
        self._budget_left, self.context_left = budget, context
        self._layout = _LAYOUT if limits.embedded else _LAYOUT_FOR_PROVIDERS
        self._opened: set[Role] = set()
        self._cells: set[int] = set()
        self._may_disagree = False
        self.crowded_out: list[Role] = []

    def place(self, candidates: Sequence[Influence], kept_for_baseline: int = 0) -> Iterable[Line]:
        quoted = (one for one in candidates if one.role is Role.MATERIAL and one.verdict.is_sent)
        self._may_disagree = len({one.sources for one in quoted}) > 1
        given = sum(influence.role in _WRITTEN_FROM for influence in candidates)
        free = self.context_left - kept_for_baseline - _CHAT_OVERHEAD * given
        share = min(self.context_left // 2, max(free, _LEAST_ANSWER)) // max(given, 1)
        lines = [
            self._admit(self._cut(one, share) if one.role in _WRITTEN_FROM else one)
            for one in sorted(candidates, key=_need)
        ]
        return list(self._laid_out(lines))

    def _admit(self, influence: Influence) -> Line:
        role = influence.role
        if not influence.verdict.is_sent:
            return Line(influence)
        is_turn = self._is_turn(role)
        sent = as_data(influence.text) if is_turn else self._render(influence)
        added = "" if role in self._opened else self._heading(role)
        added += self._words["sample_turn"] + sent if is_turn else sent
        # What belongs to this draft is part of the request, so outside the budget. So is the guide.
        cost = (
            0
            if role in (*_WRITTEN_FROM, Role.STANDING, Role.CONVERSATION, Role.GUIDE)
            else estimate_tokens(added)
        )
        grounds = influence.grounds
        if cost > self._budget_left or (grounds and not self._cells.issuperset(grounds.needs)):
            return Line(replace(influence, verdict=Verdict.NO_ROOM))
        has_lost_baseline = any(lost in BASELINE for lost in self.crowded_out)
        gives_way = has_lost_baseline and role not in BASELINE
        if gives_way or self._limits.tokens(added) > self.context_left:
            self.crowded_out.append(role)
            return Line(replace(influence, verdict=Verdict.NO_ROOM))
        self._budget_left -= cost
        self.context_left -= self._limits.tokens(added)
        self._opened.add(role)
        self._cells.update([grounds.cell] if grounds else [])
        return Line(influence, "assistant" if is_turn else self._layout[role], sent)

    def _cut(self, influence: Influence, tokens: int) -> Influence:
        text = influence.text
        scale = estimate_tokens(text) / max(self._limits.tokens(text), 1)
        kept = opening(text, max(int(tokens * scale), 1))
        if influence.verdict.is_sent and len(kept) < len(text.strip()):
            self.crowded_out.append(influence.role)
        return replace(influence, text=kept)

    def _render(self, influence: Influence) -> str:
        if influence.role is Role.GUIDE:
            return "".join(f"- {as_data(trait)}\n" for trait in influence.text.splitlines())
        if influence.role in _DATA:
            caption = as_data(influence.caption).replace('"', "'")
            is_titled = influence.role is Role.SAMPLE and caption and not self._limits.embedded
            return self._words["titled_sample" if is_titled else influence.role].format(
                text=as_data(influence.text), caption=caption, replaced=as_data(influence.replaced)
            )
        text = " ".join(influence.text.split())
        if influence.verdict is Verdict.PARTLY:
            text += self._words[
                "unless_request" if influence.beaten_by is Role.REQUEST else "unless"
            ]
        return f"- {text}\n" + "\n" * (self._layout[influence.role] == "user")

    def _heading(self, role: Role) -> str:
        if role is Role.MATERIAL and self._may_disagree:
            return self._words["material_heading"] + self._words["which_holds"]
        return self._words["sample_turns_heading" if self._is_turn(role) else f"{role}_heading"]

    def _is_turn(self, role: Role) -> bool:
        return self._in_turns and role is Role.SAMPLE

    def _laid_out(self, lines: Sequence[Line]) -> Iterator[Line]:
        for role, speaker in self._layout.items():
            if role in self._opened:
                yield Line(Influence(Role.FRAME, ""), speaker, self._heading(role))
            for line in (line for line in lines if line.influence.role is role):
                if line.speaker == "assistant":
                    yield Line(Influence(Role.FRAME, ""), "user", self._words["sample_turn"])
                yield line


def _clash(one: Influence, other: Influence) -> bool:
    return any(a.clashes_with(b) for a in demands_in(one.text) for b in demands_in(other.text))


def _need(influence: Influence) -> tuple[bool, int]:
    is_kept_longest = influence.role in _OF_THE_TASK or (
        influence.role in RULES and is_prohibition(influence.text)
    )
    return not is_kept_longest, _NEED.index(influence.role)


def _joined(instructions: Iterable[Influence]) -> Iterator[Influence]:
    """Habits and templates are judged a sentence at a time, and then stand as one line each."""
    for _, group in groupby(instructions, key=lambda influence: influence.switch):
        outcomes: dict[tuple[Verdict, Role | None], Influence] = {}
        for influence in group:
            outcome = (influence.verdict, influence.beaten_by)
            if earlier := outcomes.get(outcome):
                gap = "" if earlier.text.endswith("。") else " "
                influence = replace(influence, text=earlier.text + gap + influence.text)
            outcomes[outcome] = influence
        yield from outcomes.values()
