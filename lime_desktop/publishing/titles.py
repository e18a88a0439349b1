"""Taking a piece's title off its body, for a place that has a field or a cover for it."""

from dataclasses import replace

from lime_desktop.publishing.channel_limits import title_label
from lime_desktop.publishing.paragraphs import block_of
from lime_desktop.text.markdown.document import Document, Shape, lines_of, prose_of
from lime_desktop.text.markdown.front_matter import title_in

_LONGEST = 100
_NOT_A_TITLES_END = tuple("。，；：、.,;:")


def title_apart(document: Document) -> tuple[str, Document]:
    """An opening heading, else the front matter's title, else a first line that reads as one."""
    blocks, named = document.blocks, title_in(document.front_matter)
    place = next((place for place, block in enumerate(blocks) if block.text.strip()), None)
    if place is None or (first := blocks[place]).within or first.shape is not Shape.TEXT:
        return named, document
    line, *rest = lines_of(first.runs)
    words = prose_of(line).strip()
    label = title_label(words)
    if first.level:
        is_alone = sum(0 < block.level <= first.level for block in blocks) == 1
        is_title = first.level == 1 or words == named or (is_alone and not named)
    else:
        is_short = len(words) <= _LONGEST and not words.endswith(_NOT_A_TITLES_END)
        is_title = bool(label) or words == named or (is_short and not named)
    # A picture, a link or a footnote's mark cannot go in a title's field, so it stays behind.
    left = tuple(run for run in line if run.picture or run.label or run.link)
    rest = [left, *rest] if left else rest
    others = (block_of(rest, replace(first, level=0, hard_breaks=frozenset())),) if rest else ()
    body = (*blocks[:place], *others, *blocks[place + 1 :])
    if not (is_title and words and body):
        return named, document
    return words.removeprefix(label).strip(), replace(document, blocks=body)
