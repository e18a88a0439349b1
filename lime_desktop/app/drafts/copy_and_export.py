"""Copying a draft, saving it as a file, and measuring it against a channel's limits."""

from dataclasses import dataclass
from enum import StrEnum
from importlib import import_module
from pathlib import Path

from lime_desktop import bundled
from lime_desktop.core.errors import LimeError, file_errors
from lime_desktop.core.vocabulary import Kind
from lime_desktop.drafts.store import Draft
from lime_desktop.publishing import channel_limits, plain, threads, web
from lime_desktop.publishing.channel_limits import THREAD, ChannelLength
from lime_desktop.text.markdown.document import Document
from lime_desktop.vault.atomic_files import write_whole


class Output(StrEnum):
    RICH = "rich"
    MARKDOWN = "markdown"
    PLAIN = "plain"
    WECHAT = "wechat"
    XIAOHONGSHU = "xiaohongshu"
    WORD = "docx"
    PDF = "pdf"

    @classmethod
    def named(cls, name: str) -> "Output":
        """Look up an output by its name or its file extension."""
        for output in cls:
            if name.lower() in (output, output.ending[1:]):
                return output
        raise LimeError("unknown_output", name=name, names=", ".join(cls))

    @property
    def ending(self) -> str:
        endings = {"rich": "html", "wechat": "html", "markdown": "md", "docx": "docx", "pdf": "pdf"}
        return f".{endings.get(self, 'txt')}"

    @property
    def is_text(self) -> bool:
        return self not in (Output.WORD, Output.PDF)


@dataclass(frozen=True)
class Clipping:
    text: str
    html: str = ""


def clipping(text: str, output: Output) -> Clipping:
    document = _document(text)
    if output is Output.MARKDOWN:
        from lime_desktop.publishing import markdown

        return Clipping(markdown.text_of(document).removesuffix("\n"))
    if output is Output.XIAOHONGSHU:
        return Clipping(plain.note_of(document))
    html = {Output.RICH: web.rich, Output.WECHAT: web.for_wechat}.get(output)
    return Clipping(plain.text_of(document), web.declared(html(document)) if html else "")


def save(text: str, path: Path, output: Output) -> str:
    """Returns the characters that a PDF could not show."""
    with file_errors(path):
        if path.is_dir():
            raise LimeError("target_is_a_folder", path=path)
    endings = {path.suffix.lower(), output.ending}
    if len(endings) > 1 and endings <= {o.ending for o in Output} and endings & {".docx", ".pdf"}:
        raise LimeError("wrong_ending", path=path, ending=output.ending)
    if output.is_text:
        made = clipping(text, output)
        write_whole(path, f"{made.html or made.text}\n")
        return ""
    # Each is slow to import.
    writer = import_module(f"lime_desktop.publishing.{output.name.lower()}")
    document = _document(text)
    write_whole(path, writer.rendered(document))
    return writer.missing(document) if output is Output.PDF else ""


def usual_output(kind: Kind | None, channel: str) -> Output:
    table = bundled.table("channels")
    return Output((table["channel"].get(channel) or table["kind"][kind or Kind.ARTICLE])["copy"])


def measure(text: str, channels: list[str]) -> dict[str, list[ChannelLength]]:
    from lime_desktop.text.markdown.parsing import parse

    document = parse(text)
    has_heading = any(block.level for block in document.blocks[:1])
    as_note = {c: usual_output(None, c) is Output.XIAOHONGSHU for c in channels}
    return {
        channel: channel_limits.measure_posts(posts(text))
        if channel == THREAD
        else channel_limits.measure(
            (plain.note_of if is_note else plain.text_of)(document), channel, has_heading
        )
        for channel, is_note in as_note.items()
    }


def posts(text: str) -> list[str]:
    """A thread's posts, each as it would be pasted."""
    from lime_desktop.text.markdown.parsing import parse

    return [plain.text_of(parse(post)) for post in threads.posts_in(text)]


def channel_of(draft: Draft) -> str:
    """The draft's chosen channel, else its kind's, or ""."""
    usual = bundled.table("channels")["kind"].get(draft.kind, {}).get("channel", "")
    channel = usual if draft.channel is None else draft.channel
    return channel if channel in channel_limits.channels() else ""


def _document(text: str) -> Document:
    from lime_desktop.text.markdown.parsing import parse

    document = parse(text)
    if not document.blocks:
        raise LimeError("nothing_to_take_out")
    return document
