"""HTML as a tree, which is both written out for pasting and drawn by the preview."""

from base64 import b64encode
from collections.abc import Mapping
from dataclasses import dataclass, field
from html import escape

_INLINE = ("a", "br", "code", "em", "s", "span", "strong", "sup")
_EMPTY = ("br", "hr", "img")
_INHERITED = ("color", "font-family", "font-size", "letter-spacing", "line-height", "text-align")


@dataclass
class Element:
    tag: str
    children: list["Element | str"] = field(default_factory=list)
    """A string is text, and never markup."""
    style: dict[str, str] = field(default_factory=dict)
    attributes: dict[str, str] = field(default_factory=dict)
    picture: bytes = b""

    @property
    def holds_words(self) -> bool:
        """Whether it holds lines of text, and not other blocks."""
        return bool(self.children) and all(
            isinstance(child, str) or child.tag in _INLINE for child in self.children
        )

    def hand_down(self, inherited: Mapping[str, str]) -> "Element":
        """Write the type's style on each block, for an editor that drops the blocks around it."""
        own = {name: value for name, value in self.style.items() if name in _INHERITED}
        if self.holds_words or self.tag == "li":
            self.style = {**inherited, **self.style}
        for child in () if self.holds_words else self.children:
            if isinstance(child, Element):
                child.hand_down({**inherited, **own})
        return self

    def html(self) -> str:
        """With no white space between tags: some editors make an empty item or paragraph of it."""
        attributes = dict(self.attributes)
        if self.picture:
            sort = {b"\x89PNG": "png", b"GIF8": "gif"}.get(self.picture[:4], "jpeg")
            attributes["src"] = f"data:image/{sort};base64,{b64encode(self.picture).decode()}"
        if self.style:
            attributes["style"] = ";".join(map(":".join, self.style.items()))
        start = self.tag + "".join(f' {name}="{escape(text)}"' for name, text in attributes.items())
        return f"<{start}>" if self.tag in _EMPTY else f"<{start}>{self.inner_html()}</{self.tag}>"

    def inner_html(self) -> str:
        return "".join(
            escape(child, quote=False) if isinstance(child, str) else child.html()
            for child in self.children
        )


def declarations(css: str) -> dict[str, str]:
    """Of two for one property, the later wins."""
    pairs = (one.partition(":") for one in css.split(";"))
    return {name.strip(): value.strip() for name, _, value in pairs if value}
