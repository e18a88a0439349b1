"""A summary of the start of a long draft, for a request that carries on from its end."""

from lime_desktop.brief.budget import Budget
from lime_desktop.brief.task import ModelLimits, Task, wording
from lime_desktop.brief.values import HISTORY_SWITCH, Influence, Role
from lime_desktop.core.vocabulary import Action
from lime_desktop.text.measure import estimate_tokens
from lime_desktop.text.passages import one_line, opening, sentences

_A_PARAGRAPH = 30


def summaries(task: Task, budget: Budget, limits: ModelLimits) -> list[Influence]:
    if task.action is not Action.CONTINUE:
        return []
    unseen = task.before.rstrip().removesuffix(task.so_far(limits))
    lines = _outline(unseen, budget.whole // 6)
    text = wording(task.language)["outline"].format(text=" / ".join(lines))
    return [Influence(Role.HISTORY, text, switch=HISTORY_SWITCH)] if lines else []


def _outline(text: str, tokens: int) -> list[str]:
    """How its paragraphs open, as evenly spread as the room allows."""
    paragraphs = filter(None, map(one_line, text.splitlines()))
    openings = [_gist(sentences(paragraph[:400])[0], _A_PARAGRAPH) for paragraph in paragraphs]
    cost = sum(estimate_tokens(line) + 1 for line in openings)
    step = max(cost // tokens, 1)
    while sum(estimate_tokens(line) + 1 for line in openings[::step]) > tokens:
        step += 1
    return openings[::step]


def _gist(text: str, tokens: int) -> str:
    start = opening(text, tokens)
    return start if start == text or start[-1] in ".!?。！？" else start + "…"
