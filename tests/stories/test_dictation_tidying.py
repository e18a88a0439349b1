import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lime_desktop.stories.dictation_tidying import invented, tidied
from lime_desktop.stories.summarising import summary, title


@pytest.mark.parametrize(
    ("jotted", "tidy"),
    [
        ("so um we we went to the lake comma i swam full stop", "So we went to the lake, I swam."),
        ("It ran, uh, right through, and, um, he fell.", "It ran right through, and he fell."),
        ("嗯，那个，后来，后来我们搬走了", "后来我们搬走了。"),
        ("我小时候逗号住在河边句号", "我小时候，住在河边。"),
        ('She said "um, no" and, er, left.', 'She said "um, no" and left.'),
        ("Um, I gave her her coat.", "I gave her her coat."),
        ("Whatever it was, it was, uh, big.", "Whatever it was, it was big."),
        ("So it was, er, it was the end.", "So it was the end."),
        (
            "it was a hard period comma we left at 3:15 period",
            "It was a hard period, we left at 3:15.",
        ),
        ("这事画上了句号逗号我就走了句号", "这事画上了句号，我就走了。"),
        ("It was a haddock, you know, a haddock.", "It was a haddock, a haddock."),
        ("It was a, um, a haddock.", "It was a haddock."),
        ("呃，他嗯了一声。", "他嗯了一声。"),
    ],
)
def test_dictation_is_tidied(jotted, tidy):
    assert tidied(jotted) == tidy


@pytest.mark.parametrize(
    "typed",
    [
        "I had had enough of the ER. it was very very cold",
        "That was a hard period for us",
        "The new(er) one was a comma-shaped pond.",
        "那个孩子就是我。我们慢慢地走。",
        "um",
        "It was a difficult period.",
        "It was a difficult period",
        "The car came to a full stop",
        "A whole new line of work began in that period",
        "Her future: one big question mark",
        "我的青春就此画上句号。",
        "给那段日子画上了一个圆满的句号",
        "我想换行业 心里打了个问号",
        "To err is human.",
        "I went to UM, and then to UH.",
        "Um Ji-won taught us, and Mr Um drove.",
        "他嗯了一声，就走了。",
        "嗯了一声之后，他只说嗯。",
    ],
)
def test_typed_prose_is_left_alone(typed):
    assert tidied(typed) == typed


WORDS = [
    "um",
    "uh,",
    "the",
    "Leeds",
    "1984",
    "three",
    "comma",
    "full stop",
    ".",
    "嗯，",
    "上海",
    "\n",
]


@settings(deadline=None)
@given(st.lists(st.sampled_from(WORDS), min_size=1, max_size=12).map(" ".join).filter(str.strip))
def test_the_rules_invent_nothing_and_always_leave_a_title(jotted):
    text = tidied(jotted)
    assert invented(text, jotted) == []
    assert title([text])
    assert summary([text])


def test_a_new_name_or_number_is_flagged_however_it_is_spelt():
    jotted = "she took me to york when i was 7, with the dogs"
    assert invented("She took me to York when I was seven, with the dogs.", jotted) == []
    flagged = invented("Margaret took me to Leeds in 1984, with three dogs.", jotted)
    assert set(flagged) == {"Margaret", "Leeds", "1984", "three"}
    assert set(invented("1985年王建国带我去了上海。", "那年他带我去了城里")) == {
        "1985",
        "王建国",
        "上海",
    }
