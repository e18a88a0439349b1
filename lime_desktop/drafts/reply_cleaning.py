"""Taking a model's chatter and wrapping off a reply, and never anything that the writer wrote."""

import re

from lime_desktop.brief.personality_boundary import from_data
from lime_desktop.drafts.chatter import (
    LONGEST_CHATTER,
    may_open_with_chatter,
    without_preamble,
    without_sign_off,
)
from lime_desktop.drafts.repeated_text import without_repeats
from lime_desktop.drafts.reply_context import ReplyContext

_FENCE = re.compile(r"(`{3,}|~{3,})[ \t]*(markdown|md|text|txt|plaintext|)[ \t]*\n", re.IGNORECASE)
_TAG = re.compile(r"<(sample|note|source|draft|passage|after|text|output)(?: \w+=\"[^\"\n]*\")?>")


def cleaned(reply: str, context: ReplyContext) -> str:
    """A complete reply without chatter, wrappers or repeats, spaced for its place on the page."""
    text = _normalise_breaks(reply)
    body = without_preamble(text.strip(), context)
    body = without_sign_off(body, context, had_preamble=body != text.strip())
    body = _unwrapped(body, context)
    if context.one_paragraph:
        body = body.partition("\n")[0].rstrip()
    if "‹" in body and not context.has("‹"):
        body = from_data(body)
    body = _with_leading_space(body, text, context)
    new = without_repeats(body, context)
    return _spaced_for_page(new, context, repeats_last_word=new == body).rstrip()


class ReplyStream:
    """Cleans a reply while it streams. The final text comes from `cleaned`, and may differ."""

    def __init__(self, context: ReplyContext) -> None:
        self._context, self._has_begun, self._held_space = context, False, ""
        self._chunks: list[str] = []

    @property
    def reply(self) -> str:
        return "".join(self._chunks)

    @property
    def is_satisfied(self) -> bool:
        """The one paragraph that was wanted has ended."""
        return self._context.one_paragraph and self._has_begun and "\n" in self._body()

    def feed(self, chunk: str) -> str:
        """Take the next chunk, and return the text to append to the page."""
        self._chunks.append(chunk)
        if self._has_begun:
            ready = self._held_space + _normalise_breaks(chunk)
        elif _may_yet_be_chatter(body := self._body(), self._context):
            return ""
        else:
            body = _with_leading_space(body, _normalise_breaks(self.reply), self._context)
            self._has_begun, ready = True, _spaced_for_page(body, self._context)
        self._held_space = ready[len(ready.rstrip()) :]
        return ready.rstrip()

    def _body(self) -> str:
        body = without_preamble(_normalise_breaks(self.reply).lstrip(), self._context)
        opened = _TAG.match(body) or _FENCE.match(body)
        return body[opened.end() :].lstrip() if opened else body


def _normalise_breaks(text: str) -> str:
    """Normalise line breaks as the editor does, so that both hold the same text."""
    return re.sub("[\u2028\u2029]", "\n", text.replace("\r", ""))


def _may_yet_be_chatter(body: str, context: ReplyContext) -> bool:
    is_open = len(body) < LONGEST_CHATTER and len(re.findall(r"\n+\S", body)) < 2
    return (is_open and may_open_with_chatter(body)) or context.last_word.startswith(body)


def _unwrapped(text: str, context: ReplyContext) -> str:
    if (tag := _TAG.match(text)) and not context.has(tag[0]):
        inner, closed, rest = text[tag.end() :].rpartition(f"</{tag[1]}>")
        is_wrapped = not rest if closed else text[tag.end() :].startswith("\n")
        return (inner if closed else rest).strip() if is_wrapped else text
    if (fence := _FENCE.match(text)) and not _FENCE.match(context.passage.lstrip()):
        inner = text[fence.end() :]
        marks = len(re.findall(rf"^{fence[1]}", inner, re.MULTILINE))
        is_markdown = fence[2].lower() in ("markdown", "md")
        # A piece may begin with one block of code and end with another.
        if inner.endswith(f"\n{fence[1]}") and (marks == 1 or is_markdown):
            return inner.removesuffix(fence[1]).strip()
        return inner.strip() if is_markdown and not marks else text
    return text


def _with_leading_space(body: str, reply: str, context: ReplyContext) -> str:
    """A continuation in mid-sentence needs the space or the break that it began with."""
    is_kept = context.is_mid_sentence and body and reply.lstrip().startswith(body)
    return reply[: len(reply) - len(reply.lstrip())] + body if is_kept else body


def _spaced_for_page(body: str, context: ReplyContext, repeats_last_word: bool = True) -> str:
    if not body.strip():
        return ""
    if context.last_word and repeats_last_word:
        if body.lstrip().startswith(context.last_word):
            return body.lstrip().removeprefix(context.last_word)
        return f" {body}" if re.match("[A-Za-z0-9(“]", body) else body
    return body if context.is_mid_sentence else context.gap + body.lstrip()
