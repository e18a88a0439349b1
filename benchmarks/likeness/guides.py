"""Two ways to put a description of the voice into a drafting brief."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from threading import Event
from unittest.mock import patch

from benchmarks.likeness.caller import Model, chat
from benchmarks.likeness.writers import Writer, as_on_the_page
from lime_desktop.app.drafts import generation
from lime_desktop.app.drafts.context import gathering
from lime_desktop.app.drafts.open_draft import OpenDraft
from lime_desktop.app.drafts.request import Ask
from lime_desktop.app.lime import Lime
from lime_desktop.app.voice import studying
from lime_desktop.brief.values import GUIDE_SWITCH, Influence, Role
from lime_desktop.core.errors import LimeError
from lime_desktop.core.vocabulary import Message
from lime_desktop.memory.store.spaces import PERSONAL

GUIDE, CONTRAST = "with guide", "with contrast"


def study(model: Model, lime: Lime) -> bool:
    """False while it waits."""
    model.at_desks("student")
    waiting = model.unanswered
    with suppress(LimeError):
        studying.study(lime, studying.prepare(lime, PERSONAL), Event())
    return model.unanswered == waiting


def contrast(
    model: Model, lime: Lime, writer: Writer, prompts: dict[str, dict[str, str]]
) -> str | None:
    """How the model's own drafts of two real pieces went wrong. None while it waits."""
    waiting, pairs, language = model.unanswered, [], writer.language
    model.at_desks("first-drafter")
    for real in writer.finals[:2]:
        request = prompts["same_subject"][language].format(kind=writer.kind, title=real.title)
        draft = generation.write(
            lime, OpenDraft.new(lime, PERSONAL), Ask(request, kind=writer.kind)
        )
        pairs.append(
            f"<draft>\n{draft.answer}\n</draft>\n<real>\n{as_on_the_page(real, 600)}\n</real>"
        )
    model.at_desks("student")
    said = chat(
        lime, Message("user", prompts["contrast"][language].format(pairs="\n\n".join(pairs)))
    )
    return said if model.unanswered == waiting else None


@contextmanager
def in_drafts(contrasted: str | None) -> Iterator[None]:
    """The guide goes into drafting briefs, or else what was `contrasted` does."""
    lines = "\n".join(filter(None, (contrasted or "").splitlines()))
    instead = [Influence(Role.GUIDE, lines, switch=GUIDE_SWITCH)]
    traits = (lambda *_: instead) if contrasted else gathering.guide_traits
    with patch.multiple(gathering, uses_guide=lambda _: True, guide_traits=traits):
        yield
