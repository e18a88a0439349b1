import pytest

from lime_desktop.brief.talk_or_change import expects_talk


@pytest.mark.parametrize(
    ("request_", "is_talk"),
    [
        ("Give me feedback, don't change my text", True),
        ("Four titles", True),
        ("这个结尾是不是太突然了？", True),
        ("could you make the second paragraph less stiff?", False),
        ("把开头删掉", False),
        ("", False),
    ],
)
def test_a_request_about_a_page_with_text(request_, is_talk):
    assert expects_talk(request_, has_text=True) is is_talk


def test_pasted_text_does_not_decide():
    pasted = 'Add this at the end:\n"""\nWhat do you think? Any ideas? Is it too long? Why?\n"""'
    assert not expects_talk(pasted, has_text=True)
