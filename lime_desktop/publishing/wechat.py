"""A document as a WeChat article: a title for its own field, and a body with end notes."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby

from lime_desktop.publishing import pictures, web
from lime_desktop.publishing.elements import Element
from lime_desktop.publishing.looks import Look
from lime_desktop.publishing.paragraphs import paragraphed
from lime_desktop.publishing.titles import title_apart
from lime_desktop.text.markdown.document import Block, Document, Run, Runs, spelt_out, words_of

COLUMN = 335
"""The width of the text on an ordinary phone, in CSS pixels."""
_WIDEST_PICTURE = 1440
_INSIDE = re.compile(r"https?://mp\.weixin\.qq\.com(?:[/?#]|$)", re.IGNORECASE)


def article(document: Document) -> tuple[str, Document]:
    """The title, which may be "", and the body."""
    title, body = title_apart(document)
    notes = body.with_runs(spelt_out).notes
    numbers: dict[int | str, int] = {}
    names: dict[str, str] = {}

    def mark(source: int | str) -> Run:
        number = numbers.setdefault(source, len(numbers) + 1)
        return Run(f"[{number}]", label=str(number), note=number)

    def noted(runs: Runs) -> Iterator[Run]:
        for link, group in groupby(runs, lambda run: run.link if leads_outside(run.link) else ""):
            words = [replace(run, link="") if link else run for run in group]
            yield from (mark(run.note) if run.note else run for run in words)
            if link and link.removeprefix("mailto:") not in words_of(words):
                names.setdefault(link, words_of(words))
                yield mark(link)

    blocks = tuple(block.with_runs(lambda runs: tuple(noted(runs))) for block in body.blocks)
    ends = (
        notes[source - 1]
        if isinstance(source, int)
        else (Block(f"{names[source]} {source.removeprefix('mailto:')}".lstrip()),)
        for source in numbers
    )
    return title, replace(body, blocks=blocks, notes=tuple(ends))


def page(body: Document, look: Look) -> Element:
    lighter = {name: pictures.narrowed(one, _WIDEST_PICTURE) for name, one in body.pictures.items()}
    return web.styled(paragraphed(replace(body, pictures=lighter)), look.styles(), COLUMN)


def leads_outside(link: str) -> bool:
    """WeChat removes any link but one to another article."""
    return bool(link) and not _INSIDE.match(link)
