"""How a model does a promptlet's work: what it is asked, and how its answer is read."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import KW_ONLY, dataclass
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from lime_desktop import bundled
from lime_desktop.brief.personality_boundary import as_data
from lime_desktop.core.errors import LimeError
from lime_desktop.core.vocabulary import Job
from lime_desktop.inference.cloud.ledger import Purpose, SentText
from lime_desktop.inference.model_folder import LocalModel
from lime_desktop.inference.request import Request
from lime_desktop.inference.routing import Model
from lime_desktop.promptlets.declarations import Output, Promptlet
from lime_desktop.text.measure import Language

if TYPE_CHECKING:
    from pydantic import BaseModel

Input = TypeVar("Input")
Shape = TypeVar("Shape", bound="BaseModel")


@dataclass(frozen=True)
class Question:
    language: Language
    sent_texts: Sequence[SentText]
    """Joined by speaker, they are the messages. Each names the sources that it quotes."""
    request: Request
    """Everything but the messages."""
    likely_tokens: int
    attached: tuple[SentText, ...] = ()
    """How the Sent page lists what is not text, such as the request's image."""


@dataclass(frozen=True)
class ModelStep(Generic[Input, Output]):
    promptlet: Promptlet
    question: Callable[[Input, Model], Question]
    read: Callable[[str, Input], Output | None]
    """Validates an answer. None rejects it."""
    _: KW_ONLY
    job: Job = Job.HELPER
    """Whose model is asked."""
    purpose: Purpose = Purpose.HELPER
    """What the Sent page calls it."""
    rejection: str = "unusable_answer"
    """The code of the error for a rejected answer."""
    needs_whole_answer: bool = False
    suits: Callable[[LocalModel], bool] = lambda _: True
    """Whether a local model is good enough for it."""
    fallback: Callable[[Input], Output] | None = None
    """Code's result in place of an answer, for `PromptletRunner.run_or_fall_back`."""


def prompt(name: str, language: Language) -> dict[str, Any]:
    return dict(bundled.table(f"prompts/{name}")[language])


def parse_json(shape: type[Shape], answer: str) -> Shape | None:
    """The object in an answer, which a model may have put in a code fence or a sentence."""
    try:
        return shape.model_validate_json(answer[answer.find("{") : answer.rfind("}") + 1])
    except ValueError:
        return None


def valid(shape: type[Shape], items: Iterable[object]) -> list[Shape]:
    """One malformed item does not spoil the rest of an answer."""
    found = []
    for item in items:
        with suppress(ValueError):
            found.append(shape.model_validate(item))
    return found


def with_examples(task: str, examples: Sequence[tuple[str, str]], asked: str) -> list[SentText]:
    """A small model does best when its examples look like its own earlier answers."""
    sent_texts = [SentText("system", task)]
    for example, answer in examples:
        sent_texts += [SentText("user", example), SentText("assistant", answer)]
    return [*sent_texts, SentText("user", asked)]


def passage(text: str, source_ids: tuple[str, ...]) -> SentText:
    return SentText("user", f"<passage>\n{as_data(text)}\n</passage>", source_ids)


def require_language(model: Model, language: Language) -> None:
    if isinstance(model, LocalModel) and language not in model.languages:
        raise LimeError("model_lacks_language", model=model.title)
