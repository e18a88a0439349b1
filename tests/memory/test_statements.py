from datetime import UTC, datetime

import pytest

from lime_desktop.memory import bodies, codes, reading
from lime_desktop.memory.codes import Part
from lime_desktop.memory.extraction import Teller, statements_in
from lime_desktop.memory.feeling import feeling_of
from lime_desktop.memory.statements import Edge, bearing

TELLER = Teller("", datetime(2024, 3, 1, tzinfo=UTC), guesses=True)


def read(text):
    return statements_in(text, (0, len(text)), TELLER)


@pytest.mark.parametrize(
    "text",
    [
        "Do I live in Leeds?",
        "If I moved to York, I'd cycle.",
        "I would love a greenhouse.",
        'Ann said, "I live in York."',
        "She left Acme and moved to York.",
        "I used to love swimming as a child.",
        "I moved to Linux.",
        "我要不要搬到上海",
        "他辞职了，搬到了上海。",
        "同事说：“我住在上海。”",
        "我把书搬到了阳台。",
    ],
)
def test_questions_wishes_and_other_peoples_words_are_no_facts(text):
    assert [said for said in read(text) if said.is_sure] == []


@pytest.mark.parametrize(
    ("earlier", "later", "edge"),
    [
        ("I live in Leeds.", "I moved to York.", Edge.SUPERSEDES),
        ("I work at Acme.", "I left Acme and now work at Globex.", Edge.SUPERSEDES),
        ("I love jazz.", "I don't like jazz anymore.", Edge.SUPERSEDES),
        ("My class costs £45.", "My class is now £55.", Edge.SUPERSEDES),
        ("我喜欢喝咖啡。", "我不再喜欢咖啡了。", Edge.SUPERSEDES),
        ("我在青禾中学上班。", "我跳槽到了明川学校。", Edge.SUPERSEDES),
        ("I live in Leeds.", "I live in York.", Edge.CONTRADICTS),
        ("I love jazz.", "I hate jazz.", Edge.CONTRADICTS),
        ("I love coffee.", "I no longer like cold coffee.", Edge.CONTRADICTS),
        ("My favourite colour is blue.", "My favourite colour is green.", Edge.CONTRADICTS),
        ("我家的猫叫汤圆。", "我家的猫叫年糕。", Edge.CONTRADICTS),
        ("I live in Leeds.", "I'm based in Leeds.", Edge.SAME_AS),
        ("I love jazz.", "I love bluegrass.", None),
        ("我喜欢龙井。", "我也喜欢普洱。", None),
        ("I live in Leeds.", "My sister moved to York.", None),
        ("I live in Leeds.", "I'm living in Paris this month.", None),
        ("My favourite film is Alien.", "My favourite band is Low.", None),
    ],
)
def test_only_a_stated_change_supersedes(earlier, later, edge):
    (old,) = read(earlier)
    assert {bearing(new, old) for new in read(later)} == {edge}


def test_codes_keep_roles_apart():
    def code(who, what):
        return codes.encode({Part.WHO: [who], Part.ABOUT: what.split()})

    assert codes.likeness(code("dog", "man"), code("dog", "man")) == 1
    assert codes.likeness(code("dog", "man"), code("man", "dog")) < 0.1
    assert codes.likeness(code("a", "b c d e f g"), code("h", "i j k l m n")) < 0.1


@pytest.mark.parametrize(
    ("answer", "is_kept"),
    [
        ('{"quote": "Marzipan", "says": "likes"}', True),
        ('{"quote": "almonds", "says": "likes"}', False),
        ('{"quote": "weakness", "says": "lives in"}', False),
        ('{"quote": "Marzipan", "says": "adores"}', False),
        ('{"quote": "Marz', False),
    ],
)
def test_a_models_reading_must_fit_the_schema_and_quote_the_sentence(answer, is_kept):
    text, found = "Marzipan is my weakness.", reading.parsed(answer)
    said = found and reading.statement_of(found, text, (0, len(text)), TELLER)
    assert bool(said and not said.is_sure) == is_kept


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
    assert bodies.text_in(bodies.compressed(text)) == text
