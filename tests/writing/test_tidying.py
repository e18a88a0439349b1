import pytest

from lime_desktop.writing.tidying import Tidier


@pytest.mark.parametrize(
    ("answer", "options", "page"),
    [
        ("\n  One.\n\n\n\nTwo.\n\n", {}, "One.\n\nTwo."),
        ("Here's a shorter version:\n\nOne.", {}, "One."),
        ("好的，以下是改写后的文字：\n一。", {}, "一。"),
        ("Here's the thing:\nrye sticks.", {}, "Here's the thing:\nrye sticks."),
        ("Sure enough, it rained.", {}, "Sure enough, it rained."),
        ("<passage>\nOne < two.\n</passage>", {}, "One < two."),
        ("One.\n\nThis is shorter because", {"one_paragraph": True}, "One."),
        ("\nNext.", {"lead": "\n\n"}, "\n\nNext."),
        ("", {"lead": "\n\n"}, ""),
        (" and then", {"keeps_space": True}, " and then"),
    ],
)
@pytest.mark.parametrize("size", [1, 3, 1000])
def test_the_page_is_the_same_however_the_answer_is_split(answer, options, page, size):
    tidier, shown = Tidier(**options), ""
    for start in range(0, len(answer), size):
        shown += "" if tidier.satisfied else tidier.feed(answer[start : start + size])
    assert shown + tidier.finish() == page
