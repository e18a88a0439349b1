"""A document as HTML to paste. It has no script, image, class or style sheet."""

from collections.abc import Mapping
from dataclasses import dataclass
from html import escape

from lime_desktop import bundled
from lime_desktop.text.markdown.document import Block, Document, Nest, Runs, Shape, Style, spelt_out

_TAGS = {Style.CODE: "code", Style.STRUCK: "s", Style.ITALIC: "em", Style.BOLD: "strong"}


def rich(document: Document) -> str:
    """Unstyled HTML, which takes on the style of the document that it is pasted into."""
    return _Page(bundled.table("pasting")["rich"], has_links=True).body(document)


def for_wechat(document: Document) -> str:
    """WeChat keeps only inline styles, and lets no link lead outside."""
    page = _Page(bundled.table("pasting")["wechat"], has_links=False)
    return page.element("section", page.body(document))


def declared(html: str) -> str:
    """Declare UTF-8. Without that, some programs read a clipboard or a file as Latin-1."""
    return f'<meta charset="utf-8">{html}'


@dataclass(frozen=True)
class _Page:
    styles: Mapping[str, str]
    has_links: bool

    def body(self, document: Document) -> str:
        # No white space between tags: some editors make an empty item or paragraph of it.
        parts: list[str] = []
        within: tuple[Nest, ...] = ()
        for block in document.blocks:
            parts += self._move(within, block.within), self._block(block)
            within = block.within
        return "".join(parts) + self._move(within, ())

    def element(self, tag: str, inside: str, attributes: str = "") -> str:
        return f"{self._start(tag, attributes)}{inside}</{tag}>"

    def _start(self, tag: str, attributes: str = "") -> str:
        style = f' style="{self.styles[tag]}"' if tag in self.styles else ""
        return f"<{tag}{attributes}{style}>"

    def _move(self, old: tuple[Nest, ...], new: tuple[Nest, ...]) -> str:
        shared = sum(one == other for one, other in zip(old, new, strict=False))
        parts = [f"</{nest.tag}>" for nest in reversed(old[shared:])]
        for place, nest in enumerate(new[shared:], shared):
            start = f' start="{int(new[place + 1].marker[:-1])}"' if nest.tag == "ol" else ""
            parts.append(self._start(nest.tag, start))
        return "".join(parts)

    def _block(self, block: Block) -> str:
        if block.shape is Shape.RULE:
            return self._start("hr")
        if block.shape is Shape.CODE:
            return self.element("pre", self._inline(block.runs))
        if block.shape is Shape.TABLE:
            rows = (
                "".join(self.element("td" if place else "th", self._inline(cell)) for cell in row)
                for place, row in enumerate(block.rows)
            )
            return self.element("table", "".join(self.element("tr", row) for row in rows))
        if block.marker and not block.level:
            return self._inline(block.runs)
        return self.element(f"h{block.level}" if block.level else "p", self._inline(block.runs))

    def _inline(self, runs: Runs) -> str:
        parts = []
        for run in runs if self.has_links else spelt_out(runs):
            html = escape(run.text, quote=False).replace("\n", "<br>")
            for tag in (tag for style, tag in _TAGS.items() if style in run.style):
                html = self.element(tag, html)
            parts.append(
                self.element("a", html, f' href="{escape(run.link)}"') if run.link else html
            )
        return "".join(parts)
