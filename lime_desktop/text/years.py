"""Years and ages as people say them: 1975, '75, "in seventy-five", 七五年 and 一九七五年."""

import re
from collections.abc import Iterator

from lime_desktop.text.numbers import LONG_YEAR, SPELT, TENS, ends_a_phrase, value_of

_DIGIT = "[〇零一二三四五六七八九]"
_YEAR = re.compile(
    r"(?<![\d£$€¥#.,:])(?P<digits>(?:1[89]|20)\d\d)(?![\d元块个人名斤米]|[.,]\d)"
    rf"|(?P<long>{LONG_YEAR})"
    r"|(?<![\w'’])['’](?P<clipped>\d\d)\b(?!['’])"
    r"|(?:^(?:about |around )?|\b(?:in|since|until|(?:spring|summer|autumn|fall|winter) of"
    rf"|that was|that['’]d be) )(?P<spoken>(?!twenty)(?:{TENS})(?:[- ](?:{SPELT}))?)\b"
    rf"|(?<![\d〇零一二两三四五六七八九十百千第])(?P<chinese>{_DIGIT}{{2}}|\d\d)"
    r"(?=年(?![级代]))",
    re.IGNORECASE,
)
_AGE = re.compile(
    r"(?:\bI (?:was|turned|must have been)|\bI['’]d have been|\bat the age of|(?:^|[.!?] )at),?"
    rf"(?: (?:about|only|just),?)? (?P<english>\d\d?|(?:{SPELT})(?:-(?:{SPELT}))?)\b"
    r"(?P<old> years old)?"
    r"|(?:^|[我，。])(?:那年|那时|当时|才|刚)*(?P<chinese>\d\d?|[一二两三四五六七八九十]{1,3})岁",
    re.IGNORECASE,
)
_BEFORE_A_YEAR = "，。！？；是在到从"
_COUNTED = re.compile(r" (?!I\b)[a-z]+s\b(?<!was)")


def years_in(text: str, this_year: int) -> list[int]:
    """In the order said. A year without its century is the latest that is not in the future."""
    return [year for _, year in _years(text, this_year)]


def with_years_in_digits(text: str, this_year: int) -> str:
    for (start, end), year in reversed(list(_years(text, this_year))):
        text = f"{text[:start]}{year}{text[end:]}"
    return text


def ages_in(text: str) -> list[int]:
    """The speaker's own. Of 六七岁, which is six or seven, the first."""
    ages = []
    for match in _AGE.finditer(text):
        if said := match["chinese"]:
            ages.append(int(value_of(said if said.isdigit() or "十" in said else said[0])))
        elif match["old"] or ends_a_phrase(text, match.end()):
            ages.append(int(value_of(match["english"])))
    return [age for age in ages if age < 120]


def _years(text: str, this_year: int) -> Iterator[tuple[tuple[int, int], int]]:
    for match in _YEAR.finditer(text):
        form = str(match.lastgroup)
        if _is_a_year(match, form):
            year = int(value_of(match[form]))
            start = match.start(form) - (form == "clipped")
            yield (start, match.end()), year if year > 99 else this_year - (this_year - year) % 100


def _is_a_year(match: re.Match[str], form: str) -> bool:
    text, said = match.string, match[form]
    if form == "digits":
        return not _COUNTED.match(text, match.end()) or ends_a_phrase(text, match.end())
    if form == "spoken":
        return ends_a_phrase(text, match.end())
    if form != "chinese":
        return True
    # 干了30年 and 七八年前 are lengths of time. 七五年 can only be a year.
    tens, ones = divmod(int(value_of(said)), 10)
    if not (said.isdigit() and tens) and (ones != tens + 1 or not tens) and said != "三五":
        return True
    is_placed = text[max(match.start() - 1, 0) : match.start()] in _BEFORE_A_YEAR
    is_a_span = text.startswith(("了", "前", "后", "来", "多", "没", "里", "内"), match.end() + 1)
    return is_placed and not is_a_span and tens >= 4 and ones > 0
