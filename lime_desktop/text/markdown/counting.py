"""How many words a draft has: those that a reader sees. It is the one count that Lime shows."""

from lime_desktop.text.markdown.inline_marks import Inline, marks_in, pieces_of
from lime_desktop.text.markdown.source_lines import LineKind, SourceLines
from lime_desktop.text.measure import count_words

_UNSEEN = (LineKind.BLANK, LineKind.FENCE, LineKind.FRONT_MATTER)
_NO_WORDS = (Inline.PICTURE, Inline.FOOTNOTE, Inline.ADDRESS)


class WordCounter:
    """Counts one text after another, and reads again only what has changed."""

    def __init__(self) -> None:
        self._known: dict[str, int] = {}

    def by_line(self, source: SourceLines) -> list[int]:
        known = self._known
        fresh: dict[str, int] = {}

        def words(piece: str) -> int:
            fresh[piece] = known[piece] if piece in known else count_words(visible_words(piece))
            return fresh[piece]

        counts = []
        for number, line in enumerate(source.lines):
            shape = source.shape(number)
            pieces = () if shape.kind in _UNSEEN else pieces_of(line[shape.prefix :])
            counts.append(sum(map(words, pieces)))
        self._known = fresh
        return counts


def words_in(text: str) -> int:
    return sum(WordCounter().by_line(SourceLines(text.split("\n"))))


def visible_words(line: str) -> str:
    """The line without its inline marks, pictures and addresses."""
    cuts = (
        span
        for one in marks_in(line)
        for span in ([one.whole] if one.kind in _NO_WORDS else one.marks)
    )
    kept, done = [], 0
    for start, end in sorted(cuts):
        kept.append(line[done:start])
        done = max(done, end)
    return "".join([*kept, line[done:]])
