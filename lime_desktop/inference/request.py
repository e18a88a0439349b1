"""What is asked of any model that writes, and the events with which it answers."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum

from lime_desktop.core.vocabulary import Message


@dataclass(frozen=True)
class Request:
    messages: tuple[Message, ...]
    """A last message from the assistant is text for the answer to carry on from."""
    max_tokens: int
    seed: int
    not_to_copy: tuple[str, ...] = ()
    """Parts of the messages that the local model is kept from reciting."""
    schema: Mapping[str, object] | None = None


class Ending(StrEnum):
    """Why a model stopped. Only DONE is a complete answer."""

    DONE = "done"
    LENGTH = "length"
    LOOP = "loop"
    STOPPED = "stopped"
    FAILED = "failed"


@dataclass(frozen=True)
class Delta:
    text: str


@dataclass(frozen=True)
class Finished:
    ending: Ending
    input_tokens: int = 0
    output_tokens: int = 0


Event = Delta | Finished
