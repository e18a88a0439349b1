import pytest
from hypothesis import given
from hypothesis import strategies as st

from lime_desktop.text.proofing import slips_in
from support.writer import PIECES


def doubted(text):
    return [slip.words for line in text.splitlines() for slip in slips_in(line)]


@pytest.mark.parametrize(
    "text",
    [
        *PIECES.values(),
        "The colour, or color, of a naïve baker’s app; don’t they organise it?",
        "Ask Okonkwo at NHSX about the iPhne, @jnae or #srdgh, in `fn nme` or 3rdd.",
        "Okonkwo drew a roadmap. Just that. And a very very long one, that that man had had.",
        "See https://exmple.org/brd (or exmple.org), or write to jnae@exmple.org.",
        "![A loaf](pictures/abcdefabcdef.png), [a link](#srdgh-tps) and [another][refx].[^ftnt]",
        "[^ftnt]: A note with ``a ` brce``, <span clss='x'>a tag</span>, &nbsp; and $xyzw + y$.",
        "- [x] Save it as .tml, with --frce. The `x` the end of Plan A a day.",
        "这个 prodct 很好用，我们都喜欢。",
        "用 pnpm 跑 vite dev",
        "Nous avons trouvé une boulangerie très agréable près de chez nous hier soir.",
    ],
)
def test_what_is_right_or_is_no_prose_is_left_alone(text):
    assert doubted(text) == []


def test_slips_are_found_wherever_they_stand():
    text = "Teh loaf rose.\n# Seperate tins\n**Wierd**, well-knwon freind’s. _Untill_."
    assert doubted(text) == ["Teh", "Seperate", "Wierd", "knwon", "freind’s", "Untill"]
    text = "See [the recipie](https://exmple.org), thankyou. The the 茶友 will all be there to to."
    assert doubted(text) == ["recipie", "thankyou", "The the", "to to"]


@given(st.lists(st.sampled_from(["🍞", "茶", "teh", "the", " ", "`", "[", "](", ")", "İ", "."])))
def test_a_slip_s_span_holds_its_words(pieces):
    line = "".join(pieces)
    assert all(line[slice(*slip.span)] == slip.words for slip in slips_in(line))
