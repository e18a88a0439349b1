"""The lines that open and close a brief: what the model is, and what it is asked to do."""

from collections.abc import Iterator

from lime_desktop import bundled
from lime_desktop.brief.personality_boundary import as_data
from lime_desktop.brief.task import ModelLimits, Task, wording
from lime_desktop.brief.values import Influence, Line, Role
from lime_desktop.core.vocabulary import Action
from lime_desktop.text.measure import count_words
from lime_desktop.text.passages import ending, opening, truncated

_BEFORE, _AFTER = 700, 250
"""How much of the text around a passage or a section is shown, in tokens."""

_Part = tuple[Role, str, str]
"""A role, the name of a wording, and the text to put in it. With no text it is left out."""


def frame_line(task: Task, limits: ModelLimits, has_samples: bool) -> Line:
    return Line(Influence(Role.FRAME, ""), "system", _frame(task, limits, has_samples))


def task_lines(task: Task, limits: ModelLimits) -> list[Line]:
    words, lines = wording(task.language), []
    for role, name, text in (*_parts(task, limits), *_reminders(task, limits)):
        sent = words[name].format(text=as_data(text) if role is Role.DRAFT else text)
        lines += [Line(Influence(role, ""), "user", sent)] if text else []
    if task.action is Action.CONTINUE and limits.embedded:
        gap = task.before[len(task.before.rstrip()) :]
        lines.append(Line(Influence(Role.DRAFT, ""), "assistant", task.so_far(limits) + gap))
    return lines


def _frame(task: Task, limits: ModelLimits, has_samples: bool) -> str:
    """With samples to follow, it recommends no style."""
    words = wording(task.language)
    if task.action is Action.READ:
        return words["frame_read"]
    if limits.embedded:
        return words["frame_talk_embedded" if task.action.is_talk else "frame_embedded"]
    if task.action.is_talk:
        channels = ", ".join(bundled.table("channels")["version"])
        return words["frame_talk"].format(plan=words["plan"], channels=channels)
    if task.action.is_polish and task.suggests:
        return words["frame_polishing"]
    manner = words["frame_with_samples" if has_samples else "frame_without_samples"]
    reply = "\n" if task.wants_replacements(limits.embedded) else words["frame_reply"]
    return manner + words["frame_facts"].format(gap=words["gap"]) + reply


def _parts(task: Task, limits: ModelLimits) -> Iterator[_Part]:
    if task.action is Action.DRAFT:
        yield Role.REQUEST, "draft", task.request
        return
    if not (task.action.is_polish or (task.action.on_selection and limits.embedded)):
        yield Role.REQUEST, "goal", task.goal
    if task.action.is_aside:
        yield from _beside_the_page(task, limits)
    elif task.action is Action.CONTINUE:
        yield from _continuation(task, limits)
    else:
        yield from _change(task, limits)


def _beside_the_page(task: Task, limits: ModelLimits) -> Iterator[_Part]:
    words = wording(task.language)
    if task.action is Action.READ:
        yield Role.DRAFT, "whole", task.page
        yield Role.REQUEST, "own_words", f"{task.own_share:.0%}"
        if typed := [" ".join(run.split()) for run in task.own_passages if count_words(run) > 2]:
            ends = (run if count_words(run) < 20 else f"{run[:40]} … {run[-40:]}" for run in typed)
            yield Role.DRAFT, "own_passages", "\n".join(ends)
        yield Role.REQUEST, "draft", f"{words['read']} {task.request}".strip()
        return
    page = truncated(task.page.strip(), limits.context // 3)
    yield (Role.DRAFT, "whole", page) if page else (Role.REQUEST, "draft", words["empty_page"])
    yield Role.DRAFT, "selected", truncated(task.passage, limits.context // 8)
    yield Role.REQUEST, "message", task.request
    yield Role.REQUEST, "draft", words["interviewing"] * (task.action is Action.INTERVIEW)


def _continuation(task: Task, limits: ModelLimits) -> Iterator[_Part]:
    words = wording(task.language)
    if limits.embedded:  # Providers refuse, or ignore, a last turn that is the model's own.
        yield Role.REQUEST, "draft", task.request or words["carry_on"]
        return
    yield Role.DRAFT, "whole", task.so_far(limits)
    yield Role.REQUEST, "continue", task.request or words["to_the_end"]
    yield Role.DRAFT, "from_word", task.last_word


def _change(task: Task, limits: ModelLimits) -> Iterator[_Part]:
    words, place, is_section = wording(task.language), task.place, task.action is Action.SECTION
    # A small model that is shown the text around a passage rewrites that too.
    if place and not limits.embedded:
        yield Role.DRAFT, "outline_of_page", opening(place.outline, limits.context // 8)
        yield Role.DRAFT, "preceding", ending(place.preceding, _BEFORE)
        yield Role.DRAFT, "following", opening(place.following, _AFTER)
    if place and is_section:
        yield Role.DRAFT, "section_plan", task.passage
        yield Role.DRAFT, "section", place.heading
        yield Role.REQUEST, "draft", task.request and f" {task.request}"
        return
    is_whole = not (place or task.action.on_selection)
    yield Role.DRAFT, "whole" if is_whole else "passage", task.passage
    if task.wants_replacements(limits.embedded):
        job = "closer_to_samples" if task.action is Action.LIKE_ME else task.action
        asked = words["change"].format(text=task.request) if task.request else words[job]
        yield Role.REQUEST, "replacements", asked
    else:
        yield Role.REQUEST, "revise" if is_whole else "rewrite", task.request or words[task.action]


def _reminders(task: Task, limits: ModelLimits) -> Iterator[_Part]:
    words = wording(task.language)
    if task.may_be_in_a_third_language and not task.action.is_aside:
        yield Role.REQUEST, "draft", words["own_language"]
    if task.passage and not (limits.embedded or task.action.is_aside):
        yield Role.REQUEST, "if_declining", words["no_draft"]
