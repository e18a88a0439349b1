"""The parts of a text that checks treat differently: code, links, quotations and its body."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from functools import cached_property

from lime_desktop.taste import words
from lime_desktop.text.markdown import counting
from lime_desktop.text.measure import Language, count_words, language_of
from lime_desktop.text.passages import Span, sentence_spans

HEADING = re.compile(r"^[ \t]*#{1,6}[ \t]+\S.*", re.MULTILINE)
LIST_MARK = re.compile(r"^[ \t]*(?:[-*+•·][ \t]+|\d{1,2}(?:[.)][ \t]+|[、．]|\.(?=[^\x00-\x7f])))")
LIST_ITEM = re.compile(rf"{LIST_MARK.pattern}\S.*", re.MULTILINE)
LINK = re.compile(r"""(?:https?://|www\.)[^\s<>"”）。，、！？；)]*[^\s<>"”）。，、！？；).,!?;:]""")
HASHTAG = re.compile(r"(?<![\w&#/])#[^\W\d_]\w*#?|(?<=[^\x00-\x7f])#[^\W\d_]\w*#?")

_CODE = re.compile(
    r"^[ \t]*(```|~~~).*?(?:^[ \t]*\1|\Z)|`[^`\n]+`|&#?\w{2,8};|!(?=\[)|\]\([^)\s]*\)"
    r"|(?<![\w.+-])[\w.+-]{1,64}@[\w-]+(?:\.[\w-]+)+"
    # Domains, paths and file names; names_like_this; indented lines; comments; colours.
    r"|(?<![\w./-])[\w/-]{1,200}(?:\.[a-z]{2,4})+\b(?:/[\w./-]*\w)?|\b[A-Za-z0-9]{1,64}_\w+"
    r"|^ {4,40}(?![-*+\d])[!-~][^\n]*|^#!\S+|<!--[^\n]{0,400}?-->|#(?=[a-f]*\d)[\da-f]{6}\b",
    re.DOTALL | re.MULTILINE | re.ASCII,
)
_QUOTATION = re.compile(
    r"""“[^“”]{1,2000}”|“[^”\n]*”?|"[^"\n]*"|(?<!\S)"(?=\S)[^"]{1,2000}(?<=\S)"|"""
    r"""「[^」\n]*」|『[^』\n]*』|《[^》\n]*》|^[ \t]*>.*"""
    r"""|(?<![\w’'])[‘'](?=\w)(?:[^‘’'\n]|(?<=\w)[’'](?=\w)){1,400}[’'](?!\w)""",
    re.MULTILINE,
)
_FIRST_LINE = re.compile(r"(?i)\s*(#{1,6} +|(?:subject|title|主题|标题) ?[:：] *)?(\S(?:.*\S)?)")
_LONGEST_SALUTATION = 7


class Spans:
    def __init__(self, spans: Iterable[Span]) -> None:
        self._starts: list[int] = []
        self._ends: list[int] = []
        for start, end in sorted(spans):
            if self._ends and start <= self._ends[-1]:
                self._ends[-1] = max(end, self._ends[-1])
            else:
                self._starts.append(start)
                self._ends.append(end)

    def __iter__(self) -> Iterator[Span]:
        return zip(self._starts, self._ends, strict=True)

    def touches(self, span: Span) -> bool:
        first = bisect_right(self._ends, span[0])
        return first < len(self._starts) and self._starts[first] < span[1]

    def holds(self, span: Span) -> bool:
        last = bisect_right(self._starts, span[0]) - 1
        return last >= 0 and span[1] <= self._ends[last]


class Layout:
    def __init__(self, text: str) -> None:
        self.text = text

    def __getitem__(self, span: Span) -> str:
        return self.text[span[0] : span[1]]

    @cached_property
    def language(self) -> Language:
        return language_of(self.text)

    @cached_property
    def words(self) -> int:
        return counting.words_in(self.text)

    def words_in(self, span: Span) -> int:
        return counting.words_in(self[span])

    @cached_property
    def code(self) -> Spans:
        """The spans of code, links and addresses. No rule applies inside them."""
        return Spans(m.span() for pattern in (_CODE, LINK) for m in pattern.finditer(self.text))

    @cached_property
    def quotations(self) -> Spans:
        return Spans(match.span() for match in _QUOTATION.finditer(self.text))

    @cached_property
    def headings(self) -> Spans:
        return Spans(match.span() for match in HEADING.finditer(self.text))

    @cached_property
    def title(self) -> Span | None:
        """The first line's words, if it is a heading, has a label, or stands like a title."""
        if not (line := _FIRST_LINE.match(self.text)):
            return None
        is_open = line[2][-1] not in ".。,，:：" and self.text[line.end() :].strip()
        stands_alone = (
            is_open and count_words(line[2]) <= 40 and not self._is_salutation(line.span(2))
        )
        return line.span(2) if line[1] or stands_alone else None

    @cached_property
    def titles(self) -> list[Span]:
        """The words of the title, and of every heading."""
        marks = (re.compile(r"[#\s]*").match(self.text, start) for start, _ in self.headings)
        found = [
            (mark.end(), end) for mark, (_, end) in zip(marks, self.headings, strict=True) if mark
        ]
        return (
            found if self.title is None or self.headings.holds(self.title) else [self.title, *found]
        )

    @cached_property
    def sentences(self) -> list[Span]:
        """The sentences of prose, without headings, code, or runs of hashtags or emoji."""
        return [
            span
            for span in self._whole_sentences()
            if not (self.headings.touches(span) or self.code.holds(span))
            and count_words(HASHTAG.sub("", self[span]))
            and not self[span].rstrip(".、").isdigit()
        ]

    @cached_property
    def paragraphs(self) -> list[list[Span]]:
        found: list[list[Span]] = []
        for span in self.sentences:
            if not found or "\n" in self.text[found[-1][-1][1] : span[0]]:
                found.append([])
            found[-1].append(span)
        return found

    @cached_property
    def body(self) -> list[Span]:
        """The sentences between any greeting and any sign-off."""
        sentences = list(self.sentences)
        while len(sentences) > 1 and self._is_salutation(sentences[0]):
            del sentences[0]
        if len(sentences) > 2 and self._is_signature(sentences[-1]):
            del sentences[-1]
        while len(sentences) > 1 and self._is_salutation(sentences[-1]):
            del sentences[-1]
        return sentences

    def sentence_at(self, place: int) -> Span:
        index = bisect_right(self.sentences, (place, len(self.text))) - 1
        is_inside = index >= 0 and place <= self.sentences[index][1] + 2
        start, end = self.text.rfind("\n", 0, place) + 1, self.text.find("\n", place)
        return self.sentences[index] if is_inside else (start, len(self.text) if end < 0 else end)

    def starts_sentence(self, place: int) -> bool:
        """Whether a sentence starts here, which would explain a capital letter."""
        before = self.text[max(place - 12, 0) : place].rstrip(" \t*_")
        return not re.search(r"[\w,;%)’]$|\w[-/]$|\b(?:Mrs?|Ms|Dr|St)\.$", before)

    def _whole_sentences(self) -> list[Span]:
        """ "5 p.m." ends no sentence, and nor does a question that is quoted inside one."""
        found: list[Span] = []
        for start, end in sentence_spans(self.text):
            before = self.text[found[-1][0] : start] if found else "\n"
            if "\n" not in before[len(before.rstrip()) :] and self._goes_on(
                before.rstrip(), (start, end)
            ):
                start = found.pop()[0]
            found.append((start, end))
        return found

    def _goes_on(self, before: str, span: Span) -> bool:
        first = re.split(r"\W", self[span])[0]
        if re.search(r"\b(?:[ap]\.m|etc|vs|approx)\.\Z", before):
            return not first.istitle() or first.lower() in words.listed("facts") - {"he", "she"}
        is_after_a_quotation = re.search(r"[?!？！][”\"’'」]\Z", before)
        is_attribution = first.islower() or (not first.isascii() and count_words(self[span]) <= 10)
        return bool(is_after_a_quotation and is_attribution)

    def _is_salutation(self, span: Span) -> bool:
        is_short = count_words(self[span]) <= _LONGEST_SALUTATION
        return is_short and bool(words.cues("salutations").match(self[span]))

    def _is_signature(self, span: Span) -> bool:
        is_alone = self.text[span[0] - 1 : span[0]] == "\n"
        return is_alone and count_words(self[span]) <= 3 and self[span][-1].isalnum()
