"""What the formatting keys do. In each text, ‸ is the caret, and « » the selection."""

import re
from functools import partial

import pytest

from lime_desktop.text.markdown import formatting, list_keys
from lime_desktop.text.markdown.formatting import Lead
from lime_desktop.text.markdown.inline_marks import Inline
from lime_desktop.text.replacements import applied

BOLD = partial(formatting.emphasise, kind=Inline.BOLD)
ITALIC = partial(formatting.emphasise, kind=Inline.ITALIC)
TAB = partial(list_keys.nest, deeper=True)
BACK_TAB = partial(list_keys.nest, deeper=False)


def enter(text, selection):
    return list_keys.enter(text, selection[0])


def close(text, selection):
    return formatting.close_emphasis(text, selection[0])


def backspace(text, selection):
    return list_keys.backspace(text, selection[0])


def lead(new):
    return partial(formatting.lead_with, lead=new)


def pressed(key, shown):
    shown = shown.replace("‸", "«»")
    text = re.sub("[«»]", "", shown)
    if (edit := key(text, (shown.index("«"), shown.index("»") - 1))) is None:
        return None
    text, (start, end) = applied(text, edit.changes), edit.selection
    return f"{text[:start]}«{text[start:end]}»{text[end:]}".replace("«»", "‸")


@pytest.mark.parametrize(
    ("key", "before", "after"),
    [
        (BOLD, "a «rye »loaf", "a **«rye»** loaf"),
        (BOLD, "a **«rye»** loaf", "a «rye» loaf"),
        (BOLD, "a «**rye**» loaf", "a «rye» loaf"),
        (BOLD, "**a «rye» loaf**", "**a** «rye» **loaf**"),
        (BOLD, "«a **rye** loaf»", "**«a rye loaf»**"),
        (BOLD, "«- a\n\n## b»", "- **«a**\n\n## **b»**"),
        (BOLD, "很«好吃»的", "很**«好吃»**的"),
        (BOLD, "a r‸ye", "a **r‸ye**"),
        (BOLD, "a **r‸ye**", "a r‸ye"),
        (BOLD, "a ‸", "a **‸**"),
        (BOLD, "a **‸**", "a ‸"),
        (BOLD, "a **rye ‸**", "a **rye** ‸"),
        (BOLD, "a« »b", "a« »b"),
        (ITALIC, "**«rye»**", "***«rye»***"),
        (ITALIC, "***«rye»***", "**«rye»**"),
        (ITALIC, "**rye ‸**", "**rye *‸***"),
        (formatting.link, "a «mill»", "a [mill](«https://»)"),
        (formatting.link, "a [«mill»](https://m.il)", "a mill‸"),
        (
            partial(formatting.link, address="https://m.il/(a)"),
            "«mill »x",
            "[mill](https://m.il/%28a%29)‸ x",
        ),
        (formatting.footnote, "a‸", "a[^1]\n\n[^1]: ‸"),
        (formatting.footnote, "a‸ b[^1]\n\n[^1]: c", "a[^2] b[^1]\n\n[^1]: c\n[^2]: ‸"),
        (lead(Lead.HEADING_2), "# a‸b", "## a‸b"),
        (lead(Lead.HEADING_2), "## a‸b", "a‸b"),
        (lead(Lead.NUMBER), "«a\n\n- b»", "1. «a\n\n2. b»"),
        (lead(Lead.TASK), "‸", "- [ ] ‸"),
        (formatting.quote, "«a\n\nb»", "> «a\n> \n> b»"),
        (formatting.tick, "- [ ] a‸", "- [x] a‸"),
        (formatting.table, "a‸", "a\n\n| ‸ |  |\n|---|---|\n|  |  |\n"),
        (close, "a *b ‸*", "a *b*‸"),
        (close, "a **b‸** c", "a **b**‸ c"),
        (close, "a **‸b** c", "a ‸**b** c"),
        (close, "**a *b ‸c* d**", "**a *b***‸***c* d**"),
        (close, "2*‸3", None),
        (enter, "- a‸", "- a\n- ‸"),
        (enter, "- [x] a‸ b", "- [x] a\n- [ ] ‸b"),
        (enter, "3. a‸\n   - x\n4. b", "3. a\n4. ‸\n   - x\n5. b"),
        (enter, "- a\n- ‸", "- a\n\n‸"),
        (enter, "1. a\n   - ‸", "1. a\n2. ‸"),
        (enter, "> a‸", "> a\n> ‸"),
        (enter, "> - a‸", "> - a\n> - ‸"),
        (enter, "‸- a", None),
        (enter, "-5 degrees‸", None),
        (TAB, "1. a\n2. b‸\n   - c\n3. d", "1. a\n   1. b‸\n      - c\n2. d"),
        (TAB, "- a‸", "- a‸"),
        (TAB, "a‸", None),
        (BACK_TAB, "- a\n  - «b\n  - c»", "- a\n- «b\n- c»"),
        (backspace, "- [ ] ‸a", "‸a"),
        (backspace, "- a\n  - ‸b", "- a\n- ‸b"),
        (backspace, "> > ‸a", "> ‸a"),
        (backspace, "- a‸", None),
    ],
)
def test_a_key_changes_the_marks_and_keeps_the_selection_on_its_words(key, before, after):
    assert pressed(key, before) == after
