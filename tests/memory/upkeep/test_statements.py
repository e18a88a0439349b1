import pytest

from lime_desktop.memory.search import sparse_codes
from lime_desktop.memory.search.sparse_codes import CodePart
from lime_desktop.memory.store import compression
from lime_desktop.memory.upkeep.sentiment import feeling_of


def test_codes_keep_roles_apart():
    def code(who, what):
        return sparse_codes.encode({CodePart.WHO: [who], CodePart.ABOUT: what.split()})

    assert sparse_codes.likeness(code("dog", "man"), code("dog", "man")) == 1
    assert sparse_codes.likeness(code("dog", "man"), code("man", "dog")) < 0.1
    assert sparse_codes.likeness(code("a", "b c d e f g"), code("h", "i j k l m n")) < 0.1


@pytest.mark.parametrize(
    ("text", "sign"),
    [("I was thrilled.", 1), ("I was not happy.", -1), ("今天很难过", -1), ("我不开心", -1)],
)
def test_feeling_heeds_a_negation(text, sign):
    assert feeling_of(text).valence * sign >= 0.45


@pytest.mark.parametrize(
    "text", ["冬天的面包。" * 40, "冬天的面包🍞" * 40, "ÿ plain €", "·—€" * 60]
)
def test_a_text_comes_back_to_the_letter(text):
    assert compression.text_in(compression.compressed(text)) == text
