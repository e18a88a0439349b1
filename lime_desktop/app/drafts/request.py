"""A request for a draft, and converting it into a task for the brief."""

from dataclasses import dataclass, replace

from lime_desktop.app.drafts.open_draft import OpenDraft
from lime_desktop.brief.gaps import is_blank
from lime_desktop.brief.outside_quotations import Findings
from lime_desktop.brief.task import Place, Task
from lime_desktop.core.errors import LimeError
from lime_desktop.core.vocabulary import Action, DataKind, Kind, Mode
from lime_desktop.drafts.authorship import Author
from lime_desktop.importers.intake import storable
from lime_desktop.text import quoted_words
from lime_desktop.text.passages import Span, one_line, trimmed, truncated
from lime_desktop.text.sections import section_at, sections_in

_NEEDS_WORDS = (Action.DRAFT, Action.REVISE, Action.ASK, Action.TALK, Action.INTERVIEW)


@dataclass(frozen=True)
class Ask:
    request: str = ""
    action: Action = Action.DRAFT
    mode: Mode = Mode.ECONOMY
    kind: Kind | None = None
    selection: Span = (0, 0)
    given: tuple[str, ...] = ()
    """The ids of items to write from, which stay attached to the draft."""
    suggest: bool = False
    """Whether a change to existing text is to wait as suggestions."""
    plain: bool = False
    """Without my voice: nothing remembered enters the brief."""
    provider: str | None = None
    """If set, only this provider may be used. Otherwise Lime can fall back to a local model."""
    kinds: frozenset[DataKind] | None = None
    """The kinds of data that are ticked in the consent dialog, while it is open."""
    outside: Findings | None = None
    """The results from the outside memory source, once it has been searched."""


def writes_on_the_page(text: str, ask: Ask) -> bool:
    """Whether the answer goes straight onto the page. With `suggest`, that takes an empty place."""
    if ask.action.is_aside:
        return False
    if ask.action is Action.SECTION and (section := section_at(text, ask.selection[0])):
        return not ask.suggest or is_blank(text[slice(*section.body)])
    return not (ask.suggest and text.strip()) or ask.action is Action.CONTINUE


def task_of(draft: OpenDraft, ask: Ask) -> tuple[Span, Task]:
    """The task, and the part of the draft that its answer takes the place of."""
    content, request = draft.content, storable(ask.request).strip()
    text, selected = content.text, trimmed(content.text, *ask.selection)
    if ask.action in _NEEDS_WORDS and not request:
        raise LimeError("empty_task")
    suggests = not (ask.action.is_aside or writes_on_the_page(text, ask))
    if ask.action is Action.DRAFT:
        return (0, len(text)), Task(ask.action, request, suggests=suggests)
    task = Task(ask.action, request, draft.goal, suggests=suggests)
    if not (text.strip() or ask.action.is_talk):
        raise LimeError("nothing_to_rework")
    if ask.action.is_aside:
        own = content.authors.count(Author.WRITER) / max(len(text), 1)
        typed = tuple(run for author, run in content.spans() if author is Author.WRITER and own < 1)
        return selected, replace(
            task, page=text, own_share=own, own_passages=typed, passage=text[slice(*selected)]
        )
    if ask.action is Action.CONTINUE:
        return (len(text), len(text)), replace(task, before=text + _gap_after(text))
    if ask.action is Action.SECTION:
        return _section(text, ask, task)
    has_selection = ask.selection[0] != ask.selection[1]
    is_in_part = has_selection if ask.action.is_polish else ask.action.on_selection
    start, end = selected if is_in_part else (0, len(text))
    if not text[start:end].strip():
        raise LimeError("nothing_to_rework")
    place = _place(text, (start, end)) if (text[:start] + text[end:]).strip() else None
    return (start, end), replace(task, passage=text[start:end], place=place)


def selection_of(text: str, words: str) -> Span:
    """The passage that the writer has named by its words."""
    if span := quoted_words.find(words, text):
        return span
    raise LimeError("passage_not_found", words=truncated(one_line(words), 20))


def _section(text: str, ask: Ask, task: Task) -> tuple[Span, Task]:
    """The one that the selection begins in."""
    if (section := section_at(text, ask.selection[0])) is None:
        raise LimeError("no_section")
    body = text[slice(*section.body)]
    place = replace(_place(text, section.body), heading=section.title)
    return section.body, replace(task, passage=body, place=place)


def _place(text: str, span: Span) -> Place:
    """Its outline has every heading, and the plan of each section that is still to be written."""
    bodies = ((one, text[slice(*one.body)]) for one in sections_in(text))
    lines = (
        f"{text[slice(*one.heading)]}\n{body * is_blank(body)}".strip() for one, body in bodies
    )
    return Place(text[: span[0]].strip(), text[span[1] :].strip(), "\n".join(lines))


def _gap_after(text: str) -> str:
    """What goes between a draft and its continuation: a new paragraph, unless mid-sentence."""
    if text.endswith("\n") or text.rstrip().endswith(tuple('.!?…。！？"”」')):
        return "\n" * (2 - text[-2:].count("\n"))
    return ""
