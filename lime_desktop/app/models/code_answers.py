"""Code's answer to each small task, and whether it is sure enough to need no model."""

from collections.abc import Callable
from dataclasses import dataclass

from lime_desktop.app.drafts.context.kind_of_writing import classify
from lime_desktop.app.lime import Lime
from lime_desktop.app.stories.category_examples import category_examples
from lime_desktop.brief.talk_or_change import talk_score
from lime_desktop.brief.values import Basis
from lime_desktop.inference.task_scores import Answer, SmallTask
from lime_desktop.taste.checks import Banned
from lime_desktop.taste.counts import Counted
from lime_desktop.taste.guide_lines import is_a_rule
from lime_desktop.taste.plain_rules import read_plainly

_SURE_TALK_SCORE = 0.1
_SURE_PROBABILITY = 0.6


@dataclass(frozen=True)
class CodeAnswer:
    answer: Answer
    is_sure: bool


def by_code(lime: Lime, task: SmallTask, text: str) -> CodeAnswer:
    ways: dict[SmallTask, Callable[[Lime, str], CodeAnswer]] = {
        SmallTask.KIND: _kind,
        SmallTask.TALK_OR_CHANGE: _talk_or_change,
        SmallTask.STORY_CATEGORY: _story_category,
        SmallTask.RULE_WORDS: _rule_words,
        SmallTask.GUIDE_LINE: _guide_line,
    }
    return ways[task](lime, text)


def _kind(lime: Lime, request: str) -> CodeAnswer:
    kind, basis = classify(lime, request)
    return CodeAnswer(kind, basis is not Basis.DEFAULT)


def _talk_or_change(_: Lime, request: str) -> CodeAnswer:
    score = talk_score(request, has_text=True)
    return CodeAnswer("talk" if score > 0 else "change", abs(score) >= _SURE_TALK_SCORE)


def _story_category(lime: Lime, text: str) -> CodeAnswer:
    from lime_desktop.stories.routing import categories_of  # numpy is slow to import.
    from lime_desktop.stories.told import FragmentText

    vectors = tuple(lime.models.embed([text])) if lime.models.embedder_name() else ()
    examples = category_examples(lime) if vectors else {}
    likely = categories_of([FragmentText(text, vectors)], examples)
    best = max(likely, key=lambda category: likely[category])
    return CodeAnswer(best, likely[best] >= _SURE_PROBABILITY)


def _rule_words(_: Lime, rule: str) -> CodeAnswer:
    reading, words = read_plainly(rule), list[str]()
    for check in reading.checks:
        if isinstance(check, Banned):
            words.append(check.phrase)
        elif isinstance(check, Counted) and check.most == 0:
            words += check.phrases
    return CodeAnswer(words, bool(words) or reading.is_whole)


def _guide_line(_: Lime, sentence: str) -> CodeAnswer:
    """Code finds a rule by its form, so finding none says little."""
    return CodeAnswer("rule", True) if is_a_rule(sentence) else CodeAnswer("other", False)
