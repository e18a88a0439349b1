"""A draft as a channel will show it, made from what is copied or saved for that channel."""

import re
from dataclasses import dataclass, field, replace
from enum import StrEnum, auto

from lime_desktop import bundled
from lime_desktop.app.drafts import copy_and_export
from lime_desktop.app.drafts.copy_and_export import MOST_CARDS, Output, Piece
from lime_desktop.drafts.store import Draft
from lime_desktop.publishing import channel_limits, pictures, threads, web, wechat
from lime_desktop.publishing.channel_limits import THREAD, ChannelLength
from lime_desktop.publishing.elements import Element, declarations
from lime_desktop.publishing.omissions import Omission
from lime_desktop.publishing.paragraphs import paragraphed

PHONE, SHEET = 375, 640
"""The widths of the two kinds of page, in pixels."""
_TOPIC_OR_LINK = re.compile(r"((?<!\S)[#@]\w+|https?://[!-(*-~]+)")
_CARDS_ACROSS = 2


class View(StrEnum):
    ARTICLE = auto()
    POST = auto()
    THREAD = auto()
    WECHAT = auto()
    NOTE = auto()
    CARDS = auto()

    @classmethod
    def of(cls, draft: Draft) -> "View":
        channel = copy_and_export.channel_of(draft)
        output = copy_and_export.usual_output(draft.kind, channel)
        return cls.THREAD if channel == THREAD else next(v for v in cls if v.output is output)

    @property
    def output(self) -> Output:
        others = {"article": "rich", "post": "plain", "thread": "plain", "note": "xiaohongshu"}
        return Output(others.get(self, self))

    @property
    def channel(self) -> str:
        """The one that it is for, if there is only one."""
        return {"wechat": "wechat", "note": "xiaohongshu", "thread": THREAD}.get(self, "")

    @property
    def width(self) -> int:
        return SHEET if self in (View.ARTICLE, View.CARDS) else PHONE


@dataclass(frozen=True)
class Preview:
    page: Element | None
    """A thread has none."""
    omissions: list[Omission]
    title: str = ""
    body: str = ""
    """Its words, without the title."""
    posts: list[tuple[str, ChannelLength]] = field(default_factory=list)
    lengths: list[ChannelLength] = field(default_factory=list)


def preview(piece: Piece, view: View) -> Preview:
    copy_and_export.refuse_if_empty(piece, view.output)
    omitted = piece.omissions(view.output)
    # Twice the page's width is sharp on any screen.
    light = {name: pictures.narrowed(one, 2 * view.width) for name, one in piece.pictures.items()}
    document = replace(piece.document, pictures=light)
    title, body = copy_and_export.parts_for(document, view.output)
    if view is View.THREAD:
        posts = threads.posts_of(document)
        lengths = channel_limits.measure_posts(posts)
        return Preview(None, omitted, posts=list(zip(posts, lengths, strict=True)))
    if view is View.CARDS:
        return _cards(piece, body)
    if view is View.ARTICLE:
        page = web.styled(paragraphed(document), bundled.table("pasting")["article"], SHEET - 80)
        return Preview(_framed("sheet", page), omitted, title or "", body)
    if view is View.WECHAT:
        parts = [wechat.page(wechat.article(document)[1], piece.look)]
    else:
        parts = [_part("p", "post", *_with_topics(line or " ")) for line in body.split("\n")]
    heading = (
        [_part("h1", "title" if view is View.WECHAT else "note_title", title)] if title else []
    )
    lengths = (
        copy_and_export.measure(piece.text, [view.channel])[view.channel] if view.channel else []
    )
    return Preview(_framed("phone", *heading, *parts), omitted, title or "", body, lengths=lengths)


def _cards(piece: Piece, words: str) -> Preview:
    cards, omitted = copy_and_export.cards_of(piece)
    cells = [
        _part("td", "card", Element("img", picture=cards.png(place, shrink=2)))
        for place in range(min(len(cards), MOST_CARDS))
    ]
    starts = range(0, len(cells), _CARDS_ACROSS)
    rows = (Element("tr", [*cells[start : start + _CARDS_ACROSS]]) for start in starts)
    return Preview(_framed("cards", Element("table", [*rows])), omitted, body=words)


def _with_topics(line: str) -> list[Element | str]:
    pieces = enumerate(_TOPIC_OR_LINK.split(line))
    return [_part("span", "topic", piece) if place % 2 else piece for place, piece in pieces]


def _framed(frame: str, *parts: Element) -> Element:
    return _part("section", frame, *parts).hand_down({})


def _part(tag: str, name: str, *children: Element | str) -> Element:
    return Element(tag, list(children), declarations(bundled.table("pasting")["frame"][name]))
