"""Copying a draft, saving it as a file, and measuring it against a channel's limits."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import cached_property
from importlib import import_module
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING

from lime_desktop import bundled
from lime_desktop.app.drafts.pictures import shown_in
from lime_desktop.app.lime import Lime
from lime_desktop.app.vault import spaces
from lime_desktop.core.errors import LimeError, file_errors
from lime_desktop.core.vocabulary import Kind
from lime_desktop.drafts.store import Draft
from lime_desktop.publishing import channel_limits, pictures, plain, threads, web, wechat
from lime_desktop.publishing.channel_limits import THREAD, ChannelLength
from lime_desktop.publishing.files import file_name
from lime_desktop.publishing.looks import Look
from lime_desktop.publishing.omissions import Omission, omissions
from lime_desktop.publishing.paragraphs import paragraphed
from lime_desktop.text.markdown.document import Document
from lime_desktop.vault.atomic_files import write_whole

if TYPE_CHECKING:
    from lime_desktop.publishing.cards import Cards

MOST_CARDS = 18


class Output(StrEnum):
    RICH = "rich"
    MARKDOWN = "markdown"
    PLAIN = "plain"
    WECHAT = "wechat"
    XIAOHONGSHU = "xiaohongshu"
    WORD = "docx"
    PDF = "pdf"
    CARDS = "cards"

    @classmethod
    def named(cls, name: str) -> "Output":
        """Look up an output by its name or its file extension."""
        for output in cls:
            if name.lower() in (output, output.ending[1:]):
                return output
        raise LimeError("unknown_output", name=name, names=", ".join(cls))

    @property
    def ending(self) -> str:
        endings = {"rich": "html", "wechat": "html", "markdown": "md", "cards": "png"}
        return f".{endings.get(self, 'txt' if self.is_text else self)}"

    @property
    def is_text(self) -> bool:
        return self not in (Output.WORD, Output.PDF, Output.CARDS)


@dataclass(frozen=True)
class Piece:
    """A draft's text, with what it needs from the vault."""

    text: str
    pictures: Mapping[str, bytes] = field(default_factory=dict)
    look: Look = field(default_factory=Look.stored)

    @cached_property
    def typed(self) -> Document:
        from lime_desktop.text.markdown.parsing import parse

        return replace(parse(self.text), pictures=self.pictures)

    @cached_property
    def document(self) -> Document:
        """With words in place of each picture that cannot be shown."""
        return self.typed.with_runs(lambda runs: pictures.as_words(runs, self.pictures))

    def omissions(self, output: Output) -> list[Omission]:
        return omissions(self.typed, output)


@dataclass(frozen=True)
class Clipping:
    text: str
    html: str = ""
    title: str = ""
    """A WeChat article's, which is pasted into a field of its own and is not in the text."""
    omissions: list[Omission] = field(default_factory=list)


@dataclass(frozen=True)
class Saved:
    files: list[Path]
    omissions: list[Omission]
    missing: str = ""
    """The characters that a PDF could not show."""


def piece_of(lime: Lime, space_id: str, text: str) -> Piece:
    space = spaces.named(lime, space_id)
    return Piece(text, shown_in(lime, space_id, text), Look.stored(space.theme, space.accent))


def clipping(piece: Piece, output: Output) -> Clipping:
    refuse_if_empty(piece, output)
    document, omitted = piece.document, piece.omissions(output)
    if output is Output.WECHAT:
        title, body = wechat.article(document)
        html = web.declared(wechat.page(body, piece.look).html())
        return Clipping(plain.text_of(body), html, title, omitted)
    if output is Output.MARKDOWN:
        return Clipping(piece.text, omissions=omitted)
    if output is Output.XIAOHONGSHU:
        return Clipping(plain.note_of(document), omissions=omitted)
    html = web.declared(web.rich(paragraphed(document))) if output is Output.RICH else ""
    return Clipping(plain.text_of(document), html, omissions=omitted)


def save(piece: Piece, path: Path, output: Output) -> Saved:
    """For cards, `path` is a folder."""
    refuse_if_empty(piece, output)
    if output is Output.CARDS:
        return _save_cards(piece, path)
    with file_errors(path):
        if path.is_dir():
            raise LimeError("target_is_a_folder", path=path)
    endings = {path.suffix.lower(), output.ending}
    if len(endings) > 1 and endings <= {o.ending for o in Output} and endings & {".docx", ".pdf"}:
        raise LimeError("wrong_ending", path=path, ending=output.ending)
    if output is Output.MARKDOWN:
        return _save_markdown(piece, path)
    if output.is_text:
        made = clipping(piece, output)
        write_whole(path, f"{made.html or made.text}\n")
        return Saved([path], made.omissions)
    # Each is slow to import.
    writer = import_module(f"lime_desktop.publishing.{output.name.lower()}")
    write_whole(path, writer.rendered(paragraphed(piece.document)))
    if output is Output.WORD:
        return Saved([path], piece.omissions(output))
    borrowed = [Omission("chinese_font")] * writer.borrows_a_font(piece.document)
    return Saved([path], piece.omissions(output) + borrowed, writer.missing(piece.document))


def cards_of(piece: Piece) -> tuple["Cards", list[Omission]]:
    from lime_desktop.publishing.cards import Cards

    cards, omitted = Cards(piece.document, piece.look), piece.omissions(Output.CARDS)
    omitted += [Omission("characters", (cards.missing,))] * bool(cards.missing)
    omitted += [Omission("many_cards", (str(len(cards)),))] * (len(cards) > MOST_CARDS)
    return cards, omitted


def refuse_if_empty(piece: Piece, output: Output) -> None:
    if not (piece.text.strip() if output is Output.MARKDOWN else piece.typed.blocks):
        raise LimeError("nothing_to_take_out")


def usual_output(kind: Kind | None, channel: str) -> Output:
    table = bundled.table("channels")
    return Output((table["channel"].get(channel) or table["kind"][kind or Kind.ARTICLE])["copy"])


def measure(text: str, channels: list[str]) -> dict[str, list[ChannelLength]]:
    document = Piece(text).document
    return {
        channel: channel_limits.measure_posts(threads.posts_of(document))
        if channel == THREAD
        else channel_limits.measure(channel, *parts_for(document, usual_output(None, channel)))
        for channel in channels
    }


def parts_for(document: Document, output: Output) -> tuple[str | None, str]:
    """The title or subject, if the place has a field for one, and the text of the body."""
    if output is Output.WECHAT:
        title, body = wechat.article(document)
        return title, plain.text_of(body)
    if output is Output.XIAOHONGSHU:
        return channel_limits.first_line_apart(plain.note_of(document))
    text = plain.text_of(document)
    has_subject = any(b.level for b in document.blocks[:1]) or channel_limits.title_label(text)
    return (
        channel_limits.first_line_apart(text)
        if output is Output.RICH and has_subject
        else (None, text)
    )


def posts(text: str) -> list[str]:
    """A thread's posts, each as it would be pasted."""
    return threads.posts_of(Piece(text).document)


def channel_of(draft: Draft) -> str:
    """The draft's chosen channel, else its kind's, or ""."""
    usual = bundled.table("channels")["kind"].get(draft.kind, {}).get("channel", "")
    channel = usual if draft.channel is None else draft.channel
    return channel if channel in channel_limits.channels() else ""


def _save_markdown(piece: Piece, path: Path) -> Saved:
    write_whole(path, piece.text)
    beside = {path.parent / name: content for name, content in piece.pictures.items()}
    for file, content in beside.items():
        # A picture is named for its bytes, so one that differs is the writer's own retouching.
        with file_errors(file):
            if not file.exists():
                write_whole(file, content)
    return Saved([path, *beside], omissions(piece.typed, "markdown_file"))


def _save_cards(piece: Piece, folder: Path) -> Saved:
    """Under names that the folder does not have yet."""
    with file_errors(folder):
        if not folder.is_dir() and (folder.exists() or folder.suffix.lower() == ".png"):
            raise LimeError("target_is_a_file", path=folder)
        taken = {file.name.casefold() for file in folder.glob("*")}
    cards, omitted = cards_of(piece)
    title = file_name(piece.typed.title)[:40].rstrip() or "card"
    stems = (title if number == 1 else f"{title} ({number})" for number in count(1))
    sets = ([f"{stem} {place + 1:02}.png" for place in range(len(cards))] for stem in stems)
    names = next(names for names in sets if taken.isdisjoint(map(str.casefold, names)))
    for place, name in enumerate(names):
        write_whole(folder / name, cards.png(place))
    return Saved([folder / name for name in names], omitted)
