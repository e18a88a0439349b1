from lime_desktop.core.vocabulary import Kind
from lime_desktop.voice.habits import describe, measure
from lime_desktop.voice.samples import Sample, choose, stretches
from tests.support import CHINESE, PIECES


def test_habits_are_said_plainly():
    assert describe(measure("\n".join(PIECES.values())), "en", "en") == [
        "Short sentences, about 8 words.",
        "Writes in the first person.",
        "Uses contractions.",
    ]
    assert "常用感叹号。" in describe(measure((CHINESE + "真香啊！") * 3), "zh", "zh")


def test_too_little_text_says_nothing():
    assert describe(measure("I bake. I sell."), "en", "en") == []


def test_other_people_s_words_inside_a_piece_are_no_sample():
    text = "# Title\n\nMine.\n\n> Theirs.\n\n```\ncode()\n```\n\nMine again."
    assert [stretch.split() for stretch in stretches(text, 3)] == [["Mine.", "Mine", "again."]]


def pool(**changes):
    return [
        Sample(
            **{"source_id": t, "text": text, "language": "en", "kind": None, "pinned": False}
            | changes.get(t.split()[0], {})
        )
        for t, text in PIECES.items()
    ]


def test_samples_avoid_the_topic_and_prefer_the_kind_and_the_pinned():
    def chosen(samples, count, topic=""):
        return {sample.source_id for sample in choose(samples, count, Kind.EMAIL, topic)}

    assert chosen(pool(), 2, "a knife") == {"Market day", "Two scales"}
    assert chosen(pool(), 2, "scales") == {"Market day", "On buying a bad knife"}
    assert chosen(pool(Two={"kind": Kind.EMAIL}), 1) == {"Two scales"}
    assert chosen(pool(Two={"kind": Kind.EMAIL}, Market={"pinned": True}), 1) == {"Market day"}
