"""Filters for a streaming answer: removing leading reasoning, and detecting loops."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from lime_desktop import bundled
from lime_desktop.core.vocabulary import Message
from lime_desktop.inference.request import Delta, Restart

_LONGEST_TAG = 40
_AFTER_A_SENTENCE = re.compile(r"(\A|[\n.!?。！？…])[ \t]*\Z")
_AFTER_A_LINE = re.compile(r"(\A|\n)[ \t]*\Z")
_LINE_ENDS = re.compile(r"[ \t]*\r?\n")
_SENTENCE_GOES_ON = re.compile(r"[ \t]+\S|[.,;:)`'”’，。、；：）」]")


@dataclass(frozen=True)
class _Tags:
    opening: str
    closing: str
    is_mentioned: bool
    """Whether the request contains either tag, so that an answer may use them as plain text."""


class ReasoningFilter:
    """Removes tagged reasoning before the answer. A tag anywhere else is plain text."""

    def __init__(self, messages: Sequence[Message] = (), may_restart: bool = True) -> None:
        """With `may_restart`, a closing tag with no opening tag discards the text so far."""
        table, request = bundled.table("reasoning"), "\n".join(m.content for m in messages)
        # Where a line of the writer's own starts with a mark, an answer may well repeat it.
        lines = [line.lstrip() for line in request.splitlines()]
        self._tags = [
            _Tags(opening, closing, is_mentioned=opening in request or closing in request)
            for opening, closing in table["marks"]
            if not any(line.startswith((opening, closing)) for line in lines)
        ]
        self._openings: list[str] = table["openings"] if may_restart else []
        self._may_restart = may_restart
        self._text, self._shown, self._scanned = "", 0, 0
        self._passed: list[str] = []
        """Chunks of the answer that needed no look, and so were not added to the text."""
        self._tail = ""

    def feed(self, chunk: str) -> Iterator[Delta | Restart]:
        self._tail = self._tail[max(len(self._tail.rstrip()) - _LONGEST_TAG, 0) :] + chunk
        if chunk and self._shown and not any(tags.closing in self._tail for tags in self._tags):
            self._passed.append(chunk)
            yield Delta(chunk)
            return
        passed, self._passed = "".join(self._passed), []
        self._text, self._shown = self._text + passed + chunk, self._shown + len(passed)
        while end := self._end_of_reasoning():
            if self._shown:
                yield Restart()
            self._text, self._shown, self._scanned = self._text[end:].lstrip(), 0, 0
            self._may_restart, self._openings = False, []
        self._scanned = max(len(self._text.rstrip()) - _LONGEST_TAG, 0)
        if self._shown or not self._may_be_reasoning():
            yield from self._release()

    def finish(self, is_whole: bool) -> Iterator[Delta]:
        """Yield any buffered text, unless it is reasoning that no answer followed."""
        tags, text = self._opened(), self._text.lstrip()
        if tags is None:
            yield from self._release()
        elif is_whole:
            is_a_word = tags.is_mentioned or _SENTENCE_GOES_ON.match(text, len(tags.opening))
            if is_a_word and not text.rstrip().endswith(tags.closing):
                yield from self._release()

    def _release(self) -> Iterator[Delta]:
        fresh, self._shown = self._text[self._shown :], len(self._text)
        if fresh:
            yield Delta(fresh)

    def _opened(self) -> _Tags | None:
        text = self._text.lstrip()
        return next((tags for tags in self._tags if text.startswith(tags.opening)), None)

    def _may_be_reasoning(self) -> bool:
        text = self._text.lstrip()
        starts = (*(tags.opening for tags in self._tags), *self._openings)
        return any(text.startswith(start) or start.startswith(text) for start in starts)

    def _end_of_reasoning(self) -> int | None:
        opened, text = self._opened(), self._text
        for tags in [opened] if opened else self._tags if self._may_restart else []:
            # A mark is judged once something follows it.
            closing = re.compile(re.escape(tags.closing) + r"(?=\s*\S)")
            for found in closing.finditer(text, self._scanned):
                before, after = text[: found.start()], text[found.end() :]
                if _closes(tags, before, after, was_opened=opened is not None):
                    return found.end()
        return None


def _closes(tags: _Tags, before: str, after: str, was_opened: bool) -> bool:
    """Whether a closing tag ends the reasoning, and is not just mentioned in it."""
    thought = before.lstrip().removeprefix(tags.opening)
    if not was_opened and (tags.opening in thought or thought.count("```") % 2):
        return False
    is_apart, ends_line = not _SENTENCE_GOES_ON.match(after), bool(_LINE_ENDS.match(after))
    follows_sentence = bool(_AFTER_A_SENTENCE.search(thought))
    if tags.is_mentioned and was_opened:
        return ends_line or (is_apart and follows_sentence)
    if tags.is_mentioned:
        return ends_line and bool(_AFTER_A_LINE.search(thought))
    if was_opened:
        return is_apart or follows_sentence or not thought.endswith((" ", "`"))
    return is_apart and follows_sentence


def is_looping(text: str) -> bool:
    """Whether the text ends in one stretch said over and over. A refrain is not a loop."""
    tail = text[-1500:]
    previous = tail.rfind(tail[-32:], 0, len(tail) - 1)
    if len(tail) < 100 or previous < 0:
        return False
    period = len(tail) - 32 - previous
    repeated = max(3 * period, 100)
    return len(tail) >= repeated and tail[-repeated:-period] == tail[period - repeated :]
