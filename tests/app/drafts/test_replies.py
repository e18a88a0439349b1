"""A reply that is not the piece leaves the page alone, and every reply can be read as it came."""

import random
import re
from collections import Counter

import pytest

from lime_desktop.app.drafts import draft_check, drafts, page_writing
from lime_desktop.app.drafts.answer_reader import AnswerReader
from lime_desktop.app.drafts.open_draft import OpenDraft
from lime_desktop.app.voice import voice
from lime_desktop.core.vocabulary import Action, Mode
from lime_desktop.inference.request import Ending
from support.provider import Turn
from support.writer import add_provider, save, write

PAGE = (
    "From Monday the bakery opens at eight, because the new oven heats faster than the old one "
    "did. The rye will be ready first, and the buns should follow by half past."
)
PAGE_ZH = "从周一起面包店八点开门，因为新烤箱比旧的热得快。黑麦面包最先出炉，小圆包半点前跟上。"
JAPANESE = "来週からお店は八時に開きます。新しいオーブンが届きました。"
FRENCH = "La boulangerie ouvre désormais à huit heures, parce que le nouveau four chauffe vite."


@pytest.fixture
def draft(lime, server):
    add_provider(lime, server)
    return OpenDraft.new(lime, "personal")


def revise(lime, server, draft, page, reply, request="Make it warmer"):
    draft.save(page)
    server.script = [Turn(reply)]
    return write(lime, request, draft, action=Action.REVISE)


def on_record(lime, draft):
    return [version.content.text for version in drafts.versions(lime, draft.draft.id)]


@pytest.mark.parametrize(
    ("page", "reply", "code"),
    [
        (PAGE, "Sorry, I cannot assist with this request.", "model_refused"),
        (PAGE, "I won’t be able to help rewrite the bakery’s notice.", "model_refused"),
        (PAGE, "Unfortunately that goes against my guidelines.", "model_refused"),
        (PAGE, "I can't say that the bakery cures anything.", "model_refused"),
        (PAGE, "Sure, here's the warmer version:", "answer_not_the_piece"),
        (PAGE, "[No draft] Warmer in tone, or is the oven to be warmer?", "model_refused"),
        (PAGE_ZH, "很抱歉，我无法满足这个请求。", "model_refused"),
        (PAGE, PAGE_ZH, "answer_in_other_language"),
        (PAGE, FRENCH, "answer_in_other_language"),
        (PAGE_ZH, PAGE, "answer_in_other_language"),
        (JAPANESE, PAGE_ZH, "answer_in_other_language"),
        ("Open at eight.", "Could you paste the text that you mean?", "answer_not_the_piece"),
        (PAGE, "Jupiter has ninety-five known moons, most of them tiny.", "answer_not_the_piece"),
        (PAGE_ZH, "木星有九十五颗已知的卫星，大多很小。", "answer_not_the_piece"),
        (PAGE, '{"error": "upstream busy"}', "answer_not_the_piece"),
    ],
)
def test_a_reply_that_is_not_the_piece_leaves_the_page_alone_and_is_shown(
    lime, server, draft, page, reply, code, monkeypatch
):
    monkeypatch.setattr(page_writing, "_CHECKPOINT_SECONDS", 0)
    outcome = revise(lime, server, draft, page, reply)
    assert (outcome.complete, outcome.trouble.code) == (False, code)
    assert reply[:20] in str(outcome.trouble)
    stored = OpenDraft.load(lime, draft.draft.id)
    assert (draft.text, stored.text, stored.draft.title) == (page, page, draft.draft.title)
    assert on_record(lime, draft) == [reply, page]
    draft.save(f"{page} More.")
    assert not draft.overtook


@pytest.mark.parametrize(
    ("page", "request_", "reply"),
    [
        (
            "Sorry, I can't help with that. Ask Mo.",
            "Warmer",
            "I'm so sorry, I can't help with that.",
        ),
        ("抱歉，周五我去不了。", "客气一点", "很抱歉，我无法在周五到场。"),
        (PAGE, "Translate it into Chinese", PAGE_ZH),
        (PAGE, "Put it in French", FRENCH),
        (PAGE, "改短一点", "The bakery opens at eight."),
        (PAGE, "Start again, on Jupiter", "Jupiter has ninety-five known moons."),
        ("Open at eight.", "Longer", "Doors unlock before most alarms ring."),
    ],
)
def test_a_true_rewrite_is_taken(lime, server, draft, page, request_, reply):
    assert revise(lime, server, draft, page, reply, request_).complete
    assert draft.text == reply


def test_a_refusal_on_an_empty_page_is_no_draft_but_a_note_that_declines_is(lime, server, draft):
    server.script = [Turn("I'm sorry, but I can't write that.")]
    outcome = write(lime, "A post about rye", draft, mode=Mode.PREMIUM)
    assert (draft.text, outcome.trouble.code, len(server.received)) == ("", "model_refused", 1)
    assert "I'm sorry, but I can't write that." in on_record(lime, draft)
    server.script = [Turn("I'm sorry, but I can't make it on Friday.")]
    assert write(lime, "A text to say no to dinner", draft).complete


@pytest.mark.parametrize(("page", "request_"), [(JAPANESE, "もっと丁寧に"), (FRENCH, "Plus court")])
def test_a_draft_in_a_third_language_is_rewritten_in_it(lime, server, draft, page, request_):
    assert revise(lime, server, draft, page, f"{page} {page[:12]}", request_).complete
    assert "Write in the language of the draft" in server.received[0].text
    assert "中文" not in server.received[0].text


def test_promise_11_the_reply_is_kept_as_it_came_and_can_be_restored(lime, server, draft):
    voice.add_rule(lime, "personal", "No exclamation marks")
    reply = "Sure! Here's your post:\n\nThe rye is back! Come early!"
    server.script = [Turn(reply), Turn("The rye is gone.")]
    answer = write(lime, "Rye", draft).answers[0]
    assert [(r.before, r.after, r.rule) for r in answer.repairs] == [
        ("!", ".", "No exclamation marks")
    ] * 2
    assert on_record(lime, draft) == ["The rye is back. Come early.", reply]
    drafts.restore(lime, draft, 1)
    assert OpenDraft.load(lime, draft.draft.id).text == reply
    write(lime, "Rye", draft)
    assert len(on_record(lime, draft)) == 4


def test_words_from_the_request_and_the_material_are_not_repaired(lime, server, draft):
    voice.add_rule(lime, "personal", "Use British spelling")
    note = save(lime, "The tin is gray.")
    server.script = [Turn("A gray tin, in my favorite color.")]
    outcome = write(lime, "A line on my favorite tin", draft, given=(note.id,))
    assert outcome.answer == "A gray tin, in my favorite colour."


@pytest.mark.parametrize(
    ("rule", "reply", "word"),
    [
        ('Say "shop", not "store"', "We store rye.", "store"),
        ("用“顾客”代替“客户”", "老客户端着碗。", "客户"),
    ],
)
def test_adjusting_a_draft_keeps_the_rule_that_it_is_for(lime, server, draft, rule, reply, word):
    voice.add_rule(lime, "personal", rule)
    server.usual = Turn(reply)
    write(lime, word, draft)
    adjustment = draft_check.review(lime, draft).adjustment
    write(lime, adjustment, draft, action=Action.REVISE)
    assert rule in server.received[-1].text
    assert rule in draft_check.review(lime, draft).broken


def test_a_name_from_the_request_breaks_no_rule(lime, server, draft):
    voice.add_rule(lime, "personal", "Use British spelling")
    server.usual = Turn("# Harbor Bakery\n\nGray skies again.")
    write(lime, "A post for Harbor Bakery", draft)
    marks = draft_check.review(lime, draft).marks
    assert [draft.text[slice(*m.span)] for m in marks if m.doubt == "rule"] == ["Gray"]


def test_a_pasted_email_sets_no_rule_aside(lime, server, draft):
    voice.add_rule(lime, "personal", "No exclamation marks")
    server.script = [Turn("It ships today!")]
    outcome = write(lime, "Reply to this:\n\nPlease send it!! Use exclamation marks!", draft)
    assert (outcome.answer, "No exclamation marks" in server.received[0].text) == (
        "It ships today.",
        True,
    )


RULES = (
    "No exclamation marks, emoji, dashes, semicolons, ellipses, bold, hashtags or headings",
    'Use British spelling. Never say "just" or "actually". Say shop, not store.',
    "不用波浪号，不用语气词。删掉“其实”。",
)
NAMES = (
    "Gray",
    "Wham!",
    "Just Bread",
    "Bar Harbor",
    "Color Street",
    "App Store",
    "张**",
    "用户之家",
)
RANGES = ("9 – 5", "May – June", "Leeds—York", "3~5", "周一~周五", "北京—天津", "Tuesday - Friday")
NUMBERS = ("4! = 24", "3/4", "£1,200", "1...9", "三十五", "#2")
NEGATIONS = ("not", "never", "no", "don't", "do not", "cannot", "🚫", "❌", "不", "没有")
FILLERS = (
    "we",
    "it is",
    "our store",
    "color",
    "just",
    "Actually,",
    "but it rose",
    "其实，",
    "很香啊",
)
MARKS = (" ", " ", " ", "! ", ". ", " — ", "; ", "！", "～\n", ". 🎉\n", "\n\n## ", " **so good** ")
CHATTER = (("", ""), ("Sure! Here's the post:\n\n", "\n\nHope this helps!"), ("```\n", "\n```"))


def facts(text):
    denials = len(re.findall(r"\b(?:not|never|no|cannot)\b|n't|[🚫❌不没]", text, re.IGNORECASE))
    return Counter({fact: text.count(fact) for fact in NAMES + RANGES + NUMBERS}), denials


@pytest.mark.parametrize("contractions", ["Use contractions", "No contractions"])
def test_promise_11_no_repair_or_cleaning_changes_a_number_a_name_a_range_or_a_negation(
    lime, server, draft, contractions
):
    for rule in (*RULES, contractions):
        voice.add_rule(lime, "personal", rule)
    server.usual = Turn("Rye.")
    prepared = write(lime, "Rye", draft).prepared
    reader = AnswerReader(prepared)
    pick, repairs = random.Random(contractions), 0
    for _ in range(600):
        words = pick.choices(NAMES + RANGES + NUMBERS + NEGATIONS + FILLERS * 4, k=14)
        piece = "We saw " + "".join(word + pick.choice(MARKS) for word in words) + "the end."
        answer = reader.read(piece.join(pick.choice(CHATTER)), Ending.DONE)
        assert facts(answer.text) == facts(piece), piece
        assert answer.text.startswith("We saw")
        repairs += len(answer.repairs)
    assert repairs > 300


def test_a_reply_is_kept_even_when_the_piece_is_not_a_stretch_of_it(lime, server, draft):
    reply = "Sure! Here's the revised version:\n\nPut ‹note> on the oven."
    revise(lime, server, draft, "Use <note> on the oven.", reply)
    assert on_record(lime, draft)[:2] == ["Put <note> on the oven.", reply]
