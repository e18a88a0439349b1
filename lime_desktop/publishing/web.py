"""A document as HTML to paste. It has no script, class or style sheet, and loads nothing."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby

from lime_desktop import bundled
from lime_desktop.publishing import columns, pictures
from lime_desktop.publishing.elements import Element, declarations
from lime_desktop.text.markdown.document import Block, Document, Nest, Run, Runs, Shape, Style
from lime_desktop.text.measure import language_of

_TAGS = {Style.CODE: "code", Style.STRUCK: "s", Style.ITALIC: "em", Style.BOLD: "strong"}
TABLE_SIZES = (14, 13, 12)
_BULLETS = ("disc", "circle", "square")


def rich(document: Document) -> str:
    """Unstyled HTML, which takes on the style of the document that it is pasted into."""
    return _Page(document, bundled.table("pasting")["rich"]).root().inner_html()


def styled(document: Document, styles: Mapping[str, str], width: int) -> Element:
    """With inline styles, for a column of `width` pixels, and lists as WeChat's editor has them."""
    return _Page(document, styles, width).root().hand_down({})


def declared(html: str) -> str:
    """Declare UTF-8. Without that, some programs read a clipboard or a file as Latin-1."""
    return f'<meta charset="utf-8">{html}'


@dataclass(frozen=True)
class _Page:
    document: Document
    styles: Mapping[str, str]
    """CSS by the name of a part, which is mostly its tag."""
    width: int = 0

    def root(self) -> Element:
        parts = list(self._nested(self.document.blocks, 0, "p"))
        if notes := list(self._nested(self.document.end_notes, 0, "note")):
            rule = [] if self.width else [Element("hr")]
            parts.append(self._make("section", [*rule, *notes], "notes"))
        return self._make("section", parts, "page")

    def _make(self, tag: str, children: Iterable[Element | str] = (), part: str = "") -> Element:
        return Element(tag, list(children), declarations(self.styles.get(part or tag, "")))

    def _nested(self, blocks: Iterable[Block], depth: int, part: str) -> Iterator[Element]:
        for nests, group in groupby(blocks, lambda block: block.within[depth : depth + 1]):
            inside = list(group)
            if not nests:
                yield from (element for block in inside for element in self._block(block, part))
            elif nests[0].tag == "blockquote":
                yield self._make("blockquote", self._nested(inside, depth + 1, "quoted"))
            else:
                yield self._list(nests[0], inside, depth + 1)

    def _list(self, nest: Nest, blocks: Sequence[Block], depth: int) -> Element:
        level = sum(outer.tag == "li" for outer in blocks[0].within[:depth])
        listing, expected = self._make(nest.tag, part="sublist" if level else "list"), 0
        if self.width:
            sign = "decimal" if nest.tag == "ol" else _BULLETS[level % len(_BULLETS)]
            listing.style["list-style-type"] = sign
        for item, group in groupby(blocks, lambda block: block.within[depth]):
            element, *beside = self._item(list(group), depth + 1)
            if nest.tag == "ol":
                number = int(item.marker[:-1])
                if not listing.children:
                    listing.attributes["start"] = str(number)
                elif number != expected:
                    element.attributes["value"] = str(number)
                expected = number + 1
            listing.children += element, *beside
        return listing

    def _item(self, blocks: Sequence[Block], depth: int) -> list[Element]:
        """The item, and what stands beside it: WeChat's editor flattens a list inside an item."""
        parts = list(self._nested(blocks, depth, "item"))
        item = self._make("li")
        if blocks[0].box and blocks[0].box == blocks[0].sign:
            item.style |= declarations(self.styles["task"])
        if not self.width:
            item.children = [*parts[0].children, *parts[1:]] if parts[0].tag == "p" else [*parts]
            return [item]
        end = next((n for n, part in enumerate(parts) if part.tag in ("ul", "ol")), len(parts))
        item.children = [*parts[:end]]
        return [item, *parts[end:]]

    def _block(self, block: Block, part: str) -> Iterator[Element]:
        if block.shape is Shape.RULE:
            yield self._make("hr")
        elif block.shape is Shape.CODE:
            yield self._make("pre", self._inline(block.runs))
        elif block.shape is Shape.TABLE:
            yield self._table(block)
        elif block.level:
            yield from self._text(block.runs, f"h{block.level}", f"h{block.level}")
        else:
            # An indent suits Chinese prose that the writer has not indented already.
            is_set = (
                "\n" in block.text or block.text[:1].isspace() or language_of(block.text) == "en"
            )
            # WeChat's editor breaks an item's line after bold words unless a section holds them.
            tag = "section" if part == "item" and self.width else "p"
            box = (Run(f"{block.box} "),) if block.box else ()
            for element in self._text((*box, *block.runs), tag, part):
                if is_set:
                    element.style.pop("text-indent", None)
                yield element

    def _text(self, runs: Runs, tag: str, part: str) -> Iterator[Element]:
        for piece in pictures.apart(runs):
            if isinstance(piece, Run):
                yield self._figure(piece)
            else:
                yield self._make(tag, self._inline(piece), part)

    def _figure(self, run: Run) -> Element:
        image = self._make("img")
        image.picture, image.attributes["alt"] = self.document.pictures[run.picture], run.text
        words = self._inline((Run(run.text or run.link, link=run.link),))
        caption = [self._make("figcaption", words)] if words else []
        return self._make("figure", [image, *caption])

    def _table(self, block: Block) -> Element:
        rows = [
            [
                self._cell("td" if place else "th", *one)
                for one in zip(row, block.aligns, strict=True)
            ]
            for place, row in enumerate(block.rows)
        ]
        table = self._make("table", (Element("tr", [*row]) for row in rows))
        if not self.width:
            return table
        size = columns.size_for(block, self.width, TABLE_SIZES)
        table.style["font-size"] = f"{size}px"
        widths = columns.widths(block, self.width / size)
        table.style["min-width"] = f"{sum(columns.least_widths(block)) * size:.0f}px"
        for cell, width in zip(rows[0], widths, strict=True):
            cell.style["width"] = f"{100 * width / sum(widths):.1f}%"
        return self._make("section", [table], "scroller")

    def _cell(self, tag: str, runs: Runs, align: str) -> Element:
        has_picture = any(run.picture for run in runs)
        cell = self._make(tag, self._text(runs, "p", "item") if has_picture else self._inline(runs))
        cell.style["text-align"] = align
        return cell

    def _inline(self, runs: Runs) -> list[Element | str]:
        result: list[Element | str] = []
        for run in runs:
            lines = (one for line in run.text.split("\n") for one in (Element("br"), line))
            parts: list[Element | str] = [one for one in lines if one][1:]
            for tag in (tag for style, tag in _TAGS.items() if style in run.style):
                parts = [self._make(tag, parts)]
            if run.note:
                parts = [self._make("sup", parts)]
            if run.link:
                parts = [link := self._make("a", parts)]
                link.attributes["href"] = run.link
            result += parts
        return result
