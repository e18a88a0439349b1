"""A source supports a Chinese number, whatever word follows it there."""

import pytest

from lime_desktop.taste.cliches_and_inventions import unsupported
from lime_desktop.taste.layout import Layout


@pytest.mark.parametrize(
    ("source", "draft", "doubted"),
    [
        ("一千字按八百算", "每千字八百元。", []),
        ("一千字按八百算", "1000字收800元。", []),
        ("房租涨到三千五。", "房租是3500元，也就是三千五百块。", []),
        ("来了二十三桌", "摆了23桌。", []),
        ("一千字按八百算", "每千字九百元。", ["九百"]),
        ("一共一千八百", "一共八百元。", ["八百"]),
        ("门牌是一百零五", "门牌是105，不是150。", ["150"]),
    ],
)
def test_only_a_number_that_the_source_lacks_is_doubted(source, draft, doubted):
    layout = Layout(draft)
    assert [layout[span] for span in unsupported(layout, source)] == doubted
